// Package fleet runs one job on many clusters.
package fleet

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/render/internal/filename"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Cluster is one path that is an input of its own.
type Cluster struct {
	Name, Path string
}

// Clusters names each path by its last element, without a file's extension, and
// sorts them by name. Two paths cannot share a name, since it names their output.
func Clusters(paths []string) ([]Cluster, error) {
	var clusters []Cluster
	for _, path := range paths {
		if path == "-" {
			return nil, errors.New("--each cannot read stdin; give a file or directory per cluster")
		}
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		name := filepath.Base(absolute)
		if info, err := os.Stat(path); (err != nil || !info.IsDir()) && filename.HasManifestExtension(name) {
			name = strings.TrimSuffix(name, filepath.Ext(name))
			if name == "kustomization" {
				name = filepath.Base(filepath.Dir(absolute))
			}
		}
		if strings.Trim(name, "./") == "" {
			return nil, fmt.Errorf("%s gives its cluster no name; rename it", path)
		}
		clusters = append(clusters, Cluster{name, filepath.Clean(path)})
	}
	// Case is folded, as it is in the file names of macOS.
	slices.SortFunc(clusters, func(a, b Cluster) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.Path, b.Path))
	})
	clusters = slices.Compact(clusters)
	for i := 1; i < len(clusters); i++ {
		if a, b := clusters[i-1], clusters[i]; strings.EqualFold(a.Name, b.Name) {
			return nil, fmt.Errorf("%s and %s are both the cluster %q; give each a path whose last element is its own", a.Path, b.Path, b.Name)
		}
	}
	return clusters, nil
}

// Named is Clusters for a job that names no output after a cluster. Where names would clash, the paths are the names.
func Named(paths []string) []Cluster {
	clusters, err := Clusters(paths)
	if err == nil {
		return clusters
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		clusters = append(clusters, Cluster{Name: path, Path: path})
	}
	return clusters
}

// Outcome is what the job gave for one cluster.
type Outcome[T any] struct {
	Cluster
	Value T
	Err   error
}

// Run does the job for every cluster in parallel, whether or not others fail.
// The outcomes keep the clusters' order. A counter is kept on progress, which
// is a terminal or nil.
func Run[T any](clusters []Cluster, progress io.Writer, job func(Cluster) (T, error)) []Outcome[T] {
	var mutex sync.Mutex
	done := 0
	outcomes, _ := krm.Parallel(clusters, func(cluster Cluster) (Outcome[T], error) {
		value, err := job(cluster)
		if progress != nil {
			mutex.Lock()
			defer mutex.Unlock()
			done++
			fmt.Fprintf(progress, "\r\x1b[K%d/%d clusters: %s", done, len(clusters), finding.Printable(cluster.Name))
		}
		return Outcome[T]{cluster, value, err}, nil
	})
	if progress != nil {
		fmt.Fprint(progress, "\r\x1b[K")
	}
	return outcomes
}
