// Package fleet runs one job on many clusters.
package fleet

import (
	"fmt"
	"io"
	"sync"

	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/schemas/finding"
)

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
