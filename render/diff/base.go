package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/lvrender/lvrender/functions/reach"
	"github.com/lvrender/lvrender/render/fleet"
	"github.com/lvrender/lvrender/render/internal/tree"
	"github.com/lvrender/lvrender/schemas/finding"
)

// base finds the sides of a request with a revision. A path is spelled the same on both.
type base struct {
	*tree.Revision
	then, now *tree.View
	config    string
}

func (r Request) runAgainstBase(ctx context.Context) ([]Outcome, error) {
	if len(r.Paths) == 0 || slices.Contains(r.Paths, "-") {
		return nil, errors.New("--base needs paths in the repository, and cannot read stdin")
	}
	revision, err := tree.OpenRevision(ctx, r.Base, r.Paths[0])
	if err != nil {
		return nil, err
	}
	defer revision.Close()
	b := base{revision, revision.Then(), revision.Now(), r.Options.Config}
	all, err := b.sides(r.Paths, r.Each)
	// Each side has its own revision of the config, which may be new or gone too.
	old := r.Options
	if b.config != "" && !tree.Exists(b.then, b.config) {
		old.Config = ""
	} else if b.config != "" && !tree.Exists(b.now, b.config) {
		r.Options.Config = ""
	}
	if err = cmp.Or(b.then.Err(), b.now.Err(), err); err != nil {
		return nil, err
	}
	var oldPaths []string
	for _, s := range all {
		oldPaths = append(oldPaths, s.before...)
	}
	b.then.Expect(oldPaths...)

	readOld := func(paths []string, hardware *reach.Hardware) (side, error) {
		then := revision.Then()
		s, err := sideReader{files: then, options: old, old: true, committed: true}.read(paths, hardware)
		return s, cmp.Or(then.Err(), b.explain(err))
	}
	outcomes, err := r.run(ctx, all, func(s sides) (before, after side, err error) {
		twin := revision.Twin()
		readNew := func(paths []string, hardware *reach.Hardware) (side, error) {
			s, err := sideReader{files: twin, options: r.Options}.read(paths, hardware)
			return s, cmp.Or(twin.Err(), err)
		}
		if len(all) == 1 {
			return readBoth(s, readOld, readNew)
		}
		// In most changes to a fleet, most clusters read nothing that has changed, and need only one render.
		if after, err = readNew(s.after, s.hardware); err != nil || twin.Same() && slices.Equal(s.before, s.after) && old.Config == r.Options.Config {
			return after, after, err
		}
		before, err = readOld(s.before, s.hardware)
		return before, after, err
	})
	if err != nil {
		return outcomes, err
	}
	return withUnread(outcomes, b.unread(r.Paths, all, r.Each), r.Each), nil
}

// expand returns the paths, with a pattern replaced by its matches on both sides.
func (b base) expand(paths []string) ([]string, error) {
	var all []string
	for _, path := range paths {
		path = filepath.Clean(path)
		found := []string{path}
		if _, inside := b.Relative(path); !inside {
			return nil, fmt.Errorf("%s is outside the repository %s; with --base, give paths in one repository", path, b.Root)
		} else if !tree.Exists(b.then, path) && !tree.Exists(b.now, path) {
			found = append(clustersMatching(b.then, path), clustersMatching(b.now, path)...)
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%s is neither in the work tree nor in %s; check the path", path, b.Name)
		}
		all = append(all, found...)
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

func (b base) sides(paths []string, each bool) ([]sides, error) {
	paths, err := b.expand(paths)
	if err != nil {
		return nil, err
	}
	if each && len(paths) == 1 && b.holdsClusters(paths[0]) {
		var listed [2][]fleet.Cluster
		for i, files := range []tree.Files{b.then, b.now} {
			if !tree.Exists(files, paths[0]) {
				continue
			}
			if listed[i], err = clustersIn(files, paths[0], b.config); err != nil {
				return nil, err
			}
		}
		return pair(listed[0], listed[1]), nil
	}
	add := func(s *sides, path string) {
		if tree.Exists(b.then, path) {
			s.before = append(s.before, path)
		}
		if tree.Exists(b.now, path) {
			s.after = append(s.after, path)
		}
	}
	paths = append(paths, b.deleted(paths, each)...)
	if !each {
		var one sides
		for _, path := range paths {
			add(&one, path)
		}
		return []sides{one}, nil
	}
	var all []sides
	for _, cluster := range fleet.Named(paths) {
		all = append(all, sides{Cluster: cluster})
		add(&all[len(all)-1], cluster.Path)
	}
	return all, nil
}

// deleted returns what the shell has left out: it expands clusters/* in the work tree, and so misses just what was deleted.
func (b base) deleted(paths []string, each bool) (gone []string) {
	for _, pattern := range possiblePatterns(paths, each, b.config) {
		for _, path := range clustersMatching(b.then, pattern) {
			// Beside a lone file, a directory is more likely something else than another match.
			foreign := !each && len(paths) == 1 && tree.IsDir(b.then, path)
			if !foreign && !tree.Exists(b.now, path) && !samePath(path, b.config) && !slices.Contains(paths, path) {
				gone = append(gone, path)
			}
		}
		// The shell misses the clusters that a sparse checkout leaves out, too. At the top of a repository they may be anything.
		for _, path := range clustersMatching(b.now, pattern) {
			if relative, _ := b.Relative(path); each && filepath.Dir(relative) != "." && !tree.Exists(tree.Disk{}, path) && !samePath(path, b.config) && !slices.Contains(paths, path) {
				gone = append(gone, path)
			}
		}
	}
	slices.Sort(gone)
	return slices.Compact(gone)
}

// holdsClusters reports whether a lone path is a directory of clusters, and not itself one.
func (b base) holdsClusters(path string) bool {
	dirs, onlyNow := subdirectories(b.now, path, b.config)
	earlierDirs, onlyThen := subdirectories(b.then, path, b.config)
	if !onlyNow || !onlyThen || len(dirs)+len(earlierDirs) == 0 {
		return false
	}
	output := (len(dirs) == 0 || allOutput(b.now, dirs)) && (len(earlierDirs) == 0 || allOutput(b.then, earlierDirs))
	// The last match of clusters/* is a cluster, though it may keep its files in directories.
	return output || filepath.Dir(path) == "." || patternOf([]string{path}, b.config) == ""
}

// explain names the old side's files as Git does, REF:path.
func (b base) explain(err error) error {
	if err == nil {
		return nil
	}
	findings, ok := errors.AsType[finding.List](err)
	if !ok {
		return fmt.Errorf("in %s: %w", b.Name, err)
	}
	for i, f := range findings {
		if findings[i].File = b.Name; f.File != "" {
			findings[i].File = b.Describe(f.File)
		}
		if f.Severity == finding.Error && f.Rule != "absent-input" {
			findings[i].Remedy = "the old side cannot be read without it, so give --base the last revision that the cluster accepted, or save what that cluster has and compare two paths"
		}
	}
	return findings
}
