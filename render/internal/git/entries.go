package git

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// Entry is a file, a symbolic link or a submodule. Git records no directories.
type Entry struct {
	// Path is from the top of the repository, and ID that of the content, or of a submodule's commit.
	Path, ID string
	mode     string
}

// IsLink reports whether the entry is a symbolic link, whose content is its target.
func (e Entry) IsLink() bool { return e.mode == "120000" }

// IsSubmodule reports whether the entry is a commit of another repository.
func (e Entry) IsSubmodule() bool { return e.mode == "160000" }

// Holds reports whether data is the entry's content, without reading or fetching that.
func (e Entry) Holds(data []byte) bool {
	sum := sha1.New()
	if len(e.ID) == 2*sha256.Size {
		sum = sha256.New()
	}
	fmt.Fprintf(sum, "blob %d\x00", len(data))
	sum.Write(data)
	return hex.EncodeToString(sum.Sum(nil)) == e.ID
}

// Entries lists a commit. It needs none of the files' content.
func (r *Repository) Entries(commit string) ([]Entry, error) {
	lines, err := r.run("ls-tree", "-r", "-z", "--full-tree", commit)
	var entries []Entry
	for line := range strings.SplitSeq(lines, "\x00") {
		about, path, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 3 {
			entries = append(entries, Entry{path, fields[2], fields[0]})
		}
	}
	return entries, err
}

// Index is what the next commit would hold.
type Index struct {
	// Skipped has the entries that a sparse checkout leaves out of the work tree, and Present the others.
	Skipped, Present []Entry
}

// Submodules returns those that a sparse checkout does not leave out.
func (i Index) Submodules() (submodules []Entry) {
	for _, entry := range i.Present {
		if entry.IsSubmodule() {
			submodules = append(submodules, entry)
		}
	}
	return submodules
}

// Index lists the index.
func (r *Repository) Index() (index Index, err error) {
	lines, err := r.run("ls-files", "-t", "--stage", "-z")
	for line := range strings.SplitSeq(lines, "\x00") {
		about, path, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 4 {
			if entry := (Entry{path, fields[2], fields[1]}); fields[0] == "S" {
				index.Skipped = append(index.Skipped, entry)
			} else {
				index.Present = append(index.Present, entry)
			}
		}
	}
	return index, err
}
