package impact

import (
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/device"
)

// wipes finds each device and node that force wipe did not reach before, under any owner or class, and then the deleted claims.
func (c *comparison) wipes() []Consequence {
	var found []Consequence
	for _, r := range c.after.requests {
		if !r.ForceWipe {
			continue
		}
		for _, g := range c.gains(r, &c.before.wiping) {
			found = append(found, checkWipe.on(r.Owner, g.of(r)))
		}
	}
	return slices.Concat(found, c.doubtedWipes(), c.erasures(false), c.sweeps())
}

// claims finds the disks that nothing took before. One that only changes hands is held by its old PV.
func (c *comparison) claims() []Consequence {
	var found []Consequence
	for _, r := range c.after.requests {
		if r.Filter != nil {
			found = append(found, c.setClaims(r)...)
			continue
		}
		for _, g := range c.gains(r, &c.before.byPath) {
			found = append(found, checkDevices.on(r.Owner, g.of(r)))
		}
	}
	return append(found, c.doubtedClaims()...)
}

// gain is devices on nodes that a volume did not reach.
type gain struct {
	nodes, because string
	sure           bool
	cause          cause
}

type gained struct {
	gain
	paths []string
}

func (g gained) of(r *request) Consequence {
	return Consequence{Certain: g.sure, Class: r.Class, Devices: g.paths, Nodes: g.nodes, request: r, cause: g.cause, detail: g.because}
}

// gains compares each of a volume's paths with the earlier requests of that path.
func (c *comparison) gains(r *request, earlier *index[string]) []gained {
	if r.idle() {
		return nil
	}
	type step struct {
		gap *gap
		own *bucket
	}
	described := map[step]gain{}
	var byGain groups[gain]
	for _, path := range r.paths {
		own := c.before.byPV.of[r.slot(path)]
		if own != nil && earlier == &c.before.wiping && !own.last.ForceWipe {
			own = nil
		}
		// Most volumes do not change, and need not be compared with all others of the path.
		if own != nil && own.earlier == nil && len(c.beyond(r, own)) == 0 {
			continue
		}
		for _, g := range c.beyond(r, earlier.of[path]) {
			if _, known := described[step{g, own}]; !known {
				described[step{g, own}] = gain{g.String(), because(g, own), g.sure, g.cause()}
			}
			byGain.add(described[step{g, own}], path)
		}
	}
	var all []gained
	for _, g := range byGain.keys {
		all = append(all, gained{g, byGain.paths[g]})
	}
	return all
}

// because explains a gain that no edit of the resource itself shows.
func because(g *gap, own *bucket) string {
	switch {
	case g.taints != "":
		return ", since the diskmaker now tolerates that for all volumes"
	case own != nil && own.last.Selector.Nodes.Covers(g.nodes):
		return ", since the diskmaker now runs there"
	}
	return ""
}

func (c *comparison) setClaims(r *request) []Consequence {
	if r.idle() {
		return nil
	}
	own := c.before.byPV.of[r.slot("")]
	var widened []string
	if own != nil {
		if widened = r.Filter.Beyond(own.last.Filter); len(widened) == 0 && len(c.beyond(r, own)) == 0 {
			return nil
		}
	}
	// maxDeviceCount counts a class's disks, so only sets of one class stand in for each other.
	others, whole := c.candidates(r, c.before.sets.of[r.Class])
	others = slices.DeleteFunc(others, func(other *request) bool { return len(r.Filter.Beyond(other.Filter)) > 0 })
	check := checkFilters
	if slices.ContainsFunc(r.Filter.Types(), device.LooksBlank) {
		check = checkMapped
	}
	var found []Consequence
	for _, g := range c.subtract(r, others, whole) {
		why := because(g, own)
		if len(widened) > 0 {
			why = ", since it is wider in " + strings.Join(widened, ", ")
		}
		if slices.Contains(widened, "deviceNameFilter") && r.Diskmaker.Settings.IgnoresExclusions() {
			why += " (this release ignores deviceExclusionSpec)"
		}
		more := gained{gain: gain{nodes: g.String(), because: why, cause: g.cause()}}
		found = append(found, check.on(r.Owner, more.of(r)))
	}
	return found
}
