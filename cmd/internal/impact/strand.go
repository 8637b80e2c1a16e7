package impact

import (
	"path"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/survey"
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
	gained := c.newDirectories()
	for _, r := range c.before.requests {
		if r.nodes.Empty() {
			continue
		}
		var byLoss groups[loss]
		known := map[*bucket][]loss{}
		for _, device := range r.paths {
			next := c.after.byPV.of[r.slot(device)]
			switch _, ok := known[next]; {
			case ok:
			case c.delivery.stays[r.Owner]:
				known[next] = []loss{c.staying(r)}
			case next != nil:
				known[next] = c.narrowed(r, next)
			default:
				known[next] = []loss{c.dropped(r, gained[r.slot("")])}
			}
			for _, l := range known[next] {
				byLoss.add(l, device)
			}
		}
		for _, l := range byLoss.keys {
			lost := Consequence{Certain: l.sure, Class: r.Class, Nodes: l.nodes, request: r, cause: l.cause, detail: l.happened}
			if r.Filter == nil {
				lost.Devices = byLoss.paths[l]
			}
			found = append(found, l.on(r.Owner, lost))
		}
	}
	return found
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

// dropped explains a slot that is gone. gained is the directories of the paths that its class gains.
func (c *comparison) dropped(r *request, gained []string) loss {
	// A set that may take no disk can still have PVs from before it was capped.
	l := loss{nodes: r.where(), sure: !r.idle()}
	key, gone := classOf(r.Request), !c.after.Live[r.Owner]
	switch {
	// Rendered output shows a retired resource only by a class that nothing uses.
	case gone && c.after.hasClass(key) && (c.after.retired[r.Owner] || !c.after.used[key]):
		l.happened, l.advice = "is retired", retireNext
	case gone:
		l.happened, l.advice = "is removed from namespace "+r.Owner.Namespace, retireFirst
	case !c.after.hasClass(key) || r.Filter != nil:
		l.happened, l.advice = "drops a class", keepClass
	case respelled(r, gained):
		l.happened, l.sure, l.advice = "lists other paths", false, checkPaths
	default:
		l.happened, l.advice = "lists fewer devices", retireDisks
	}
	return l
}

// newDirectories returns, for each class of a volume, the directories of its new paths.
func (c *comparison) newDirectories() map[slot][]string {
	directories := map[slot][]string{}
	for _, r := range c.after.requests {
		for _, device := range r.paths {
			if r.Filter == nil && c.before.byPV.of[r.slot(device)] == nil {
				directories[r.slot("")] = append(directories[r.slot("")], path.Dir(device))
			}
		}
	}
	return directories
}

// respelled reports whether the volume gains a kind of path that it did not have, as when /dev/sdb becomes a by-id path.
func respelled(r *request, gained []string) bool {
	had := map[string]int{}
	for _, device := range r.paths {
		had[path.Dir(device)]++
	}
	return slices.ContainsFunc(gained, func(dir string) bool { return had[dir] < len(r.paths) })
}
