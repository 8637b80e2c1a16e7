package input

import (
	"bytes"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// HardwareOf returns the path that a config gives for its hardware, or "", and the place that sets it.
// The report is the one that the config was read with.
func HardwareOf(config *yaml.RNode, report *finding.Report) (path string, place finding.Place) {
	written := krm.Text(config.YNode(), "spec", "hardware")
	place = report.Locate(config, "spec.hardware")
	if written == "" || filepath.IsAbs(written) {
		return written, place
	}
	// As in kustomize, ".." leaves the real directory, not a symlink to it.
	disk, dir := Disk{}, filepath.Dir(place.File)
	path, resolved := filepath.Join(dir, written), filepath.Join(disk.Real(dir), written)
	if disk.Real(path) != disk.Real(resolved) {
		return resolved, place
	}
	return path, place
}

// ownKind matches the text of a file that is input wherever it lies.
var ownKind = lazy.Regexp(`(?m)^kind: *(LocalVolume|LocalVolumeSet|RenderConfig) *$`)

// withoutHardware leaves out the files that lie in the hardware which a config names.
func (r *reader) withoutHardware(files []file) []file {
	if r.options.Function != schemas.ConfigKind {
		return files
	}
	// Only the files that may hold a config are parsed ahead, and their faults are left for the second time.
	ahead, budget := &finding.Report{}, r.budget
	configs := r.parse(slices.DeleteFunc(slices.Clone(files), func(f file) bool {
		return !bytes.Contains(f.data, []byte(schemas.ConfigKind)) || !bytes.Contains(f.data, []byte("hardware"))
	}), ahead)
	r.budget.aliases = budget.aliases
	for report, items := range map[*finding.Report][]*yaml.RNode{ahead: configs, r.Report: r.Items} {
		for _, item := range items {
			if !isOwnConfig(item) {
				continue
			}
			path, place := HardwareOf(item, report)
			files = slices.DeleteFunc(files, func(f file) bool {
				inside := path != "" && f.name != stdinName && (Within(absolute(path), absolute(f.name)) || Within(Disk{}.Real(path), Disk{}.Real(f.name)))
				if inside && (f.name == place.File || ownKind().Match(f.data)) {
					r.Report.Append(finding.New("hardware-as-input", place, "takes in "+f.name+", which is input", "give the hardware a directory of its own").As(finding.Error))
					return false
				}
				return inside
			})
		}
	}
	return files
}
