package hardware

import (
	"fmt"

	"github.com/lvrender/lvrender/schemas/finding"
)

// notes is sentences for the reader, by kind, so that a fault that a thousand nodes share does not bury the others.
type notes []note

type note struct {
	kind, text string
	gap        bool
}

const notesOfAKind = 10

// add notes a gap: something that was left out or left in doubt, and so cannot be checked.
func (n *notes) add(format string, args ...any) {
	*n = append(*n, note{format, finding.Printable(fmt.Sprintf(format, args...)), true})
}

// remark notes what is no gap in itself. Either nothing is lost, or the disks' facts show what is unknown.
func (n *notes) remark(format string, args ...any) {
	*n = append(*n, note{format, finding.Printable(fmt.Sprintf(format, args...)), false})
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
func some(names []string) string { return finding.Few(names, 7) }
