package krm

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// Parallel calls work on every item, using all cores. The results keep the
// items' order and the error is that of the first item to have one, so the
// schedule never shows.
func Parallel[In, Out any](items []In, work func(In) (Out, error)) ([]Out, error) {
	results := make([]Out, len(items))
	failures := make([]error, len(items))
	var next atomic.Int64
	drain := func() {
		for i := int(next.Add(1)) - 1; i < len(items); i = int(next.Add(1)) - 1 {
			results[i], failures[i] = work(items[i])
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) - 1 {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
	if err := cmp.Or(failures...); err != nil {
		return nil, err
	}
	return results, nil
}

// Each is Parallel for work that cannot fail.
func Each[In, Out any](items []In, work func(In) Out) []Out {
	results, _ := Parallel(items, func(item In) (Out, error) { return work(item), nil })
	return results
}
