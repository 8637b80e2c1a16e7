package churn

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/lvrender/lvrender/schemas/krm"
)

// ledger sets the changes of a workload's hashes against the changes to the data that it
// consumes. Either may come first: a dump has its own order, and two watches race.
type ledger struct {
	// sources is the ConfigMaps and Secrets, and counted how many of their changes have been entered.
	sources sets.Set[krm.ID]
	counted int
	// earlier counts the changes of data before the workload was first seen, and later the rest.
	earlier, later int
	balances       map[string]*balance
	// suspects counts the hash-only updates that no data explained when they came.
	suspects int
}

// balance is how much of a ledger's two counts one hash has used, and how many of its changes wait for data to explain them.
type balance struct{ earlier, later, owed int }

// watch sets the sources, whose data has changed so many times.
func (l *ledger) watch(sources sets.Set[krm.ID], changes int) {
	if l.balances == nil {
		l.balances, l.earlier = map[string]*balance{}, changes
	}
	l.sources, l.counted = sources, changes
}

// settle enters the sources' new changes, and lets them explain the hashes that wait.
func (l *ledger) settle(changes int) {
	// A source that was forgotten starts again at 0.
	l.later, l.counted = l.later+max(0, changes-l.counted), changes
	for _, b := range l.balances {
		paid := min(b.owed, l.later-b.later)
		b.owed, b.later = b.owed-paid, b.later+paid
	}
}

// spend books the hashes that an update changed. A hash covers all changes of data since it last moved, also if it comes
// with a real change. Earlier ones count singly, since they may be a recording of their own that was read first.
func (l *ledger) spend(hashes []string, alone bool) {
	suspect := 0
	for _, hash := range hashes {
		b := cmp.Or(l.balances[hash], &balance{})
		if len(l.balances) < maxFields {
			l.balances[hash] = b
		}
		switch {
		case b.later < l.later:
			b.later = l.later
		case b.earlier < l.earlier:
			b.earlier++
		case alone:
			b.owed, suspect = b.owed+1, 1
		}
	}
	l.suspects += suspect
}

// unexplained returns the cause that the hashes are if no more data changes. It has no updates if they are none.
func (l *ledger) unexplained() Cause {
	cause := Cause{Name: HashOnly, Remedy: explanations[HashOnly].remedy}
	for _, hash := range slices.Sorted(maps.Keys(l.balances)) {
		if b := l.balances[hash]; b.owed > 0 {
			cause.Updates, cause.Fields = min(cause.Updates+b.owed, l.suspects), mention(cause.Fields, hash)
		}
	}
	return cause
}
