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
	if lost := slices.DeleteFunc(p.undoneEdits(dir), func(f finding.Finding) bool { return accepts != nil && accepts(f) }); len(lost) > 0 {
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
	listed, _ := Listed(dir)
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
		default:
			p.write[name] = files[name]
		}
	}
	for _, name := range p.listed {
		if info, err := os.Lstat(filepath.Join(dir, name)); files[name] == nil && err == nil && !info.IsDir() {
			p.remove = append(p.remove, name)
		}
	}
	return p, nil
}

func foreign(path string) error {
	return fmt.Errorf("%s was not written by lvrender, or the record of that in %s is lost; "+
		"restore the record from Git if a tool changed it, and otherwise move the file away or give -o a directory of its own", path, IndexName)
}

// undoneEdits finds the hand edits that the update would undo.
func (p *update) undoneEdits(dir string) (lost finding.List) {
	if !p.exists {
		return nil
	}
	for _, name := range append(slices.Sorted(maps.Keys(p.write)), p.remove...) {
		path := filepath.Join(dir, name)
		if name == IndexName {
			if _, plain := Listed(dir); !plain && IsDir(dir) {
				lost = append(lost, undone(finding.Place{File: path}, "make the change in the input's kustomization, or in one of your own that lists this directory"))
			}
			continue
		}
		existing, _ := os.ReadFile(path) // A file that is absent has no edit.
		if object := lostEdit(existing, p.write[name]); object != "" {
			lost = append(lost, undone(finding.Place{File: path, Object: object}, "make the change in the input, where a StorageClass of your own can set the reclaim policy"))
		} else if class := retains(existing); class != "" && p.write[name] != nil && retains(p.write[name]) == "" {
			// The user's own class has no hash, so nothing tells whether its Retain was written by hand.
			lost = append(lost, finding.New("overwritten-edit", finding.Place{File: path, Object: class},
				"has the reclaim policy Retain, and this run would make it Delete", "write Retain in the input's StorageClass"))
		}
	}
	return lost
}

func undone(place finding.Place, remedy string) finding.Finding {
	return finding.New("overwritten-edit", place, "was edited by hand, and this run would undo the edit", remedy+", or restore the file from Git")
}

// retains returns Kind/name if a file holds a StorageClass with the policy Retain.
func retains(file []byte) string {
	if !bytes.Contains(file, []byte("Retain")) {
		return ""
	}
	if object, err := yaml.Parse(string(file)); err == nil && krm.Text(object.YNode(), "reclaimPolicy") == "Retain" {
		return krm.Identify(object).String()
	}
	return ""
}

// lostEdit returns Kind/name if a generated object no longer matches its hash, and its replacement lacks the edit.
func lostEdit(existing, replacement []byte) string {
	object, err := yaml.Parse(string(existing))
	if err != nil || !hash.Edited(object) {
		return ""
	}
	if next, err := yaml.Parse(string(replacement)); err == nil {
		// An object that cannot be hashed equals no other.
		had, _ := hash.Of(object)
		// A replacement that is edited too comes from a transformer, and one with the same payload from an input that has caught up.
		if has, err := hash.Of(next); hash.Edited(next) || err == nil && has == had {
			return ""
		}
	}
	return krm.Identify(object).String()
}
