package diff

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/render/diff/impact"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/render/internal/filename"
	"github.com/lvrender/lvrender/render/internal/tree"
	"github.com/lvrender/lvrender/render/internal/words"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// The paths of a request name the new side. If the change renames one, or deletes a match of a pattern
// that the shell expanded, they no longer name all of the old side. Nothing says what they would have
// named, so any file that held a volume or set, that the change removes and that no side read may strand.

// doubt is a removed file or directory that may have been part of the old side.
type doubt struct {
	path string
	// files has, as Git names them, those in it that held a volume or set, or whose content is not known.
	files []string
}

// unread returns the doubts. It must be called after the old sides were read.
func (b base) unread() (doubts []doubt) {
	removed := b.Removed()
	b.then.Expect(removed...)
	for _, file := range removed {
		then := b.Then()
		if then.Real(file); !then.Blind() && !holdsVolumes(then, file) && then.Err() == nil {
			continue
		}
		path := file
		for !tree.Exists(b.now, filepath.Dir(path)) {
			path = filepath.Dir(path)
		}
		if len(doubts) == 0 || doubts[len(doubts)-1].path != path {
			doubts = append(doubts, doubt{path: path})
		}
		last := &doubts[len(doubts)-1]
		last.files = append(last.files, finding.Printable(b.Describe(file)))
	}
	return doubts
}

// holdsVolumes reports whether a path has a volume or set that is not retired. A manifest that does not parse need only name the kind.
func holdsVolumes(files tree.Files, path string) bool {
	in := input.ReadFrom(files, []string{path}, input.Options{Function: schemas.ConfigKind})
	if slices.ContainsFunc(in.Items, func(item *yaml.RNode) bool { return hasVolume(item.YNode()) }) {
		return true
	}
	if in.Report.Err() == nil || !filename.IsManifest(path) {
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

func mayStrand(files []string, path string, each bool) impact.Consequence {
	advice := "To compare it, add its old path to the command: " + finding.Printable(shellescape.Quote(path))
	if each {
		advice = "To compare it, quote the pattern, or add the old path of its cluster to the command. " +
			"For a renamed cluster, give its old and its new path without --each."
	}
	return impact.Consequence{
		Impact: impact.Strand,
		Message: "The change deletes or renames " + words.List(files, 4) + ". That was not read for the old side, and may have volumes, sets or their config. " +
			"If it was part of this input, any disks that the new side lacks are stranded.",
		Advice: advice,
	}
}

// withUnread adds the doubts to the one change, or to a fleet as clusters of their own.
func withUnread(outcomes []Outcome, doubts []doubt, each bool) []Outcome {
	for _, d := range doubts {
		if each {
			own := Outcome{Value: &Change{}}
			own.Name = d.path
			outcomes = append(outcomes, own)
		}
		outcomes[len(outcomes)-1].Value.add(mayStrand(d.files, d.path, each))
	}
	return outcomes
}
