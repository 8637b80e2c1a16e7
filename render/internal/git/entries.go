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

// Index returns what the index holds and the work tree need not: the entries that a
// sparse checkout leaves out, and the submodules that it does not leave out.
func (r *Repository) Index() (skipped, submodules []Entry, err error) {
	lines, err := r.run("ls-files", "-t", "--stage", "-z")
	for line := range strings.SplitSeq(lines, "\x00") {
		about, path, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 4 {
			if entry := (Entry{path, fields[2], fields[1]}); fields[0] == "S" {
				skipped = append(skipped, entry)
			} else if entry.IsSubmodule() {
				submodules = append(submodules, entry)
			}
		}
	}
	return skipped, submodules, err
}
