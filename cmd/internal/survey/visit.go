package survey

import (
	"fmt"
	"slices"

	"github.com/lvrender/lvrender/schemas/device"
)

// askCluster ends the reason for a doubt that only the cluster's own objects can remove.
const askCluster = "; the output of kubectl localvolume hardware would settle it"

// visit notes which disks a request lists or matches, and adds the node to the request's coverage.
func (r *Report) visit(c *Coverage) {
	v := &Visit{Request: c.Request, Selected: c.Selector.On(r.Node.Name, r.Node.Object), Found: device.No}
	if !v.Selected.Possible() {
		return
	}
	v.Served, r.Visits = r.served(v), append(r.Visits, v)
	near := c.paths.Near(r.Node.Host, r.pvHost.Disks)
	if len(near) < len(c.Paths) {
		v.Found = r.Node.HasOtherID()
	}
	if v.mayBeServed() {
		if c.Nodes++; v.Found.Possible() && !c.doubted {
			near, c.doubted = c.paths.All(), true
		}
	}
	for _, i := range near {
		exists := r.resolve(c.Paths[i], func(f *Fate, leads device.Answer) { f.list(v, c.Paths[i], leads) })
		v.Found = max(v.Found, exists.Truth)
		// What a node may have is of no account if no diskmaker will look.
		if (v.mayBeServed() || exists.Sure()) && !c.Exists[i].SurerThan(exists.Truth) {
			c.Exists[i] = exists
		}
	}
	if c.Filter == nil {
		return
	}
	for _, f := range r.Fates {
		if f.PV != nil && f.PV.Foreign() && f.place.home != f {
			continue
		}
		if fits := c.Filter.Matches(f.Disk); fits.Possible() {
			f.Wishes = append(f.Wishes, &Wish{Visit: v, Fits: fits})
		}
	}
}

// resolve reports each disk to which a path may lead, perhaps twice, and answers whether the node has the path.
func (r *Report) resolve(path string, report func(*Fate, device.Answer)) device.Answer {
	matches, exists := r.Node.Resolve(path)
	for _, m := range matches {
		report(r.fates[m.Disk], m.Answer)
	}
	if len(r.Node.PVs) == 0 || exists.Sure() && len(r.Fates) == len(r.Node.Disks) {
		return exists
	}
	// A PV tells a name of its disk even where no inventory does, or where that name has moved.
	matches, _ = r.pvHost.Resolve(path)
	for _, m := range matches {
		f := r.pvFates[m.Disk]
		if exists.Sure() && (f.place.intact.Possible() && !f.Unseen || path != f.PV.Target()) {
			continue
		}
		if m.Sure() && device.IsKernelName(path) && !f.PV.ByKernelName() {
			m.Answer = device.Answer{Truth: device.Likely, Why: "a reboot may have given " + path + " to another disk" + device.AskLsblk}
		}
		if m.Sure() || f.Unseen && exists.Possible() && f.place.intact.Possible() {
			report(f, m.Answer)
		}
		if m.Probable() && exists.Possible() && !exists.Sure() {
			exists.Truth = device.Likely
		}
	}
	return exists
}

// list records that a volume lists the disk under a path. The first of its paths that leads here is the one that counts.
func (f *Fate) list(v *Visit, path string, leads device.Answer) {
	switch i := slices.IndexFunc(f.Wishes, func(w *Wish) bool { return w.Visit == v }); {
	case i < 0:
		f.Wishes = append(f.Wishes, &Wish{Visit: v, Path: path, Fits: leads})
	case leads.SurerThan(f.Wishes[i].Fits.Truth):
		f.Wishes[i] = &Wish{Visit: v, Path: path, Fits: leads, unsureName: true}
	}
}

// served answers whether a diskmaker on the node works for the request.
func (r *Report) served(v *Visit) device.Answer {
	_, configured := r.setup.Classes[Class{v.Owner.Namespace, v.Class}]
	placed := v.Diskmaker.On(r.Node.Name, r.Node.Object)
	switch {
	case !configured && r.setup.Classes != nil && v.Owner.Namespace != "":
		return device.Answer{Truth: device.No, Why: "class " + v.Class + " is missing from the diskmaker's ConfigMap"}
	case !placed.Possible():
		return device.Answer{Truth: device.No, Why: "no diskmaker is placed on this node"}
	case r.Node.Object == nil:
		return device.Answer{Truth: min(v.Selected, placed, device.Likely), Why: r.Doubt}
	}
	switch taint, lasting := v.Diskmaker.Repelled(r.Node.Object); {
	case taint == "":
		return device.Answer{Truth: device.Yes}
	case !lasting:
		return device.Answer{Truth: device.Likely, Why: fmt.Sprintf("no diskmaker starts on this node until it has recovered from the taint %s", taint)}
	case len(r.Node.PVs) > 0:
		// A diskmaker has run here, and NoSchedule evicts no pod.
		return device.Answer{Truth: device.Unlikely, Why: fmt.Sprintf(
			"the diskmaker does not tolerate the taint %s, though a pod from before the taint may still run; kubectl localvolume status would settle it", taint)}
	default:
		return device.Answer{Truth: device.No, Why: "the diskmaker does not tolerate this node's taint " + taint}
	}
}
