package output

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/hash"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Changes counts what WriteDir did.
type Changes struct {
	Written, Removed, Unchanged int
}

// WriteDir makes dir hold one file per object and a kustomization.yaml. It
// removes only files that it wrote earlier, and leaves unchanged ones untouched.
// If it fails, dir is as it was. Calls for one directory take turns, also across processes.
// It refuses to undo an edit by hand, unless accepts is true of that hazard. accepts may be nil.
func WriteDir(dir string, objects []*yaml.RNode, accepts func(finding.Finding) bool) (Changes, error) {
	files, err := Files(objects)
	if err != nil {
		return Changes{}, err
	}
	changes, err := writeFiles(dir, files, accepts, nil)
	// A directory that does not exist cannot be locked, but now it does.
	if errors.Is(err, errOvertaken) {
		return writeFiles(dir, files, accepts, nil)
	}
	return changes, err
}

func writeFiles(dir string, files map[string][]byte, accepts func(finding.Finding) bool, afterStep func()) (Changes, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return Changes{}, err
	}
	p := &update{dir: absolute, write: files}
	release, err := lock(dir)
	defer release()
	if err == nil {
		p, err = plan(dir, absolute, files)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if err != nil {
		return Changes{}, err
	}
	p.afterStep = afterStep
	if lost := slices.DeleteFunc(p.lost, func(f finding.Finding) bool { return accepts != nil && accepts(f) }); len(lost) > 0 {
		return Changes{}, lost
	}
	p.clearLeftovers()
	if len(p.write)+len(p.remove) > 0 {
		if err := p.commit(); err != nil {
			return Changes{}, fmt.Errorf("writing %s: %w", dir, err)
		}
	}
	return Changes{len(p.write), len(p.remove), len(files) - len(p.write)}, nil
}

// update is what is to change in a directory.
type update struct {
	// dir is absolute, with symlinks resolved if it exists.
	dir string
	// exists is set if dir does, and is therefore locked.
	exists bool
	// listed is the files that lvrender wrote earlier, sorted.
	listed []string
	write  map[string][]byte
	remove []string
	// lost is the edits by hand that the update would undo.
	lost finding.List
	// afterStep lets a test see the disk at each moment at which a run could be killed.
	afterStep func()
}

// plan compares the files with a directory that exists.
func plan(dir, absolute string, files map[string][]byte) (*update, error) {
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return nil, err
	}
	for _, name := range []string{IndexName, "kustomization.yml", "Kustomization"} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil && (name != IndexName || !IsDir(dir)) {
			return nil, foreign(filepath.Join(dir, name))
		}
	}
	listed, plain := Listed(dir)
	slices.Sort(listed)
	p := &update{dir: resolved, exists: true, listed: slices.Compact(listed), write: map[string][]byte{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		existing, err := os.ReadFile(path)
		_, wroteIt := slices.BinarySearch(p.listed, name)
		switch {
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return nil, err
		case err == nil && bytes.Equal(existing, files[name]):
		case err == nil && !wroteIt && name != IndexName:
			return nil, foreign(path)
		case err == nil && name == IndexName && !plain:
			p.write[name] = files[name]
			p.lost = append(p.lost, undone(finding.Place{File: path}, "make the change in the input's kustomization, or in one of your own that lists this directory"))
		default:
			p.write[name] = files[name]
			p.lost = append(p.lost, undoneEdits(path, existing, files[name])...)
		}
	}
	for _, name := range p.listed {
		path := filepath.Join(dir, name)
		if info, err := os.Lstat(path); files[name] == nil && err == nil && !info.IsDir() {
			existing, _ := os.ReadFile(path) // A link that leads nowhere has no edit.
			p.remove, p.lost = append(p.remove, name), append(p.lost, undoneEdits(path, existing, nil)...)
		}
	}
	return p, nil
}

func foreign(path string) error {
	return fmt.Errorf("%s was not written by lvrender, or the record of that in %s is lost; "+
		"restore the record from Git if a tool changed it, and otherwise move the file away or give -o a directory of its own", path, IndexName)
}

func undone(place finding.Place, remedy string) finding.Finding {
	return finding.New("overwritten-edit", place, "was edited by hand, and this run would undo the edit", remedy+", or restore the file from Git")
}

// undoneEdits finds an edit by hand that a file's replacement lacks. That is nil if the file is to be removed.
func undoneEdits(path string, existing, replacement []byte) finding.List {
	object, err := yaml.Parse(string(existing))
	if err != nil {
		return nil //nolint:nilerr // What is not YAML cannot be applied, so it holds no edit that is in effect.
	}
	edited, retains := hash.Edited(object), krm.Text(object.YNode(), "reclaimPolicy") == "Retain"
	if !edited && !retains {
		return nil
	}
	place := finding.Place{File: path, Object: krm.Identify(object).String()}
	switch next, err := yaml.Parse(string(replacement)); {
	case edited && (err != nil || !keepsEdit(object, next)):
		return finding.List{undone(place, "make the change in the input, where a StorageClass of your own can set the reclaim policy")}
	case retains && err == nil && krm.Text(next.YNode(), "reclaimPolicy") != "Retain":
		// The user's own class has no hash, so nothing tells whether its Retain was written by hand.
		return finding.List{finding.New("overwritten-edit", place, "has the reclaim policy Retain, and this run would make it Delete", "write Retain in the input's StorageClass")}
	}
	return nil
}

// keepsEdit is true of a replacement that is edited too, which comes from a
// transformer, and of one with the same payload, from an input that has caught up.
func keepsEdit(object, next *yaml.RNode) bool {
	had, _ := hash.Of(object) // An object that cannot be hashed equals no other.
	has, err := hash.Of(next)
	return hash.Edited(next) || err == nil && has == had
}
