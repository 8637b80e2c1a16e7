package diff

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/diff/internal/git"
	"github.com/lvrender/lvrender/render/fleet"
	"github.com/lvrender/lvrender/schemas/finding"
)

// base is the old side of a request with a revision.
type base struct {
	*git.Revision
	ref string
}

func (r Request) runAgainstBase(ctx context.Context) (_ []Outcome, err error) {
	if len(r.Paths) == 0 || slices.Contains(r.Paths, "-") {
		return nil, errors.New("--base needs paths in the repository, and cannot read stdin")
	}
	revision, err := git.Export(ctx, r.Base, r.Paths[0])
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, revision.Remove()) }()
	b := base{revision, r.Base}
	all, err := b.sides(r.Paths, r.Each, r.Options.Config)
	if err != nil {
		return nil, err
	}
	// Each side has its own revision of the config, which may be new or gone too.
	old := r.Options
	if earlier, tracked := b.earlier(old.Config); old.Config != "" && tracked {
		old.Config = ""
		if exists(earlier) {
			old.Config = earlier
			if !exists(r.Options.Config) {
				r.Options.Config = ""
			}
		}
	}
	return r.run(ctx, all, func(paths []string) (*render.Result, error) {
		// Nobody can mend the old side, so one with no volumes is accepted.
		result, err := readSide(paths, old, true)
		return result, b.explain(err)
	})
}

// earlier returns where the revision would have a path, if that lies in the repository.
func (b base) earlier(path string) (string, bool) {
	relative, inside := b.Relative(path)
	return filepath.Join(b.Dir, relative), inside
}

// matches returns the paths of the revision that match a pattern, spelled as the pattern spells them.
func (b base) matches(pattern string) []string {
	relative, _ := b.Relative(pattern)
	found, _ := fs.Glob(os.DirFS(b.Dir), filepath.ToSlash(relative))
	for i, match := range found {
		ours, theirs := strings.Split(pattern, string(filepath.Separator)), strings.Split(match, "/")
		for back := 1; back <= min(len(ours), len(theirs)); back++ {
			if part := &ours[len(ours)-back]; isPattern(*part) {
				*part = theirs[len(theirs)-back]
			}
		}
		found[i] = strings.Join(ours, string(filepath.Separator))
	}
	return slices.DeleteFunc(found, func(path string) bool {
		earlier, _ := b.earlier(path)
		return !mayBeCluster(earlier)
	})
}

// expand returns the paths, with a pattern replaced by its matches on both sides.
func (b base) expand(paths []string) ([]string, error) {
	var all []string
	for _, path := range paths {
		path = filepath.Clean(path)
		earlier, inside := b.earlier(path)
		found := []string{path}
		if !inside {
			return nil, fmt.Errorf("%s is outside the repository %s; with --base, give paths in one repository", path, b.Root)
		} else if !exists(path) && !exists(earlier) {
			found = append(b.matches(path), clustersMatching(path)...)
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%s is neither in the work tree nor in %s; check the path", path, b.ref)
		}
		all = append(all, found...)
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

func (b base) sides(paths []string, each bool, config string) ([]sides, error) {
	paths, err := b.expand(paths)
	if err != nil {
		return nil, err
	}
	if each && len(paths) == 1 && b.holdsClusters(paths[0], config) {
		earlier, _ := b.earlier(paths[0])
		earlierConfig, _ := b.earlier(config)
		all, err := pairDirectories(orNothing(earlier), orNothing(paths[0]), config)
		return slices.DeleteFunc(all, func(s sides) bool { return samePath(s.Path, earlierConfig) }), err
	}
	add := func(s *sides, path string) {
		if earlier, _ := b.earlier(path); exists(earlier) {
			s.before = append(s.before, earlier)
		}
		if exists(path) {
			s.after = append(s.after, path)
		}
	}
	// The shell expands clusters/* in the work tree, and so leaves out just what was deleted.
	if pattern := patternOf(paths, config); pattern != "" && (each || len(paths) > 1) {
		for _, path := range b.matches(pattern) {
			if !exists(path) && !samePath(path, config) && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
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
func (b base) holdsClusters(path, config string) bool {
	earlier, _ := b.earlier(path)
	earlierConfig, _ := b.earlier(config)
	dirs, onlyNow := subdirectories(path, config)
	earlierDirs, onlyThen := subdirectories(earlier, earlierConfig)
	if dirs = append(dirs, earlierDirs...); !onlyNow || !onlyThen || len(dirs) == 0 {
		return false
	}
	// The last match of clusters/* is a cluster, though it may keep its files in directories.
	return allOutput(dirs) || filepath.Dir(path) == "." || patternOf([]string{path}, config) == ""
}

func orNothing(path string) string {
	if !exists(path) {
		return os.DevNull
	}
	return path
}

// explain names the old side's files as Git does, REF:path, in place of their temporary paths.
func (b base) explain(err error) error {
	if err == nil {
		return nil
	}
	prefixes := []string{b.Dir + string(filepath.Separator), b.ref + ":", b.Dir, b.ref + ":."}
	if resolved, err := filepath.EvalSymlinks(b.Dir); err == nil {
		prefixes = append(prefixes, resolved+string(filepath.Separator), b.ref+":")
	}
	rename := strings.NewReplacer(prefixes...).Replace
	findings, ok := errors.AsType[finding.List](err)
	if !ok {
		return fmt.Errorf("in %s: %s", b.ref, rename(err.Error()))
	}
	for i, f := range findings {
		findings[i].File, findings[i].Message, findings[i].Remedy = rename(f.File), rename(f.Message), rename(f.Remedy)
		if f.File == "" {
			findings[i].File = b.ref
		}
	}
	return findings
}

// exists is true for a broken link, or a path that cannot be examined, so that reading it reports the fault.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
