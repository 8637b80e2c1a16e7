package diff

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/functions/reach"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/fleet"
	"github.com/lvrender/lvrender/render/hardware"
	"github.com/lvrender/lvrender/render/internal/tree"
)

// Outcome is one cluster's change, or its failure. Outside a fleet it has no name.
type Outcome = fleet.Outcome[*Change]

// Request says what to compare.
type Request struct {
	// Paths is the old and the new side, either of which may be os.DevNull for
	// nothing. With Base it is the new side, and may have several paths.
	Paths []string
	// Base is a Git revision that has the old side.
	Base string
	// Each makes a fleet: of the entries of two directories or the matches of two patterns, or with Base of the Paths,
	// or of the directories in a lone path that holds nothing else.
	Each    bool
	Options render.Options
	// Hardware is the paths that [hardware.ReadCluster] reads for each cluster. With none, Options.Hardware serves for all.
	Hardware []string
	// Progress is a terminal on which to count a fleet's clusters, or nil.
	Progress io.Writer
}

// sides is the paths of one cluster. A side that is missing has none.
type sides struct {
	fleet.Cluster
	before, after []string
	// hardware is the same for both sides, or nil.
	hardware *reach.Hardware
}

// Run compares the sides. An error is one that stops the whole run; a failed
// cluster of a fleet is among the outcomes.
func (r Request) Run(ctx context.Context) ([]Outcome, error) {
	switch {
	case r.Base != "":
		return r.runAgainstBase(ctx)
	case len(r.Paths) != 2:
		return nil, errors.New("give two paths, OLD and NEW, or --base REF and the paths of the new side")
	case r.Paths[0] == "-" && r.Paths[1] == "-":
		return nil, errors.New(`only one side can be "-"; save the other in a file`)
	}
	read := func(s sides) (before, after side, err error) {
		return readBoth(s, sideReader{files: tree.Disk{}, options: r.Options, old: true}.read, sideReader{files: tree.Disk{}, options: r.Options}.read)
	}
	if r.Each {
		clusters, err := pairDirectories(r.Paths[0], r.Paths[1], r.Options.Config)
		if err != nil {
			return nil, err
		}
		return r.run(ctx, clusters, read)
	}
	paths := func(path string) []string {
		return slices.DeleteFunc([]string{path}, func(path string) bool { return path == os.DevNull })
	}
	return r.run(ctx, []sides{{before: paths(r.Paths[0]), after: paths(r.Paths[1])}}, read)
}

// readBoth reads two sides at once.
func readBoth(s sides, readOld, readNew func([]string, *reach.Hardware) (side, error)) (before, after side, err error) {
	// The new side is first, so that its faults, which can be mended, are the ones reported.
	both, err := krm.Parallel([]func() (side, error){
		func() (side, error) { return readNew(s.after, s.hardware) },
		func() (side, error) { return readOld(s.before, s.hardware) },
	}, func(read func() (side, error)) (side, error) { return read() })
	if err != nil {
		return side{}, side{}, err
	}
	return both[1], both[0], nil
}

// run compares each cluster. Of one that is known not to change, read may return one side twice.
func (r Request) run(ctx context.Context, all []sides, read func(sides) (before, after side, err error)) ([]Outcome, error) {
	byName := map[string]sides{}
	var clusters []fleet.Cluster
	for _, s := range all {
		byName[s.Name], clusters = s, append(clusters, s.Cluster)
	}
	entries := fleet.OutputNames(clusters)
	job := func(cluster fleet.Cluster) (*Change, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s := byName[cluster.Name]
		own, err := hardware.ReadCluster(r.Hardware, entries[cluster.Name])
		if err != nil {
			return nil, err
		}
		s.hardware = cmp.Or(own, r.Options.Hardware)
		before, after, err := read(s)
		switch {
		case err != nil && r.Each:
			return nil, suggestPattern(err, cluster.Path)
		case err != nil:
			return nil, err
		case after.Result != nil && before.Result == after.Result:
			return &Change{Warnings: after.Warnings}, nil
		}
		return compareSides(before, after, func(before, after *render.Result) (*Change, error) {
			return compare(before, after, directoryOf(cluster))
		})
	}
	if r.Each {
		return fleet.Run(clusters, r.Progress, job), context.Cause(ctx)
	}
	change, err := job(clusters[0])
	return []Outcome{{Value: change}}, errors.Join(err, context.Cause(ctx))
}

// directoryOf returns the prefix of a cluster's files in a patch.
func directoryOf(cluster fleet.Cluster) string {
	if cluster.Name == "" {
		return ""
	}
	return cluster.Name + "/"
}
