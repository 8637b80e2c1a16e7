// Package hardware reads what users have saved about their nodes and disks:
// dumps of Kubernetes objects, the JSON of lsblk, and listings of /dev/disk.
//
// A fact is set only when a source tells it, so leaving a source out can make an
// outcome uncertain but cannot change it. Where sources contradict each other,
// the facts in doubt become unknown, and Hardware.Notes says so.
package hardware

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Read reads one cluster's hardware from files, and from directories with all below them.
// Each file is held to the input limits by itself. The error is a finding.List.
func Read(paths []string) (*Hardware, error) { return ReadCluster(input.Disk{}, paths, "") }

// ReadCluster reads one cluster of a fleet. Each directory has an entry per cluster: a
// directory of that name, or a file of that name and an extension. Of a cluster without
// an entry nothing is known, so the result has no nodes and a note that says so.
// Outside a fleet the cluster is "", and this is Read. With no paths the result is nil. Several files may be opened at once.
func ReadCluster(from input.Files, dirs []string, cluster string) (_ *Hardware, err error) {
	if len(dirs) == 0 {
		return nil, nil
	}
	w, paths := walker{from: from, seen: map[string]bool{}}, dirs
	if cluster != "" {
		if paths, err = Entries(from, dirs, cluster); err != nil {
			return nil, err
		} else if paths == nil {
			w.notes.add("%s has no entry for the cluster %s, so its hardware is unknown.", strings.Join(dirs, " or "), cluster)
		}
	}
	// The order of the flags must not decide anything.
	for _, path := range slices.Sorted(slices.Values(paths)) {
		if !w.walk(path, true) {
			w.fail(path, "holds no .json, .yaml or .txt file", collect)
		}
	}
	slices.Sort(w.files)
	files := krm.Each(w.files, func(path string) *contents { return readFile(from, path) })
	return assemble(append(files, &w.contents))
}

// collect is the remedy for a path that gives no hardware.
const collect = `save "kubectl localvolume hardware" as cluster.yaml, a node's "lsblk -J -O -b" as NODE.json, or its "ls -l /dev/disk/by-id /dev/disk/by-path" as NODE.txt`

// walker finds the files to read.
type walker struct {
	contents
	from  input.Files
	files []string
	// seen holds real paths, so that nothing is read twice or in a circle.
	seen map[string]bool
}

// walk reports whether it found a file or a fault. named is false for a path that was found in a directory.
func (w *walker) walk(path string, named bool) (found bool) {
	mode, err := w.from.Stat(path)
	switch {
	case !named && (err != nil || !mode.IsDir()) && !hasExtension(path):
		if !strings.EqualFold(filepath.Ext(path), ".md") {
			w.notes.add("%s was not read, since its name does not end in .json, .yaml or .txt.", path)
		}
		return false
	case err != nil:
		w.fail(path, input.Cause(err).Error(), "check the path and its permissions")
		return true
	case !named && !mode.IsDir() && !mode.IsRegular():
		w.fail(path, "is not a regular file", "move it out of the directory")
		return true
	}
	key := w.from.Real(path)
	// A file's name is its node's, so two links to one file are two nodes that are built alike.
	if !mode.IsDir() {
		key += "\x00" + nodeOfFile(path)
	}
	if w.seen[key] {
		return true
	}
	if w.seen[key] = true; !mode.IsDir() {
		w.files = append(w.files, path)
		return true
	}
	names, err := w.from.ReadDir(path)
	if err != nil {
		w.fail(path, input.Cause(err).Error(), "check the path and its permissions")
		return true
	}
	for _, name := range names {
		if !strings.HasPrefix(name, ".") && w.walk(filepath.Join(path, name), false) {
			found = true
		}
	}
	return found
}

func hasExtension(path string) bool {
	return input.HasManifestExtension(path) || strings.EqualFold(filepath.Ext(path), ".txt")
}

func stem(path string) string {
	if !hasExtension(path) {
		return filepath.Base(path)
	}
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// nodeOfFile returns the node that a file is named after. A file that is named
// after its command, as worker-0/lsblk.json is, takes its directory's name.
func nodeOfFile(path string) string {
	name := strings.ToLower(stem(path))
	if absolute, err := filepath.Abs(path); err == nil && slices.Contains([]string{"lsblk", "ls", "links", "by-id", "by-path"}, name) {
		return strings.ToLower(filepath.Base(filepath.Dir(absolute)))
	}
	return name
}
