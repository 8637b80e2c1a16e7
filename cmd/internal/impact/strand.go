package impact

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/placement"
)

// loss is why and where some of a request's PVs are left behind.
type loss struct {
	// happened follows the name of the resource.
	happened, nodes string
	sure            bool
	advice
	cause cause
}

// strands finds each slot, on each node, that its owner no longer serves. A
// resource that was retired before has been reported then.
func (c *comparison) strands() []Consequence {
	found := append(c.unsafePolicy(), c.lateRetirements()...)
	arrivals := c.arrivals()
	for _, r := range c.before.requests {
		if r.nodes.Empty() {
			continue
		}
		var byLoss groups[loss]
		known := map[[2]*bucket][]loss{}
		for _, device := range r.paths {
			key := [2]*bucket{c.after.byPV.of[r.slot(device)], arrivals.byPath.of[device]}
			switch _, ok := known[key]; {
			case ok:
			case c.delivery.stays[r.Owner]:
				known[key] = []loss{c.staying(r, c.successor(r, key[1], arrivals))}
			case key[0] != nil:
				known[key] = c.narrowed(r, key[0])
			default:
				known[key] = []loss{c.dropped(r, c.successor(r, key[1], arrivals), arrivals)}
			}
			for _, l := range known[key] {
				byLoss.add(l, device)
			}
		}
		for _, l := range byLoss.keys {
			found = append(found, c.lossOf(l, r, byLoss.paths[l]))
		}
	}
	return found
}

func (c *comparison) lossOf(l loss, r *request, paths []string) Consequence {
	found := Consequence{Certain: l.sure, Class: r.Class, Nodes: l.nodes}
	what := "its PVs"
	if r.Filter == nil {
		found.Devices, what = paths, "the PVs of "+few(paths)
	}
	found.Message = fmt.Sprintf("%s %s. That %s %s in class %s on %s.", r.Owner, l.happened, either(l.sure, "strands", "may strand"), what, r.Class, l.nodes)
	c.bases[found.Message] = basis{l.cause, fmt.Sprintf("%s %s.", r.Owner, l.happened)}
	return l.on(r.Owner, found)
}

// narrowed compares a slot that is on both sides.
func (c *comparison) narrowed(r *request, l *bucket) []loss {
	next := l.last
	key := classOf(r.Request)
	if c.before.hasClass(key) && !c.after.hasClass(key) {
		return []loss{{"loses its class from the diskmaker's ConfigMap", r.where(), true, renderAgain, byAnything}}
	}
	var losses []loss
	for _, g := range c.beyond(r, l) {
		switch {
		case next.Diskmaker.Nodes.Empty():
			losses = append(losses, loss{"is left with no diskmaker", g.String(), true, renderAgain, byAnything})
		case g.taints != "":
			losses = append(losses, loss{"is served by a diskmaker that tolerates fewer taints", g.String(), false, restorePods, byTaints})
		case next.Selector.Nodes.Covers(g.nodes):
			losses = append(losses, loss{"is served by a diskmaker that runs on fewer nodes", g.String(), g.sure, restorePods, byLabels})
		case g.sure:
			losses = append(losses, loss{"no longer selects some nodes", g.String(), true, retireNodes, byLabels})
		default:
			losses = append(losses, loss{"has another nodeSelector", g.String(), false, checkNodes, byLabels})
		}
	}
	if r.Filter != nil {
		if names := r.Filter.Beyond(next.Filter); len(names) > 0 {
			l := loss{"is narrower in " + strings.Join(names, ", "), r.where(), false, checkDisks, byFilter}
			if r.Filter.GainsOnlyDefaults(next.Filter) {
				l.happened, l.cause = "gains the default setExclusions", byDefaults
			}
			losses = append(losses, l)
		}
	}
	return losses
}

func (s *state) hasClass(key survey.Class) bool {
	_, ok := s.Classes[key]
	return ok
}

// dropped explains a slot that is gone. next is the request that takes its place, or nil.
func (c *comparison) dropped(r, next *request, arrivals *arrivals) loss {
	// A set that may take no disk can still have PVs from before it was capped.
	l := loss{nodes: r.where(), sure: !r.idle()}
	key, gone := classOf(r.Request), !c.after.Live[r.Owner]
	switch {
	// Rendered output shows a retired resource only by a class that nothing uses.
	case gone && c.after.hasClass(key) && (c.after.retired[r.Owner] || !c.after.used[key] && next == nil):
		l.happened, l.advice = "is retired", retireNext
	case next == nil && gone:
		l.happened, l.advice = "is removed", retireFirst
	case next == nil && !c.after.hasClass(key):
		l.happened, l.advice = "drops a class", keepClass
	case next == nil && arrivals.respelled(r):
		l.happened, l.sure, l.advice = "lists other paths, which is harmless if they name the same disks", false, checkPaths
	case next == nil:
		l.happened, l.advice = "lists fewer devices", retireDisks
	case next.Owner == r.Owner && arrivals.entries[r.slot("")]:
		l.happened, l.advice = "moves devices to its class "+next.Class, restoreOwner
	case next.Owner == r.Owner:
		l.happened, l.advice = "changes its class to "+next.Class, restoreClass
	case next.Owner.Namespace != r.Owner.Namespace:
		l.happened, l.advice = fmt.Sprintf("moves from namespace %s to %s", r.Owner.Namespace, next.Owner.Namespace), restoreName
	case gone && !c.before.Live[next.Owner]:
		l.happened, l.advice = "becomes "+next.Owner.String(), restoreName
	default:
		l.happened, l.advice = "hands devices to "+next.Owner.String(), restoreOwner
		if gone {
			l.revert = linksLost
		}
	}
	return l
}

// arrivals is the slots that are new, among which those that are gone may have a successor.
type arrivals struct {
	byPath index[string]
	// byName and byClass have the requests of new resources, and the sets with a new class.
	byName, byClass index[string]
	// directories has, for a volume's class, those of its new paths.
	directories map[slot][]string
	// entries has each resource's classes, new or not.
	entries map[slot]bool
}

func (c *comparison) arrivals() *arrivals {
	a := &arrivals{directories: map[slot][]string{}, entries: map[slot]bool{}}
	for _, r := range c.after.requests {
		a.entries[r.slot("")] = true
		for _, device := range r.paths {
			if r.Filter == nil && c.before.byPV.of[r.slot(device)] == nil {
				a.byPath.add(device, r)
				a.directories[r.slot("")] = append(a.directories[r.slot("")], path.Dir(device))
			}
		}
		if !c.before.Live[r.Owner] || r.Filter != nil && c.before.byPV.of[r.slot("")] == nil {
			a.byName.add(r.Owner.Name, r)
			a.byClass.add(r.Class, r)
		}
	}
	return a
}

// respelled reports whether the volume gains a kind of path that it did not have, as when /dev/sdb becomes a by-id path.
func (a *arrivals) respelled(r *request) bool {
	had := map[string]int{}
	for _, device := range r.paths {
		had[path.Dir(device)]++
	}
	return slices.ContainsFunc(a.directories[r.slot("")], func(dir string) bool { return had[dir] < len(r.paths) })
}

// successor guesses who takes over from r. The guess only picks the wording and the advice.
func (c *comparison) successor(r *request, samePath *bucket, a *arrivals) *request {
	best := func(l *bucket, fits func(*request) bool) (found *request) {
		others, _ := c.candidates(r, l)
		most := placement.Disjoint
		for _, other := range others {
			if overlap := r.nodes.Overlap(other.nodes); overlap > most && fits(other) {
				found, most = other, overlap
			}
		}
		return found
	}
	byPath := best(samePath, func(*request) bool { return true })
	if r.Filter == nil && c.after.objects[r.Owner] != nil {
		return byPath
	}
	// Two volumes with other paths and names are not one; where a set is involved, the class is all there is to go by.
	return cmp.Or(byPath, best(a.byName.of[r.Owner.Name], func(*request) bool { return true }),
		best(a.byClass.of[r.Class], func(other *request) bool { return r.Filter != nil || other.Filter != nil }))
}
