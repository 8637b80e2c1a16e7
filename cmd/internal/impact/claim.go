package impact

import (
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/device"
)

// wipes finds each device and node that force wipe did not reach before, under any owner or class, and then the deleted claims.
func (c *comparison) wipes() []Consequence {
	forced := follow(c.after.requests, c.before.byPV, c.before.wiping, func(r *request, own, all *bucket) []effect {
		if !r.ForceWipe {
			return nil
		}
		if own != nil && !own.last.ForceWipe {
			own = nil
		}
		return c.gains(r, own, all, checkWipe)
	})
	return slices.Concat(forced, c.doubtedWipes(), c.erasures(false), c.sweeps())
}

// claims finds the disks that nothing took before. One that only changes hands is held by its old PV.
func (c *comparison) claims() []Consequence {
	taken := follow(c.after.requests, c.before.byPV, c.before.byPath, func(r *request, own, all *bucket) []effect {
		if r.Filter != nil {
			return c.setGains(r, own)
		}
		return c.gains(r, own, all, checkDevices)
	})
	return append(taken, c.doubtedClaims()...)
}

// gains compares a volume's path with all the earlier requests of that path, and with its own among those.
func (c *comparison) gains(r *request, own, all *bucket, check advice) (effects []effect) {
	// Most volumes do not change, and need not be compared with all others of the path.
	if r.idle() || own != nil && own.earlier == nil && len(c.beyond(r, own)) == 0 {
		return nil
	}
	for _, g := range c.beyond(r, all) {
		effects = append(effects, effect{because(g, own), g.nodes, g.sure, check, g.cause})
	}
	return effects
}

// because explains a gain that no edit of the resource itself shows.
func because(g gap, own *bucket) string {
	switch {
	case g.cause == byTaints:
		return ", since the diskmaker now tolerates that for all volumes"
	case own != nil && own.last.Selector.Nodes.Covers(g.within):
		return ", since the diskmaker now runs there"
	}
	return ""
}

func (c *comparison) setGains(r *request, own *bucket) (effects []effect) {
	if r.idle() {
		return nil
	}
	var widened []string
	if own != nil {
		if widened = r.Filter.Beyond(own.last.Filter); len(widened) == 0 && len(c.beyond(r, own)) == 0 {
			return nil
		}
	}
	// maxDeviceCount counts a class's disks, so only sets of one class stand in for each other.
	others, whole := c.candidates(r, c.before.sets[r.Class])
	others = slices.DeleteFunc(others, func(other *request) bool { return len(r.Filter.Beyond(other.Filter)) > 0 })
	check := checkFilters
	if slices.ContainsFunc(r.Filter.Types(), device.LooksBlank) {
		check = checkMapped
	}
	for _, g := range c.subtract(r, others, whole) {
		why := because(g, own)
		if len(widened) > 0 {
			why = ", since it is wider in " + strings.Join(widened, ", ")
		}
		if slices.Contains(widened, "deviceNameFilter") && r.Diskmaker.Settings.IgnoresExclusions() {
			why += " (this release ignores deviceExclusionSpec)"
		}
		effects = append(effects, effect{why, g.nodes, false, check, g.cause})
	}
	return effects
}
