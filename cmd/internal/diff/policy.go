package diff

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/internal/diff/unified"
	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// isPolicy goes by the file's name, which begins with the kind.
func isPolicy(name string) bool { return strings.HasPrefix(name, "policy_") }

// policyHunks is a Policy's diff. Where Git names a function, after the "@@", each hunk names the first object that it changes.
func policyHunks(before, after string) string {
	old, current := objectsByLine(before), objectsByLine(after)
	lines := slices.Collect(strings.Lines(unified.Hunks(before, after)))
	var header, from, to int
	for i, line := range lines {
		var name string
		switch line[0] {
		case '@':
			header = i
			_, _ = fmt.Sscanf(line, "@@ -%d,%d +%d", &from, new(int), &to) // Hunks wrote it.
		case ' ':
			from, to = from+1, to+1
		case '-':
			name, from = old[from], from+1
		case '+':
			name, to = current[to], to+1
		}
		if start, untitled := strings.CutSuffix(lines[header], "@@\n"); untitled && name != "" {
			lines[header] = start + "@@ " + finding.Printable(name) + "\n"
		}
	}
	return strings.Join(lines, "")
}

// objectsByLine names the object to which each line of a Policy belongs. A file that is no Policy of ours, or is broken, gets no names.
func objectsByLine(document string) map[int]string {
	names := map[int]string{}
	if parsed, err := yaml.Parse(document); err == nil && policy.Is(parsed) {
		krm.Walk(parsed.YNode(), func(at *krm.Spot) bool {
			held := at.Key() == "objectDefinition" && at.Parent.Key() == "object-templates"
			if held {
				name := krm.Identify(yaml.NewRNode(at.Node)).String()
				for line, last := at.Line, krm.LastLine(at.Node); line <= last; line++ {
					names[line] = name
				}
			}
			return !held
		})
	}
	return names
}

// informNote says that a Policy does not act by itself. It returns nothing for any other side.
func informNote(side *load.Side) []impact.Note {
	plain := side.Applied
	if plain.Policy == nil || plain.Enforced {
		return nil
	}
	return []impact.Note{{Text: fmt.Sprintf("%s only informs, so a cluster changes only when something, such as a ClusterGroupUpgrade, enforces it.", krm.Identify(plain.Policy))}}
}
