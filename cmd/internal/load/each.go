package load

import (
	"fmt"
	"io"
	"path/filepath"
	"sync"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Request is the input of a command.
type Request struct {
	// Paths is the input of one cluster, or with Each of one cluster apiece.
	Paths   []string
	Each    bool
	Options render.Options
	// Hardware is the values of --hardware.
	Hardware []string
	// Progress is a terminal on which to count a fleet's clusters, or nil.
	Progress io.Writer
}

// Cluster is one input of a request.
type Cluster struct {
	// Name is what reports call it, and Entry the name of its directory of output or of hardware. Both are "" outside a fleet.
	Name, Entry string
	Paths       []string
	// Options is the request's, with the cluster's own output directory.
	Options render.Options

	// earlier is the paths of the old side, in a pair.
	earlier  []string
	hardware []string
}

// Outcome is what a job gave for one cluster.
type Outcome[T any] struct {
	Cluster
	Value T
	Err   error
}

// Clusters returns those of the request, sorted by name.
func (r Request) Clusters() ([]Cluster, error) {
	switch {
	case !r.Each:
		return []Cluster{{Paths: r.Paths}}, nil
	case r.Options.OutputDir != "":
		return byEntry(r.Paths)
	}
	return byPath(r.Paths), nil
}

// Each does a job for every cluster of the request, or for the given ones if there are any. They run in parallel, whether or not
// others fail, and the outcomes keep their order. Outside a fleet, the job's error is the one that is returned.
func Each[T any](r Request, job func(Cluster) (T, error), clusters ...Cluster) (_ []Outcome[T], err error) {
	if clusters == nil {
		if clusters, err = r.Clusters(); err != nil {
			return nil, err
		}
	}
	if !r.Each {
		r.Progress = nil
	}
	var mutex sync.Mutex
	done := 0
	outcomes := krm.Each(clusters, func(c Cluster) Outcome[T] {
		if c.Options, c.hardware = r.Options, r.Hardware; r.Each {
			c.Options.Stdin = nil
		}
		if r.Each && c.Options.OutputDir != "" {
			c.Options.OutputDir = filepath.Join(c.Options.OutputDir, c.Entry)
		}
		value, err := job(c)
		if r.Progress != nil {
			mutex.Lock()
			defer mutex.Unlock()
			done++
			fmt.Fprintf(r.Progress, "\r\x1b[K%d/%d clusters: %s", done, len(clusters), finding.Printable(c.Name))
		}
		return Outcome[T]{c, value, err}
	})
	if r.Progress != nil {
		fmt.Fprint(r.Progress, "\r\x1b[K")
	}
	if !r.Each {
		return outcomes, outcomes[0].Err
	}
	return outcomes, nil
}
