package input

import (
	"io/fs"
	"path/filepath"
)

// path reads one path. named is false for those that were found in a directory.
func (r *reader) path(path string, named bool) {
	mode, err := r.files.Stat(path)
	if !named && (err != nil || !mode.IsDir()) && !HasManifestExtension(path) {
		if err != nil && MayBeDirectory(path) {
			r.leadsNowhere(path, Cause(err))
		}
		return
	}
	if err != nil {
		r.unreadable(path, err)
		return
	}
	if !named && !mode.IsDir() && !mode.IsRegular() {
		return // Opening a FIFO would wait for ever.
	}
	if !mode.IsDir() && IsKustomization(path) {
		r.path(filepath.Dir(path), named)
		return
	}
	resolved := r.files.Real(path)
	if r.seen[resolved] || !named && mode.IsDir() && IsOutput(r.files, path) {
		return
	}
	r.seen[resolved] = true
	switch {
	case (named || !mode.IsDir()) && r.inOutput(path, resolved):
	case mode.IsDir():
		r.directory(path)
	default:
		r.file(path)
	}
}

// leadsNowhere warns of a name in a directory that may stand for any number of manifests.
func (r *reader) leadsNowhere(path string, err error) {
	if mode, _ := r.files.Lstat(path); mode == fs.ModeSymlink {
		r.fail("absent-input", path, "is a link that cannot be followed ("+err.Error()+"), so nothing behind it was read", "restore its target, or remove the link")
	} else {
		r.fail("absent-input", path, "cannot be examined ("+err.Error()+"), so nothing in it was read", "check the permissions of its directory")
	}
}

// inOutput refuses a path in the output directory.
func (r *reader) inOutput(path, resolved string) bool {
	inside := r.outputDir != "" && Within(r.outputDir, resolved)
	if inside {
		r.fail("output-as-input", path, "is both input and part of the output directory", "give -o a directory of its own")
	}
	return inside
}

func (r *reader) directory(dir string) {
	if name := r.kustomizationFile(dir); name != "" {
		r.kustomization(name)
		return
	}
	names, err := r.files.ReadDir(dir)
	if err != nil {
		r.unreadable(dir, err)
	}
	for _, gap := range r.files.Gaps(dir, names) {
		r.fail("absent-input", gap.Path, gap.Message, gap.Remedy)
	}
	for _, name := range names {
		if !IsHidden(name) {
			r.path(filepath.Join(dir, name), false)
		}
	}
}

func (r *reader) file(path string) {
	if data, ok := r.load(path, path); ok {
		r.pending = append(r.pending, file{path, data})
	}
}

// load reads a file, which findings call name.
func (r *reader) load(path, name string) ([]byte, bool) {
	source, err := r.files.Open(path)
	if err != nil {
		r.unreadable(name, err)
		return nil, false
	}
	defer source.Close()
	return r.take(name, source)
}

// loadForBuild is load for a file that a kustomization names.
func (r *reader) loadForBuild(path, name string) ([]byte, bool) {
	resolved := r.files.Real(path)
	if r.built[resolved] = true; r.inOutput(name, resolved) {
		return nil, false
	}
	return r.load(path, name)
}
