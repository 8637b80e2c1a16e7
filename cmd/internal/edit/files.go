package edit

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/lvrender/lvrender/render/input"
)

// files is the disk with the edits laid over it. Its keys are absolute paths without links.
type files struct {
	input.Disk
	mutex sync.Mutex
	// read has the text of each file that a render has opened, as it first was, and edited that of those with an edit.
	read, edited map[string]string
}

func (f *files) Open(path string) (io.ReadCloser, error) {
	resolved := f.Real(path)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if _, known := f.read[resolved]; !known {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		f.read[resolved] = string(text)
	}
	return io.NopCloser(strings.NewReader(f.text(resolved))), nil
}

func (f *files) text(path string) string { return cmp.Or(f.edited[path], f.read[path]) }

// write replaces all the edited files or none. Each is first written in full under a hidden name, so that only renames can be cut short.
func (f *files) write() error {
	paths, staged := slices.Sorted(maps.Keys(f.edited)), map[string]string{}
	defer func() {
		for _, copied := range staged {
			_ = os.Remove(copied) // It is gone if it was renamed.
		}
	}()
	for _, path := range paths {
		if now, err := os.ReadFile(path); err != nil || string(now) != f.read[path] {
			return fmt.Errorf("%s changed while lvrender ran, so nothing was written; run the command again", path)
		}
		var err error
		if staged[path], err = stage(path, f.edited[path]); err != nil {
			return fmt.Errorf("%s cannot be written, so nothing was: %w", path, err)
		}
	}
	for i, path := range paths {
		if err := os.Rename(staged[path], path); err != nil {
			for _, done := range paths[:i] {
				err = cmp.Or(os.WriteFile(done, []byte(f.read[done]), 0), err)
			}
			return fmt.Errorf("%s cannot be replaced, so the edit was undone: %w", path, err)
		}
	}
	return nil
}

// stage writes a file's next text beside it, with its mode.
func stage(path, text string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if info.Mode()&0o200 == 0 {
		return "", os.ErrPermission
	}
	copied, err := os.CreateTemp(filepath.Dir(path), ".lvrender-*")
	if err != nil {
		return "", err
	}
	_, err = copied.WriteString(text)
	return copied.Name(), cmp.Or(err, copied.Chmod(info.Mode()), copied.Sync(), copied.Close())
}
