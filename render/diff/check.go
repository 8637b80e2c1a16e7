package diff

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/fleet"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/render/internal/dirlock"
	"github.com/lvrender/lvrender/render/internal/filename"
	"github.com/lvrender/lvrender/render/internal/tree"
	"github.com/lvrender/lvrender/render/output"
)

// Check returns the change from what options.OutputDir holds to what rendering
// the paths would put there. It compares bytes, counts any other manifest as
// one to delete, and writes nothing.
func Check(paths []string, options render.Options) (*Change, error) {
	return check(paths, options, "")
}

// CheckEach is Check for a fleet, with each cluster's output in a directory of its name.
// When the paths are all that a pattern such as clusters/* matches, output that has no source left differs too.
func CheckEach(paths []string, options render.Options, progress io.Writer) ([]Outcome, error) {
	clusters, err := fleet.Clusters(paths)
	if err != nil {
		return nil, err
	}
	if pattern := patternOf(paths, options.Config); pattern != "" {
		clusters = append(clusters, leftOver(options.OutputDir, namePattern(pattern), clusters)...)
		slices.SortStableFunc(clusters, func(a, b fleet.Cluster) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	}
	return fleet.Run(clusters, progress, func(cluster fleet.Cluster) (*Change, error) {
		own := options
		own.OutputDir = filepath.Join(options.OutputDir, cluster.Name)
		if cluster.Path == "" {
			return check(nil, own, directoryOf(cluster))
		}
		return check([]string{cluster.Path}, own, directoryOf(cluster))
	}), nil
}

// namePattern returns a pattern for the names of the clusters whose paths match a pattern.
func namePattern(pattern string) string {
	wild := slices.DeleteFunc(strings.Split(pattern, separator), func(element string) bool { return !tree.IsPattern(element) })
	if len(wild) != 1 && !tree.IsPattern(filepath.Base(pattern)) {
		return "*"
	}
	return wild[len(wild)-1]
}

// leftOver returns, with no path, the directories of manifests in dir that match a pattern and are not among those given.
func leftOver(dir, pattern string, clusters []fleet.Cluster) []fleet.Cluster {
	given := map[string]bool{}
	for _, cluster := range clusters {
		given[cluster.Name] = true
	}
	// A directory that cannot be read fails each cluster's own check.
	entries, _ := os.ReadDir(dir)
	// An ApplicationSet syncs any directory here, also one that lvrender did not write. Only sources may lie beside the output.
	root, _ := filepath.Abs(dir)
	shared := slices.ContainsFunc(clusters, func(cluster fleet.Cluster) bool {
		source, _ := filepath.Abs(cluster.Path)
		within, err := filepath.Rel(root, source)
		return err == nil && filepath.IsLocal(within)
	})
	synced := func(path string) bool {
		if shared {
			return output.IsDir(path)
		}
		files, _ := manifestsIn(path)
		return len(files) > 0 || output.IsDir(path)
	}
	var others []fleet.Cluster
	for _, entry := range entries {
		name := entry.Name()
		if matched, _ := filepath.Match(strings.TrimSuffix(pattern, filepath.Ext(pattern)), name); matched && !given[name] && !strings.HasPrefix(name, ".") && synced(filepath.Join(dir, name)) {
			others = append(others, fleet.Cluster{Name: name})
		}
	}
	return others
}

func check(paths []string, options render.Options, prefix string) (_ *Change, err error) {
	result := &render.Result{}
	if len(paths) > 0 {
		if result, err = render.Paths(paths, options); err != nil {
			return nil, err
		}
	}
	wanted, err := layOut(result)
	if err != nil {
		return nil, err
	}
	// A run that writes there now would show as half of each state.
	lock, err := dirlock.Acquire(options.OutputDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	defer lock.Release()
	files, err := manifestsIn(options.OutputDir)
	if err != nil {
		return nil, err
	}
	change := &Change{Files: differences(layout{files: files}, wanted, prefix), Warnings: result.Warnings}
	if len(change.Files) == 0 {
		return change, nil
	}
	// A broken file is just what the check is for, so it is a difference and no failure.
	if committed, err := applied(options.OutputDir, files); err != nil || change.predict(sorted(committed), sorted(result)) != nil {
		change.only("The committed output cannot be read as manifests, so the consequences of replacing it are not known.")
		change.Consequences[0].Certain = false
	}
	return change, nil
}

// manifestsIn reads the manifests in and below dir, but for other output directories. A missing dir has none.
func manifestsIn(dir string) (map[string][]byte, error) {
	files := map[string][]byte{}
	if !tree.Exists(tree.Disk{}, dir) {
		return files, nil
	}
	root := os.DirFS(dir)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := strings.HasPrefix(filepath.Base(name), ".")
		switch {
		case err != nil || name == ".":
		case entry.IsDir() && (hidden || output.IsDir(filepath.Join(dir, name))):
			err = fs.SkipDir
		case !entry.IsDir() && !hidden && filename.IsManifest(entry.Name()):
			files[name], err = fs.ReadFile(root, name)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", dir, err)
	}
	return files, nil
}

// applied returns the objects that a sync of dir applies: those that its kustomization lists, or with none, all.
func applied(dir string, files map[string][]byte) (*render.Result, error) {
	names, plain := output.Listed(dir)
	if !output.IsDir(dir) {
		names = slices.Sorted(maps.Keys(files))
	} else if !plain {
		// The render would undo the edits to the kustomization, so what they add or patch counts.
		in := input.Read([]string{dir}, input.Options{})
		return asItIs(in.Items, in.Report)
	}
	var paths []string
	for _, name := range names {
		if _, there := files[name]; there && !filename.IsKustomization(name) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	in := input.Read(paths, input.Options{})
	return asItIs(in.Items, in.Report)
}
