package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/internal/diff/unified"
	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/schemas/krm"
)

// isPolicy goes by the file's name, which begins with the kind.
func isPolicy(name string) bool { return strings.HasPrefix(name, "policy_") }

// policyHunks is a Policy's diff, in which each hunk names the object that it changes.
func policyHunks(before, after string) string {
	return unified.TitledHunks(before, after, objectAt(before), objectAt(after))
}

// objectAt returns a function that names the object to which a line of a Policy belongs, or gives "".
func objectAt(document string) unified.Titles {
	var objects []*yaml.RNode
	// A file that is no Policy of ours, or is broken, merely gets no names.
	if parsed, err := yaml.Parse(document); err == nil && policy.Is(parsed) {
		plain, _ := policy.Unwrap([]*yaml.RNode{parsed})
		objects = slices.Concat(plain.Objects, plain.Removed)
	}
	startsAt := func(object *yaml.RNode, line int) int { return cmp.Compare(object.YNode().Line, line) }
	slices.SortFunc(objects, func(a, b *yaml.RNode) int { return startsAt(a, b.YNode().Line) })
	return func(line int) string {
		next, _ := slices.BinarySearchFunc(objects, line+1, startsAt)
		if next == 0 || line > lastLine(objects[next-1].YNode()) {
			return ""
		}
		return krm.Identify(objects[next-1]).String()
	}
}

func lastLine(node *yaml.Node) int {
	if len(node.Content) > 0 {
		return lastLine(node.Content[len(node.Content)-1])
	}
	return node.Line + strings.Count(node.Value, "\n")
}

// informNote says that a Policy does not act by itself. It returns nothing for any other side.
func informNote(side *load.Side) []impact.Note {
	plain := side.Applied
	if plain.Policy == nil || plain.Enforced {
		return nil
	}
	return []impact.Note{{Text: fmt.Sprintf("%s only informs, so a cluster changes only when something, such as a ClusterGroupUpgrade, enforces it.", krm.Identify(plain.Policy))}}
}
