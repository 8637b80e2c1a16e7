package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/load/git"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/finding"
)

// base finds the sides of a request with a revision. A path is spelled the same on both.
type base struct {
	*git.Revision
	then, now *git.View
	// config is the value of --config. It is in oldConfig and newConfig if that side has the file.
	config, oldConfig, newConfig string
	// alone is set if there is one cluster.
	alone bool
}

func openBase(ctx context.Context, r Request, ref string) (*base, error) {
	if len(r.Paths) == 0 || slices.Contains(r.Paths, "-") {
		return nil, errors.New("--base needs paths in the repository, and cannot read stdin")
	}
	revision, err := git.Open(ctx, ref, r.Paths[0])
	if err != nil {
		return nil, err
	}
	return &base{Revision: revision, then: revision.Then(), now: revision.Now(), config: r.Options.Config}, nil
}

func (b *base) clusters(r Request) ([]Cluster, error) {
	all, err := b.find(r.Paths, r.Each)
	// Each side has its own revision of the config, which may be new or gone too.
	if b.config != "" && !input.Exists(b.then, b.config) {
		b.newConfig = b.config
	} else if b.oldConfig = b.config; b.config != "" && input.Exists(b.now, b.config) {
		b.newConfig = b.config
	}
	if err = cmp.Or(b.then.Err(), b.now.Err(), err); err != nil {
		return nil, err
	}
	var oldPaths, newPaths []string
	for _, c := range all {
		oldPaths, newPaths = append(oldPaths, c.earlier...), append(newPaths, c.Paths...)
	}
	b.then.Expect(oldPaths...)
	b.now.Expect(newPaths...)
	b.alone = len(all) == 1
	return all, nil
}

func (b *base) read(c Cluster) (before, after *Side, err error) {
	then, now := b.Then(), b.Now()
	old, current := reader{files: then, options: c.Options, old: true, committed: true}, reader{files: now, options: c.Options}
	old.options.Config, current.options.Config = b.oldConfig, b.newConfig
	readOld := func() (*Side, error) {
		s, err := old.read(c.earlier)
		// Nobody can mend a commit, and the change that brings the input into the repository must be reviewed too.
		if err == nil && then.Blind() {
			s.Faults = append(s.Faults, finding.Finding{Rule: "absent-input", Place: finding.Place{Object: "a file outside the repository"}})
		}
		return s, cmp.Or(then.Err(), b.explain(err))
	}
	readNew := func() (*Side, error) {
		s, err := current.read(c.Paths)
		return s, cmp.Or(now.Err(), err)
	}
	if b.alone {
		return readBoth(readOld, readNew)
	}
	// In most changes to a fleet, most clusters read nothing that has changed, and need only one render.
	if after, err = readNew(); err != nil || now.Unchanged() && slices.Equal(c.earlier, c.Paths) && b.oldConfig == b.newConfig {
		return after, after, err
	}
	before, err = readOld()
	return before, after, err
}

// expand returns the paths, with a pattern replaced by its matches on both sides.
func (b *base) expand(paths []string) ([]string, error) {
	var all []string
	for _, path := range paths {
		path = filepath.Clean(path)
		found := []string{path}
		if !b.Holds(path) {
			return nil, fmt.Errorf("%s is outside the repository %s; with --base, give paths in one repository", path, b.Root)
		} else if !input.Exists(b.then, path) && !input.Exists(b.now, path) {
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

func (b *base) find(given []string, each bool) ([]Cluster, error) {
	paths, err := b.expand(given)
	if err != nil {
		return nil, err
	}
	// The match of a pattern is a cluster, though it may keep its files in directories.
	if each && len(paths) == 1 && paths[0] == filepath.Clean(given[0]) && b.holdsClusters(paths[0]) {
		var listed [2][]Cluster
		for i, files := range []input.Files{b.then, b.now} {
			if !input.Exists(files, paths[0]) {
				continue
			}
			if listed[i], err = clustersIn(files, paths[0], b.config); err != nil {
				return nil, err
			}
		}
		return pair(listed[0], listed[1]), nil
	}
	all := []Cluster{{Paths: paths}}
	if each {
		all = byPath(paths)
	}
	for i, c := range all {
		all[i].earlier, all[i].Paths = existing(b.then, c.Paths), existing(b.now, c.Paths)
	}
	return all, nil
}

func existing(files input.Files, paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !input.Exists(files, path) })
}

// holdsClusters reports whether a lone path is a directory of clusters, and not itself one.
func (b *base) holdsClusters(path string) bool {
	dirs, onlyNow := subdirectories(b.now, path, b.config)
	earlierDirs, onlyThen := subdirectories(b.then, path, b.config)
	return onlyNow && onlyThen && len(dirs)+len(earlierDirs) > 0
}

// explain names the old side's files as Git does, REF:path.
func (b *base) explain(err error) error {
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
