package churn

import (
	"slices"

	"github.com/lvrender/lvrender/schemas/krm"
)

// maxWaiting is how many updates can wait for a change of data to explain them.
const maxWaiting = 64

// ledger pairs the changes of a workload's hashes with changes to the data that
// it consumes. Either may come first: a dump has its own order, and two watches
// race. One change of data explains one change of each hash.
type ledger struct {
	// sources holds, for each ConfigMap and Secret, how many of its changes have been entered.
	sources map[krm.ID]int
	// earlier counts the changes before the workload was first seen, and later the rest.
	earlier, later int
	spent          map[string]spending
	// waiting holds, for each hash-only update, the hashes that nothing has explained yet.
	waiting [][]string
}

// spending is how much of a ledger's two counts one hash has used.
type spending struct{ earlier, later int }

// watch sets the sources. changed returns how often the data of one has changed.
func (l *ledger) watch(sources []krm.ID, changed func(krm.ID) int) {
	first := l.sources == nil
	l.sources = make(map[krm.ID]int, len(sources))
	for _, id := range sources {
		l.sources[id] = changed(id)
	}
	if first {
		for _, n := range l.sources {
			l.earlier += n
		}
	}
}

// settle enters the sources' new changes, and lets them explain the updates that wait.
func (l *ledger) settle(changed func(krm.ID) int) {
	for id, entered := range l.sources {
		l.sources[id] = changed(id)
		l.later += max(0, l.sources[id]-entered) // A source that was forgotten starts again at 0.
	}
	for i, hashes := range slices.Backward(l.waiting) {
		l.waiting[i] = slices.DeleteFunc(hashes, func(hash string) bool {
			used := l.spent[hash]
			used.later++
			return used.later <= l.later && l.spend(hash, used)
		})
	}
	l.waiting = slices.DeleteFunc(l.waiting, func(hashes []string) bool { return len(hashes) == 0 })
}

// explains reports whether the data has changed since the hash last did. The
// hash then covers all those changes. Earlier ones count singly, since they
// may be a recording of their own that was read first.
func (l *ledger) explains(hash string) bool {
	switch used := l.spent[hash]; {
	case used.later < l.later:
		return l.spend(hash, spending{used.earlier, l.later})
	case used.earlier < l.earlier:
		return l.spend(hash, spending{used.earlier + 1, used.later})
	default:
		return false
	}
}

// spend reports false when there is no room for another hash.
func (l *ledger) spend(hash string, used spending) bool {
	if _, known := l.spent[hash]; !known && len(l.spent) == maxNamed {
		return false
	}
	if l.spent == nil {
		l.spent = map[string]spending{}
	}
	l.spent[hash] = used
	return true
}

// wait takes the unexplained hashes of an update, and returns those that can wait no longer.
func (l *ledger) wait(hashes []string) (overdue []string) {
	if len(l.sources) == 0 || len(hashes) == 0 {
		return hashes
	}
	if len(l.waiting) == maxWaiting {
		overdue = l.waiting[0]
		l.waiting = slices.Delete(l.waiting, 0, 1)
	}
	l.waiting = append(l.waiting, slices.Clone(hashes[:min(len(hashes), maxNamed)]))
	return overdue
}

// entries counts the names that the ledger holds.
func (l *ledger) entries() int {
	n := len(l.sources) + len(l.spent)
	for _, hashes := range l.waiting {
		n += len(hashes)
	}
	return n
}
