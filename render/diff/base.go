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
	"github.com/lvrender/lvrender/render/internal/git"
	"github.com/lvrender/lvrender/render/internal/tree"
	"github.com/lvrender/lvrender/schemas/finding"
)

// base finds the sides of a request with a revision. A path is spelled the same on both.
type base struct {
	*git.Revision
	then, now *git.View
	config    string
}

func (r Request) runAgainstBase(ctx context.Context) ([]Outcome, error) {
	if len(r.Paths) == 0 || slices.Contains(r.Paths, "-") {
		return nil, errors.New("--base needs paths in the repository, and cannot read stdin")
	}
	revision, err := git.Open(ctx, r.Base, r.Paths[0])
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
	var oldPaths, newPaths []string
	for _, s := range all {
		oldPaths, newPaths = append(oldPaths, s.before...), append(newPaths, s.after...)
	}
	b.then.Expect(oldPaths...)
	b.now.Expect(newPaths...)

	readOld := func(paths []string, hardware *reach.Hardware) (side, error) {
		then := revision.Then()
		s, err := sideReader{files: then, options: old, old: true, committed: true}.read(paths, hardware)
		// Nobody can mend a commit, and the change that brings the input into the repository must be reviewed too.
		if then.Blind() {
			s.faults = append(s.faults, finding.Finding{Rule: "absent-input", Place: finding.Place{Object: "a file outside the repository"}})
		}
		return s, cmp.Or(then.Err(), b.explain(err))
	}
	outcomes, err := r.run(ctx, all, func(s sides) (before, after side, err error) {
		now := revision.Now()
		readNew := func(paths []string, hardware *reach.Hardware) (side, error) {
			s, err := sideReader{files: now, options: r.Options}.read(paths, hardware)
			return s, cmp.Or(now.Err(), err)
		}
		if len(all) == 1 {
			return readBoth(s, readOld, readNew)
		}
		// In most changes to a fleet, most clusters read nothing that has changed, and need only one render.
		if after, err = readNew(s.after, s.hardware); err != nil || now.Unchanged() && slices.Equal(s.before, s.after) && old.Config == r.Options.Config {
			return after, after, err
		}
		before, err = readOld(s.before, s.hardware)
		return before, after, err
	})
	if err != nil {
		return outcomes, err
	}
	return withUnread(outcomes, b.unread(), r.Each), nil
}

// expand returns the paths, with a pattern replaced by its matches on both sides.
func (b base) expand(paths []string) ([]string, error) {
	var all []string
	for _, path := range paths {
		path = filepath.Clean(path)
		found := []string{path}
		if !b.Holds(path) {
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

func (b base) sides(given []string, each bool) ([]sides, error) {
	paths, err := b.expand(given)
	if err != nil {
		return nil, err
	}
	// The match of a pattern is a cluster, though it may keep its files in directories.
	if each && len(paths) == 1 && paths[0] == filepath.Clean(given[0]) && b.holdsClusters(paths[0]) {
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

// holdsClusters reports whether a lone path is a directory of clusters, and not itself one.
func (b base) holdsClusters(path string) bool {
	dirs, onlyNow := subdirectories(b.now, path, b.config)
	earlierDirs, onlyThen := subdirectories(b.then, path, b.config)
	return onlyNow && onlyThen && len(dirs)+len(earlierDirs) > 0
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
