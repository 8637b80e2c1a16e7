package load

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// The paths of a request name the new side. If the change renames one, or deletes a match of a pattern
// that the shell expanded, they no longer name all of the old side. Nothing says what they would have
// named, so any file that held a volume or set, that the change removes and that no side read may strand.

// Unread is a removed file or directory that may have been part of the old side.
type Unread struct {
	Path string
	// Files has, as Git names them, those in it that held a volume or set, or whose content is not known.
	Files []string
}

// unread is called after all sides were read.
func (b *base) unread() (doubts []Unread) {
	removed := b.Removed()
	b.then.Expect(removed...)
	for _, file := range removed {
		then := b.Then()
		if then.Real(file); !then.Blind() && !holdsVolumes(then, file) && then.Err() == nil {
			continue
		}
		path := file
		for !input.Exists(b.now, filepath.Dir(path)) {
			path = filepath.Dir(path)
		}
		if len(doubts) == 0 || doubts[len(doubts)-1].Path != path {
			doubts = append(doubts, Unread{Path: path})
		}
		last := &doubts[len(doubts)-1]
		last.Files = append(last.Files, finding.Printable(b.Describe(file)))
	}
	return doubts
}

// holdsVolumes reports whether a path has a volume or set that is not retired. A manifest that does not parse need only name the kind.
func holdsVolumes(files input.Files, path string) bool {
	in := input.ReadFrom(files, []string{path}, input.Options{Function: schemas.ConfigKind})
	if slices.ContainsFunc(in.Items, func(item *yaml.RNode) bool { return hasVolume(item.YNode()) }) {
		return true
	}
	if in.Report.Err() == nil || !input.IsManifest(path) {
		return false
	}
	file, err := files.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	text, _ := io.ReadAll(file)
	return strings.Contains(string(text), schemas.VolumeKind)
}

// hasVolume looks inside an object too, since a Policy or a Template may hold volumes.
// A config counts as one, since its namespace and nodeSelector are those of every volume.
func hasVolume(node *yaml.Node) bool {
	if slices.Contains([]string{schemas.VolumeKind, schemas.SetKind, schemas.ConfigKind}, krm.Text(node, "kind")) && krm.Get(node, "spec") != nil {
		return krm.Text(node, "metadata", "annotations", schemas.RetireAnnotation) != "true"
	}
	return slices.ContainsFunc(node.Content, hasVolume)
}
