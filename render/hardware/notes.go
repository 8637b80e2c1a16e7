package hardware

import (
	"fmt"
	"strings"

	"github.com/lvrender/lvrender/schemas/finding"
)

// notes is sentences for the reader, by kind, so that a fault that a thousand nodes share does not bury the others.
type notes []note

type note struct{ kind, text string }

const notesOfAKind = 10

func (n *notes) add(format string, args ...any) {
	*n = append(*n, note{format, finding.Printable(fmt.Sprintf(format, args...))})
}

func (n notes) sentences() (sentences []string) {
	var kinds []string
	texts, seen := map[string][]string{}, map[string]bool{}
	for _, one := range n {
		if texts[one.kind] == nil {
			kinds = append(kinds, one.kind)
		}
		if !seen[one.text] {
			seen[one.text], texts[one.kind] = true, append(texts[one.kind], one.text)
		}
	}
	for _, kind := range kinds {
		all := texts[kind]
		if len(all) > notesOfAKind+1 {
			all = append(all[:notesOfAKind:notesOfAKind], fmt.Sprintf("There are %d more cases like the last one.", len(all)-notesOfAKind))
		}
		sentences = append(sentences, all...)
	}
	return sentences
}

// some joins the first few of many names.
func some(names []string) string {
	const shown = 6
	if len(names) > shown+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
