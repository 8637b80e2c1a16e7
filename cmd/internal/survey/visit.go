package survey

import (
	"fmt"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas/device"
)

// askCluster ends the reason for a doubt that only the cluster's own objects can remove.
const askCluster = "; the output of kubectl localvolume hardware would settle it"

// These end the reason for a doubt that only the node can remove.
const (
	askLsblk = "; the node's lsblk -J -O -b would settle it"
	askLinks = "; the node's ls -l /dev/disk/by-id /dev/disk/by-path would settle it"
)

// mostMismatches is for how many sets a skipped disk's reason says why they do not match it.
const mostMismatches = 4

// nodeRun works out one Report.
type nodeRun struct {
	*Report
	setup *Setup
	fates map[*device.Disk]*Fate
	// pvHost has the disks as their PVs alone describe them, and pvFates the fate of each of those.
	pvHost  *device.Host
	pvFates map[*device.Disk]*Fate
	// gone is set if the cluster has no such node.
	gone bool
}

func newNodeRun(s *Setup, node *hardware.Node) *nodeRun {
	n := &nodeRun{
		Report: &Report{Node: node}, setup: s, fates: map[*device.Disk]*Fate{},
		pvHost: &device.Host{}, pvFates: map[*device.Disk]*Fate{},
	}
	if n.run = n; node.Object == nil {
		n.Doubt = "the hardware has no Node object for this node, so its labels, taints and PVs are not known" + askCluster
	}
	for _, d := range node.Disks {
		n.fates[d] = &Fate{Disk: d, held: device.Answer{Truth: device.No}}
		n.Fates = append(n.Fates, n.fates[d])
	}
	return n
}

// visit notes which disks a request lists or matches, and adds the node to the request's coverage.
func (n *nodeRun) visit(c *Coverage) {
	r := c.Request
	v := &Visit{Request: r, Selected: r.Selector.On(n.Node.Name, n.Node.Object), Found: device.No}
	if !v.Selected.Possible() {
		return
	}
	v.Served, n.Visits = n.served(v), append(n.Visits, v)
	near := c.paths.Near(n.Node.Host, n.pvHost.Disks)
	if len(near) < len(r.Paths) {
		v.Found = n.Node.HasOtherID()
	}
	if v.mayBeServed() {
		if c.Nodes++; v.Found.Possible() && !c.doubted {
			near, c.doubted = c.paths.All(), true
		}
	}
	for _, i := range near {
		exists := n.resolve(r.Paths[i], func(f *Fate, leads device.Answer) { f.list(v, r.Paths[i], leads) })
		v.Found = max(v.Found, exists.Truth)
		// What a node may have is of no account if no diskmaker will look.
		if (v.mayBeServed() || exists.Sure()) && exists.Truth >= c.Exists[i].Truth {
			c.Exists[i] = exists
		}
	}
	if r.Filter == nil {
		return
	}
	for _, f := range n.Fates {
		if f.PV != nil && f.PV.Foreign() && f.place.home != f {
			continue
		}
		if fits := r.Filter.Matches(f.Disk); fits.Possible() {
			f.Wishes = append(f.Wishes, &Wish{Visit: v, Fits: fits})
		} else if len(f.mismatches) < mostMismatches {
			f.mismatches = append(f.mismatches, r.Owner.String()+": "+fits.Why)
		} else {
			f.mismatches = append(f.mismatches[:mostMismatches], "no other set matches it")
		}
	}
}

// resolve reports each disk to which a path may lead, perhaps twice, and answers whether the node has the path.
func (n *nodeRun) resolve(path string, report func(*Fate, device.Answer)) device.Answer {
	matches, exists := n.Node.Resolve(path)
	for _, m := range matches {
		report(n.fates[m.Disk], m.Answer)
	}
	if len(n.Node.PVs) == 0 || exists.Sure() && len(n.Fates) == len(n.Node.Disks) {
		return exists
	}
	// A PV tells a name of its disk even where no inventory does, or where that name has moved.
	matches, _ = n.pvHost.Resolve(path)
	for _, m := range matches {
		f := n.pvFates[m.Disk]
		if exists.Sure() && (f.place.intact.Possible() && !f.Unseen || path != f.PV.Target()) {
			continue
		}
		if m.Sure() && device.IsKernelName(path) && !f.PV.ByKernelName() {
			m.Answer = device.Answer{Truth: device.Likely, Why: "a reboot may have given " + path + " to another disk" + askLsblk}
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
	case leads.Truth > f.Wishes[i].Fits.Truth:
		f.Wishes[i] = &Wish{Visit: v, Path: path, Fits: leads, unsureName: true}
	}
}

// served answers whether a diskmaker on the node works for the request.
func (n *nodeRun) served(v *Visit) device.Answer {
	_, configured := n.setup.Classes[Class{v.Owner.Namespace, v.Class}]
	placed := v.Diskmaker.On(n.Node.Name, n.Node.Object)
	switch {
	case !configured && n.setup.Classes != nil && v.Owner.Namespace != "":
		return device.Answer{Truth: device.No, Why: "class " + v.Class + " is missing from the diskmaker's ConfigMap"}
	case !placed.Possible():
		return device.Answer{Truth: device.No, Why: "no diskmaker is placed on this node"}
	case n.Node.Object == nil:
		return device.Answer{Truth: min(v.Selected, placed, device.Likely), Why: n.Doubt}
	}
	switch taint, lasting := v.Diskmaker.Repelled(n.Node.Object); {
	case taint == "":
		return device.Answer{Truth: device.Yes}
	case !lasting:
		return device.Answer{Truth: device.Likely, Why: fmt.Sprintf("no diskmaker starts on this node until it has recovered from the taint %s", taint)}
	case len(n.Node.PVs) > 0:
		// A diskmaker has run here, and NoSchedule evicts no pod.
		return device.Answer{Truth: device.Unlikely, Why: fmt.Sprintf(
			"the diskmaker does not tolerate the taint %s, though a pod from before the taint may still run; kubectl localvolume status would settle it", taint)}
	default:
		return device.Answer{Truth: device.No, Why: "the diskmaker does not tolerate this node's taint " + taint}
	}
}
