// Package diff reports what a change does to one cluster or a fleet: its
// consequences, which package impact predicts, and a unified diff per object.
//
// Run compares paths or a Git revision, Check compares an output
// directory, and NewReport gathers what either gives for package changes to print.
package diff

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/internal/diff/unified"
	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/lint"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Change is the difference between two sides. With neither Files nor Consequences there is none.
type Change struct {
	// Clusters names those of a fleet that have this change. Files is the first one's.
	Clusters []string `json:"clusters,omitempty"`
	// Impacts is those of the consequences, sorted by name.
	Impacts      []impact.Impact      `json:"impacts"`
	Consequences []impact.Consequence `json:"consequences"`
	Files        []File               `json:"files"`
	// Warnings is those of the new side.
	Warnings finding.List `json:"-"`
	// NewWarnings is the warnings and hazards that the change introduces. In a Report it has those of all the Clusters.
	NewWarnings finding.List `json:"newWarnings,omitempty"`
	// Notes says what the consequences rest on, such as the date of the hardware's inventory.
	Notes []impact.Note `json:"notes,omitempty"`
	// Shifts is the disks whose fate changes, the gravest first, and Capacity the classes whose capacity does. Both need hardware.
	Shifts   []impact.Shift    `json:"disks,omitempty"`
	Capacity []impact.Capacity `json:"capacity,omitempty"`

	// Hosts is the names of the cluster's nodes, as far as they are known.
	Hosts []string `json:"-"`
	// Own is, in a Report, each of the Clusters' own change.
	Own []*Change `json:"-"`
}

// Name returns that of the first cluster, or "" outside a fleet.
func (c *Change) Name() string {
	if len(c.Clusters) == 0 {
		return ""
	}
	return c.Clusters[0]
}

// File is a file that differs, named as "render -o" names it.
type File struct {
	Name string `json:"name"`
	// Object is Kind/name, and empty for a file that holds no rendered object.
	Object string `json:"object,omitempty"`
	// Action is "create", "update" or "delete".
	Action string `json:"action"`
	// Patch is a unified diff for "patch -p1". It hides the values of Secrets, unless [ShowSecrets] is called.
	Patch string `json:"patch"`
	// unmasked is Patch with those values.
	unmasked string
	// Generated is set for what lvrender makes, and not for the user's own objects.
	Generated bool `json:"-"`
	// Inside is the objects of a Policy that is created.
	Inside []File `json:"-"`
}

// ChangedLines returns the lines that the patch adds or removes, without the hashes
// that follow from the rest. Those differ even between clusters that get the same new image.
func (f File) ChangedLines() []string {
	var changed []string
	for _, line := range slices.Collect(strings.Lines(f.Patch))[2:] {
		if f.Name == output.IndexName {
			line, _, _ = strings.Cut(line, " # ")
		}
		if !strings.HasPrefix(line, "+") && !strings.HasPrefix(line, "-") {
			continue
		}
		if key, _, _ := strings.Cut(strings.TrimSpace(line[1:]), ":"); key != schemas.SpecHashAnnotation && key != schemas.ConfigHashAnnotation {
			changed = append(changed, line)
		}
	}
	return changed
}

// Between returns the change of one cluster.
func Between(cluster load.Cluster, pair load.Pair) (*Change, error) {
	before, after := pair.Before, pair.After
	if after.Warnings = lint.Check(after); before == after {
		return &Change{Warnings: after.Warnings}, nil
	}
	news, err := newFindings(before, after)
	if err != nil {
		return nil, err
	}
	files, err := changedFiles(before, after, directoryOf(cluster))
	if err != nil {
		return nil, err
	}
	own := slices.DeleteFunc(unchangedImage(before, after), after.Ignores)
	change := &Change{Files: files, Warnings: slices.Concat(after.Warnings, own), NewWarnings: append(news, own...)}
	if len(files) > 0 || before.Hardware() != after.Hardware() {
		if err := change.predict(before, after); err != nil {
			return nil, err
		}
		if pair.Rendered != nil {
			const condition = "If this output is rendered again before it is applied"
			if err := change.allowFor(condition, pair.Rendered.Before, pair.Rendered.After, impact.Wipe, impact.Strand); err != nil {
				return nil, err
			}
		}
	}
	return change, change.recall(before, after)
}

func changedFiles(before, after *load.Side, dir string) ([]File, error) {
	// Sides that differ only in their hardware may share their objects.
	if before.Applied == after.Applied {
		return nil, nil
	}
	sides, err := krm.Parallel([][]*yaml.RNode{before.Objects, after.Objects}, layOut)
	if err != nil {
		return nil, err
	}
	files := differences(sides[0], sides[1], dir)
	if at := slices.IndexFunc(files, func(f File) bool { return isPolicy(f.Name) && f.Generated && f.Action == "create" }); at >= 0 {
		inside, err := layOut(after.Applied.Objects)
		if err != nil {
			return nil, err
		}
		files[at].Inside = differences(layout{}, inside, dir)
	}
	return files, nil
}

// directoryOf returns the prefix of a cluster's files in a patch.
func directoryOf(cluster load.Cluster) string {
	if cluster.Name == "" {
		return ""
	}
	return cluster.Name + "/"
}

func (c *Change) predict(before, after *load.Side) error {
	predicted, err := impact.Of(before, after)
	c.Notes, c.Shifts, c.Capacity, c.Hosts = slices.Concat(predicted.Notes, informNote(after)), predicted.Shifts, predicted.Capacity, predicted.Hosts
	if c.add(predicted.Consequences...); len(c.Consequences) == 0 && len(c.Files) > 0 {
		c.add(impact.Consequence{Impact: impact.Update, Certain: true, Message: "Files differ, but no object that is applied does."})
	}
	return err
}

// layout is a side as files.
type layout struct {
	files map[string][]byte
	// objects has Kind/name by file.
	objects   map[string]string
	generated map[string]bool
}

func layOut(objects []*yaml.RNode) (l layout, err error) {
	l = layout{objects: map[string]string{}, generated: map[string]bool{}}
	if len(objects) == 0 {
		return l, nil
	}
	for i, name := range output.Names(objects) {
		l.objects[name], l.generated[name] = krm.Identify(objects[i]).String(), krm.Managed(objects[i])
	}
	l.files, err = output.Files(objects)
	return l, err
}

func differences(before, after layout, dir string) []File {
	names := slices.AppendSeq(slices.Collect(maps.Keys(before.files)), maps.Keys(after.files))
	slices.Sort(names)
	var files []File
	for _, name := range slices.Compact(names) {
		earlier, existed := before.files[name]
		later, exists := after.files[name]
		if existed == exists && bytes.Equal(earlier, later) {
			continue
		}
		file := File{Name: name, Object: cmp.Or(after.objects[name], before.objects[name]), Action: "update"}
		file.Generated = (!existed || before.generated[name]) && (!exists || after.generated[name])
		from, to := quoted("a/"+dir+name), quoted("b/"+dir+name)
		if !existed {
			from, file.Action = "/dev/null", "create"
		} else if !exists {
			to, file.Action = "/dev/null", "delete"
		}
		header := "--- " + from + "\n+++ " + to + "\n"
		hunks := unified.Hunks
		if isPolicy(name) {
			hunks = policyHunks
		}
		plain := hunks(string(earlier), string(later))
		file.Patch, file.unmasked = header+maskedHunks(name, earlier, later, plain, hunks), header+plain
		files = append(files, file)
	}
	return files
}

// quoted writes an unusual name as Git does, which patch understands.
func quoted(name string) string {
	if text := strconv.Quote(name); text != `"`+name+`"` || strings.Contains(name, " ") {
		return text
	}
	return name
}
