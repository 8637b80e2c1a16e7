package diff

import (
	"io"
	"math"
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

// The paths of a request name the new side. If the change renames one, or deletes a match of the
// shell's pattern, they no longer name all of the old side. Nothing says for sure what is
// missing, so it is not compared but reported as a doubt. Paths here are from the top of the work tree.

// doubt is a deleted file or directory that may have been part of the old side.
type doubt struct {
	path        string
	consequence impact.Consequence
}

// unread returns the doubts. It must be called after the old sides were read.
func (b base) unread(given []string, all []sides, each bool) (doubts []doubt) {
	var old []string
	for _, s := range all {
		old = append(old, b.fromTop(s.before)...)
	}
	// The paths were expanded once before.
	paths, _ := b.expand(given)
	fresh := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return tree.Exists(b.then, path) })
	literal := slices.DeleteFunc(slices.Clone(given), func(path string) bool { return !tree.Exists(b.now, path) })
	compared := func(path string) bool {
		return slices.ContainsFunc(old, func(dir string) bool { return contains(dir, path) }) || samePath(b.FromHere(path), b.config)
	}
	suspects := slices.Concat(b.renamed(b.fromTop(fresh), len(old) == 0, each), b.unmatched(b.fromTop(literal), b.fromTop(paths), compared, each))
	slices.Sort(suspects)
	var last string
	for _, path := range suspects {
		if last != "" && contains(last, path) {
			continue
		}
		last = path
		if files := b.withVolumes(slices.DeleteFunc(b.Unread(path), compared)); len(files) > 0 {
			doubts = append(doubts, doubt{b.FromHere(path), mayStrand(files, b.FromHere(path), each)})
		}
	}
	return doubts
}

func (b base) fromTop(paths []string) []string {
	relative := make([]string, len(paths))
	for i, path := range paths {
		relative[i], _ = b.Relative(path)
	}
	return relative
}

// contains reports whether a path is dir or lies below it.
func contains(dir, path string) bool {
	return dir == "." || strings.HasPrefix(path+separator, dir+separator)
}

// renamed returns what is deleted and may be an earlier name of the paths that are new.
func (b base) renamed(fresh []string, allNew, each bool) []string {
	if len(fresh) == 0 {
		return nil
	}
	// parents has the nearest directory above each path that is not new, and names those of the new files.
	var parents []string
	names := map[string]bool{}
	for _, path := range fresh {
		b.collectNames(b.FromHere(path), names)
		for path != "." && !tree.Exists(b.then, b.FromHere(path)) {
			path = filepath.Dir(path)
		}
		parents = append(parents, path)
	}
	moved := func(path string) bool {
		// When a cluster joins a fleet, its files' names are those of every cluster, and so show no move.
		return names[filepath.Base(path)] && (allNew || !each || !filename.IsManifest(path))
	}
	return slices.DeleteFunc(b.Deleted(".", math.MaxInt), func(gone string) bool {
		dir, isDir := filepath.Dir(gone), len(b.Below(gone, 1)) > 0
		// A file that is deleted from another directory that remains is another cluster's business, unless its name turns up here.
		near := slices.ContainsFunc(parents, func(parent string) bool { return dir == parent || !isDir && contains(dir, parent) })
		return !near && (!isDir || !allNew) && !moved(gone) && !slices.ContainsFunc(b.Unread(gone), moved)
	})
}

// collectNames adds the last element of a path and of all below it, but for a kustomization's, which says nothing.
func (b base) collectNames(path string, names map[string]bool) {
	names[filepath.Base(path)] = !filename.IsKustomization(path)
	if mode, _ := b.now.Lstat(path); mode.IsDir() {
		below, _ := b.now.ReadDir(path)
		for _, name := range slices.DeleteFunc(below, filename.IsHidden) {
			b.collectNames(filepath.Join(path, name), names)
		}
	}
}

// unmatched returns what is deleted and may have matched a pattern that the shell expanded to some of
// the literal paths. No such pattern was used if even the narrowest one matches a path that was not given.
func (b base) unmatched(literal, all []string, compared func(string) bool, each bool) (suspects []string) {
	type level struct {
		dir   string
		depth int
	}
	levels := map[level][]string{}
	for _, path := range literal {
		// A long path is taken to start with no wildcard, which spares a search of the whole repository.
		at := level{".", strings.Count(path, separator) + 1}
		if at.depth > 2 {
			at.dir, _, _ = strings.Cut(path, separator)
			at.depth--
		}
		levels[at] = append(levels[at], path)
	}
	given := map[string]bool{}
	for _, path := range all {
		given[path] = true
	}
	// counts has the number of a pattern's matches, or 0 if one of them was not given.
	counts := map[string]int{}
	count := func(pattern string) int {
		if _, known := counts[pattern]; !known {
			matches := slices.DeleteFunc(clustersMatching(tree.Disk{}, b.FromHere(pattern)), func(path string) bool { return samePath(path, b.config) })
			if counts[pattern] = len(matches); slices.ContainsFunc(b.fromTop(matches), func(path string) bool { return !given[path] }) {
				counts[pattern] = 0
			}
		}
		return counts[pattern]
	}
	for at, paths := range levels {
		for _, root := range b.Deleted(at.dir, at.depth) {
			for _, gone := range b.Below(root, strings.Count(paths[0], separator)-strings.Count(root, separator)) {
				// Two clusters' names may well share a letter by chance, so a lone match must share a whole word.
				least := 2
				if !each && filename.HasManifestExtension(gone) {
					least = 1
				}
				if !compared(gone) && slices.ContainsFunc(paths, func(path string) bool {
					return count(narrowest(path, gone, letters)) >= least || count(narrowest(path, gone, nameWords)) > 0
				}) {
					suspects = append(suspects, gone)
				}
			}
		}
	}
	return suspects
}

// withVolumes returns, as Git names them, those of the revision's inputs that hold a volume or set, or cannot be fetched.
func (b base) withVolumes(inputs []string) (found []string) {
	for i, path := range inputs {
		inputs[i] = b.FromHere(path)
	}
	b.then.Expect(inputs...)
	for _, path := range inputs {
		if then := b.Then(); holdsVolumes(then, path) || then.Err() != nil {
			found = append(found, finding.Printable(b.Describe(path)))
		}
	}
	return found
}

// holdsVolumes reports whether a path has a volume or set that is not retired. A file that does not parse need only name the kind.
func holdsVolumes(files tree.Files, path string) bool {
	in := input.ReadFrom(files, []string{path}, input.Options{Function: schemas.ConfigKind})
	if slices.ContainsFunc(in.Items, func(item *yaml.RNode) bool { return hasVolume(item.YNode()) }) {
		return true
	}
	if in.Report.Err() == nil {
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
func hasVolume(node *yaml.Node) bool {
	if kind := krm.Text(node, "kind"); (kind == schemas.VolumeKind || kind == schemas.SetKind) && krm.Get(node, "spec") != nil {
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
		Message: "The change deletes or renames " + words.List(files, 4) + ". That was not read for the old side, and may have volumes or sets. " +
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
		outcomes[len(outcomes)-1].Value.add(d.consequence)
	}
	return outcomes
}
