package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"
)

// checkPlace refuses a directory in which the input would not work.
func checkPlace(dir string, hardware []string) error {
	// kustomize refuses a directory with two of these.
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if path := filepath.Join(dir, name); present(path) {
			return exists(path)
		}
	}
	for _, path := range hardware {
		given, err := os.Stat(path)
		for above, _ := filepath.Abs(dir); err == nil && given.IsDir(); above = filepath.Dir(above) {
			if info, err := os.Stat(above); err == nil && os.SameFile(info, given) {
				return fmt.Errorf("%s is inside the hardware directory %s, so its files would be read as hardware; keep the two side by side", dir, path)
			}
			if above == filepath.Dir(above) {
				break
			}
		}
	}
	return nil
}

func present(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func exists(path string) error {
	return fmt.Errorf("%s exists, and init overwrites nothing; move it away, or give another directory", path)
}

// create writes all of the files or none. One that is there already must have the same text.
func create(dir string, files []file) (err error) {
	var made []string
	defer func() {
		for _, path := range slices.Backward(made) {
			if err != nil {
				err = errors.Join(err, os.Remove(path))
			}
		}
	}()
	for _, f := range files {
		path := filepath.Join(dir, f.name)
		if err := makeDirs(filepath.Dir(path), &made); err != nil {
			return err
		}
		out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			if !has(path, f.text) {
				return exists(path)
			}
			continue
		} else if err != nil {
			return err
		}
		made = append(made, path)
		_, err = out.WriteString(f.text)
		if err := errors.Join(err, out.Close()); err != nil {
			return err
		}
	}
	return nil
}

func has(path, text string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(text)) {
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && string(data) == text
}

// makeDirs is os.MkdirAll that notes each directory that it makes.
func makeDirs(dir string, made *[]string) error {
	switch info, err := os.Stat(dir); {
	case err == nil && info.IsDir():
		return nil
	case err == nil:
		return fmt.Errorf("%s is a file; give init a directory", dir)
	case filepath.Dir(dir) == dir:
		return err
	}
	if err := makeDirs(filepath.Dir(dir), made); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	*made = append(*made, dir)
	return nil
}
