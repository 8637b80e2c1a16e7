package impact

import (
	"path"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/survey"
)

// strands finds each slot, on each node, that its owner no longer serves. A
// resource that was retired before has been reported then.
func (c *comparison) strands() []Consequence {
	lost := follow(c.before.requests, c.after.byPV, nil, func(r *request, next, _ *bucket) []effect {
		switch {
		case r.nodes.Empty():
			return nil
		case c.delivery.stays[r.Owner]:
			return []effect{c.staying(r)}
		case next == nil:
			return []effect{c.dropped(r)}
		}
		return c.narrowed(r, next)
	})
	return slices.Concat(c.unsafePolicy(), c.lateRetirements(), lost, c.doubtedStrands())
}

// narrowed compares a slot that is on both sides.
func (c *comparison) narrowed(r *request, b *bucket) (losses []effect) {
	next, key := b.last, classOf(r.Request)
	if c.before.hasClass(key) && !c.after.hasClass(key) {
		return []effect{{"loses its class from the diskmaker's ConfigMap", r.where(), true, renderAgain, byAnything}}
	}
	for _, g := range c.beyond(r, b) {
		switch {
		case next.Diskmaker.Nodes.Empty():
			losses = append(losses, effect{"is left with no diskmaker", g.nodes, true, renderAgain, byAnything})
		case g.cause == byTaints:
			losses = append(losses, effect{"is served by a diskmaker that tolerates fewer taints", g.nodes, false, restorePods, byTaints})
		case next.Selector.Nodes.Covers(g.within):
			losses = append(losses, effect{"is served by a diskmaker that runs on fewer nodes", g.nodes, g.sure, restorePods, byLabels})
		case g.sure:
			losses = append(losses, effect{"no longer selects some nodes", g.nodes, true, retireNodes, byLabels})
		default:
			losses = append(losses, effect{"has another nodeSelector", g.nodes, false, checkNodes, byLabels})
		}
	}
	if r.Filter != nil {
		if names := r.Filter.Beyond(next.Filter); len(names) > 0 {
			l := effect{"is narrower in " + strings.Join(names, ", "), r.where(), false, checkMatched, byFilter}
			if r.Filter.GainsOnlyDefaults(next.Filter) {
				l.detail, l.cause = "gains the default setExclusions", byDefaults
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

// dropped explains a slot that is gone.
func (c *comparison) dropped(r *request) effect {
	// A set that may take no disk can still have PVs from before it was capped.
	l := effect{nodes: r.where(), sure: !r.idle()}
	key, gone := classOf(r.Request), !c.after.Live[r.Owner]
	switch {
	// Rendered output shows a retired resource only by a class that nothing uses.
	case gone && c.after.hasClass(key) && (c.after.retired[r.Owner] || !c.after.used[key]):
		l.detail, l.advice = "is retired", retireNext
	case gone:
		l.detail, l.advice = "is removed from namespace "+r.Owner.Namespace, retireFirst
	case !c.after.hasClass(key) || r.Filter != nil:
		l.detail, l.advice = "drops a class", keepClass
	case c.respelled(r):
		l.detail, l.sure, l.advice = "lists other paths", false, checkKept
	default:
		l.detail, l.advice = "lists fewer devices", retireDisks
	}
	return l
}

// respelled reports whether the volume gains a kind of path that it did not have, as when /dev/sdb becomes a by-id path.
func (c *comparison) respelled(r *request) bool {
	had := map[string]bool{}
	for _, device := range r.paths {
		had[path.Dir(device)] = true
	}
	next := c.after.byPV[r.slot("")]
	return next != nil && slices.ContainsFunc(next.last.paths, func(device string) bool {
		return c.before.byPV[r.slot(device)] == nil && (len(had) > 1 || !had[path.Dir(device)])
	})
}
