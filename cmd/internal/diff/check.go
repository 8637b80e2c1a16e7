package diff

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/lint"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/render/output"
)

// Check returns, for each cluster, the change from what its output directory holds to what rendering would put there.
// It compares bytes, counts any other manifest as one to delete, and writes nothing.
func Check(request load.Request) ([]Outcome, error) {
	clusters, err := request.WithLeftOvers()
	if err != nil {
		return nil, err
	}
	return load.Each(request, check, clusters...)
}

func check(cluster load.Cluster) (*Change, error) {
	side, err := load.NewSide(nil, nil)
	if len(cluster.Paths) > 0 {
		side, err = lint.Render(cluster)
	}
	if err != nil {
		return nil, err
	}
	wanted, err := layOut(side.Objects)
	if err != nil {
		return nil, err
	}
	dir := cluster.Options.OutputDir
	release, err := output.Hold(dir)
	if err != nil {
		return nil, err
	}
	defer release()
	files, err := load.Manifests(dir)
	if err != nil {
		return nil, err
	}
	change := &Change{Files: differences(layout{files: files}, wanted, directoryOf(cluster)), Warnings: side.Warnings}
	if len(change.Files) == 0 {
		return change, nil
	}
	// A broken file is just what the check is for, so it is a difference and no failure.
	if committed, err := load.Output(applied(dir, files)); err != nil || change.predict(committed, side) != nil {
		change.Consequences, change.Impacts = nil, nil
		change.add(impact.Consequence{Impact: impact.Update, Message: "The committed output cannot be read as manifests, so the consequences of replacing it are not known."})
	}
	return change, nil
}

// applied returns the paths that a sync of dir applies: those that its kustomization lists, or with none, all.
func applied(dir string, files map[string][]byte) (paths []string) {
	names, plain := output.Listed(dir)
	if !output.IsDir(dir) {
		names = slices.Sorted(maps.Keys(files))
	} else if !plain {
		// The render would undo the edits to the kustomization, so what they add or patch counts.
		return []string{dir}
	}
	for _, name := range names {
		if _, there := files[name]; there && !input.IsKustomization(name) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}
