package changes

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas/finding"
)

// boilerplate is the kinds whose generated objects follow from the release alone.
var boilerplate = []string{"CustomResourceDefinition", "ServiceAccount", "Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"}

// deeds words the actions. An object whose file is deleted may be protected from pruning.
var deeds = map[string]string{"create": "created", "update": "updated", "delete": "no longer rendered"}

// abridged returns the files whose diffs a reviewer needs, the user's own first, and the names of the other objects.
func abridged(files []diff.File) (shown []diff.File, others string) {
	var derived []diff.File
	var names []string
	for _, outer := range files {
		for _, file := range append([]diff.File{outer}, outer.Inside...) {
			switch kind, _, _ := strings.Cut(file.Object, "/"); {
			case file.Name == output.IndexName && len(files) > 1:
			case !file.Generated:
				shown = append(shown, file)
			case file.Action == "update" && !slices.Contains(boilerplate, kind):
				derived = append(derived, file)
			default:
				names = append(names, file.Object+" ("+deeds[file.Action]+")")
			}
		}
	}
	return append(shown, derived...), strings.Join(names, ", ")
}

// visible escapes what in a line of a patch could drive a terminal or reorder
// the text. It spares the rest, so that patch still takes the line.
func visible(line string) string {
	var out strings.Builder
	for i, r := range line {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(line[i:], string(r)):
			fmt.Fprintf(&out, `\x%02x`, line[i])
		case r != '\t' && r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			out.WriteString(finding.Printable(string(r)))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
