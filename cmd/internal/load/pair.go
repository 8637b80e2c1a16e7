package load

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Pair is the old and the new side of one cluster. They are the same side if neither its input nor its hardware has changed.
type Pair struct {
	Before, After *Side
	// Rendered is set if the new side is output that someone may render again before it is applied. It is the pair that they would get.
	Rendered *Pair
}

// Pairs does a job for the two sides of each cluster. With a ref, that Git revision has the old side. Without one,
// the request's paths are the old and the new side, either of which may be os.DevNull for nothing.
//
// With Each, the clusters are the entries of two directories or the matches of two patterns. With a ref
// too they are the paths, or the directories in a lone path that holds nothing else.
func Pairs[T any](ctx context.Context, r Request, ref string, job func(Cluster, Pair) (T, error)) (_ []Outcome[T], unread []Unread, err error) {
	findClusters, readSides, readHardware := clustersOnDisk, sidesOnDisk, hardwareOnDisk
	var b *base
	if ref != "" {
		if b, err = openBase(ctx, r, ref); err != nil {
			return nil, nil, err
		}
		findClusters, readSides, readHardware = b.clusters, b.read, b.hardware
	}
	clusters, err := findClusters(r)
	if err != nil {
		return nil, nil, err
	}
	outcomes, err := Each(r, func(c Cluster) (none T, _ error) {
		if err := ctx.Err(); err != nil {
			return none, err
		}
		before, after, err := readSides(c)
		if err != nil && r.Each {
			return none, suggestPattern(err, slices.Concat(c.Paths, c.earlier)[0])
		} else if err != nil {
			return none, err
		}
		then, now, err := readHardware(c.inventoryOf(before), c.inventoryOf(after))
		if err != nil {
			return none, err
		}
		pair, err := newPair(before, after).on(then, now)
		if err != nil {
			return none, err
		}
		return job(c, pair)
	}, clusters...)
	if err = cmp.Or(context.Cause(ctx), err); err != nil || b == nil {
		return outcomes, nil, err
	}
	return outcomes, b.unread(), nil
}

func clustersOnDisk(r Request) ([]Cluster, error) {
	switch {
	case len(r.Paths) != 2:
		return nil, errors.New("give two paths, OLD and NEW, or --base REF and the paths of the new side")
	case r.Paths[0] == "-" && r.Paths[1] == "-":
		return nil, errors.New(`only one side can be "-"; save the other in a file`)
	case r.Each:
		return pairDirectories(r.Paths[0], r.Paths[1], r.Options.Config)
	}
	paths := func(path string) []string {
		return slices.DeleteFunc([]string{path}, func(path string) bool { return path == os.DevNull })
	}
	return []Cluster{{earlier: paths(r.Paths[0]), Paths: paths(r.Paths[1])}}, nil
}

func sidesOnDisk(c Cluster) (before, after *Side, err error) {
	before, after, err = readBoth(
		func() (*Side, error) {
			return reader{files: input.Disk{}, options: c.Options, old: true, dumps: true}.read(c.earlier)
		},
		func() (*Side, error) {
			return reader{files: input.Disk{}, options: c.Options, dumps: true}.read(c.Paths)
		})
	if err == nil && (before.dump || after.dump) {
		return livePair(before, after)
	}
	return before, after, err
}

// readBoth reads two sides at once.
func readBoth(readOld, readNew func() (*Side, error)) (before, after *Side, err error) {
	// The new side is first, so that its faults, which can be mended, are the ones reported.
	both, err := krm.Parallel([]func() (*Side, error){readNew, readOld}, func(read func() (*Side, error)) (*Side, error) { return read() })
	if err != nil {
		return nil, nil, err
	}
	return both[1], both[0], nil
}
