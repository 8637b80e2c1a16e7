package hardware

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Entries returns the files and directories that a fleet's directories have for one cluster.
func Entries(from input.Files, dirs []string, cluster string) (paths []string, _ error) {
	err := eachEntry(from, dirs, func(dir, name string) {
		// Case is folded, as it is in the names of clusters.
		if path := filepath.Join(dir, name); strings.EqualFold(name, cluster) || strings.EqualFold(stem(name), cluster) && !input.IsDir(from, path) {
			paths = append(paths, path)
		}
	})
	return paths, err
}

// Clusters returns, sorted, the names of the clusters that have [Entries].
func Clusters(from input.Files, dirs []string) (names []string, _ error) {
	err := eachEntry(from, dirs, func(dir, name string) {
		switch mode, err := from.Stat(filepath.Join(dir, name)); {
		case strings.HasPrefix(name, "."):
		case err == nil && mode.IsDir():
			names = append(names, name)
		// A link that leads nowhere counts, so that reading it reports the fault.
		case hasExtension(name) || err != nil:
			names = append(names, stem(name))
		}
	})
	slices.SortStableFunc(names, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return slices.CompactFunc(names, strings.EqualFold), err
}

func eachEntry(from input.Files, dirs []string, visit func(dir, name string)) error {
	for _, dir := range dirs {
		names, err := from.ReadDir(dir)
		if err != nil {
			return finding.List{finding.New("unreadable", finding.Place{File: dir}, input.Cause(err).Error(),
				"with --each, give --hardware a directory that has a file or a directory for each cluster")}
		}
		for _, name := range names {
			visit(dir, name)
		}
	}
	return nil
}
