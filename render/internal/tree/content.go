package tree

import (
	"os"
	"path/filepath"

	"github.com/lvrender/lvrender/render/internal/git"
)

// content returns a file's text or a link's target. Most are as the work tree has them, and Git is then not asked.
func (c *catalog) content(entry git.Entry) ([]byte, error) {
	if data, same := c.onDisk(entry); same {
		return data, nil
	}
	return c.repository.Content(entry)
}

func (c *catalog) onDisk(entry git.Entry) (data []byte, same bool) {
	// Anything larger is past the limits of an input, and not worth holding twice.
	const largest = 64 << 20
	path := filepath.Join(c.repository.Root, entry.Path)
	if entry.IsLink() {
		target, err := os.Readlink(path)
		return []byte(target), err == nil && entry.Holds([]byte(target))
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil, false
	}
	data, err := os.ReadFile(path)
	return data, err == nil && entry.Holds(data)
}
