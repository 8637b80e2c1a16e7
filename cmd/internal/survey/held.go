package survey

import (
	"cmp"
	"path"
	"regexp"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas/device"
)

// placePVs finds the disk of each PV. A PV whose disk the inventory does not show gets a fate of its own.
func (n *nodeRun) placePVs() {
	for _, pv := range n.Node.PVs {
		matches, exists := n.candidates(pv)
		var home *Fate
		if len(matches) > 0 {
			best := slices.MaxFunc(matches, func(a, b device.Match) int { return cmp.Compare(a.Truth, b.Truth) })
			if f := n.fates[best.Disk]; best.Probable() && f.PV == nil {
				home, f.PV, f.held = f, pv, best.Answer
			}
		}
		for _, m := range matches {
			if f := n.fates[m.Disk]; f.PV == nil && m.Truth > f.held.Truth {
				f.held = device.Answer{Truth: min(m.Truth, device.Unlikely), Why: "it may be the disk of " + pv.Name + ", since " + m.Why}
			}
		}
		own := pv.Disk()
		if home == nil {
			home = &Fate{Disk: own, PV: pv, Unseen: true, held: device.Answer{Truth: device.Yes}}
			n.Fates = append(n.Fates, home)
		}
		n.pvHost.Disks, n.pvFates[own], n.present[pv] = append(n.pvHost.Disks, own), home, exists
	}
	for _, f := range n.Fates {
		// The hardware lacks a PV that exists, so it may lack others.
		if name := mountedFor(f.Disk); name != "" && f.PV == nil {
			f.Name = name
			n.Doubt = cmp.Or(n.Doubt, "a disk of this node is mounted for "+name+", but the hardware lacks that PV and so perhaps others"+askCluster)
		}
	}
}

// candidates returns the disks that may be a PV's, and whether its disk is on the node at all.
func (n *nodeRun) candidates(pv *hardware.PV) ([]device.Match, device.Truth) {
	target := pv.Target()
	named := func(link string) bool { return path.Base(link) == pv.Symlink() }
	for _, d := range n.Node.Disks {
		if mountedFor(d) == pv.Name || target == "" && (named(d.BestLink.Value) || slices.ContainsFunc(d.Links, named)) {
			return []device.Match{{Disk: d, Answer: device.Answer{Truth: device.Yes}}}, device.Yes
		}
	}
	matches, exists := n.Node.Resolve(cmp.Or(target, "/dev/disk/by-path/"+pv.Symlink()))
	matches = slices.Clone(matches)
	for i, m := range matches {
		if m.Disk.Name != "" && m.Disk.Name == pv.KernelName() {
			matches[i].Truth = max(m.Truth, device.Likely)
		}
	}
	return matches, exists.Truth
}

// pvDirectory matches the name of a PV among the elements of a path, as the kubelet mounts it.
var pvDirectory = regexp.MustCompile(`/(local-pv-[0-9a-f]{1,8})(/|$)`)

// mountedFor returns the PV for which a disk is mounted, or "".
func mountedFor(d *device.Disk) string {
	for _, point := range d.MountPoints {
		if match := pvDirectory.FindStringSubmatch(point); match != nil {
			return match[1]
		}
	}
	return ""
}

// decideHeld gives the outcome of a disk that has a PV.
func (n *nodeRun) decideHeld(f *Fate) {
	f.Name = f.PV.Name
	if namespace := f.PV.OwnerID().Namespace; !n.setup.serves(namespace) {
		f.Outcome, f.Certain, f.Reason = Skip, f.held.Sure(), "its PV belongs to "+f.PV.OwnerID().String()+" in namespace "+namespace
		return
	}
	i := slices.IndexFunc(f.Wishes, func(w *Wish) bool { return w.Owns(f.PV) })
	asks := device.Answer{Truth: device.No}
	if i >= 0 {
		asks = f.Wishes[i].Asks()
	} else {
		asks.Why = n.abandoned(f)
	}
	f.Outcome, f.Certain, f.Reason = Strand, asks.Certain() && f.held.Sure(), asks.Why
	if asks.Plausible() {
		f.Outcome, f.Winner = Keep, f.Wishes[i]
	}
	if !f.held.Sure() {
		f.Reason = join(f.Reason, f.PV.Name+" may be another disk's, since "+f.held.Why)
	}
	if !n.present[f.PV].Possible() {
		f.Reason = join(f.Reason, "the disk is no longer on the node")
	}
	if f.PV.DueForWipe() {
		_, known := n.setup.Classes[Class{f.PV.OwnerID().Namespace, f.PV.Spec.StorageClassName}]
		f.Erased = (known || n.setup.Classes == nil) && slices.ContainsFunc(n.Visits, (*Visit).mayBeServed)
		if f.Reason = join(f.Reason, "the PV is Released under policy Delete, so a diskmaker erases the disk"); !f.Erased {
			f.Reason += " once one that knows its class works here"
		}
	}
}

// abandoned says why a PV's owner has no wish for its disk.
func (n *nodeRun) abandoned(f *Fate) string {
	owner := f.PV.OwnerID()
	owns := func(r *Request) bool { return r.Owns(f.PV) }
	switch i := slices.IndexFunc(n.Visits, func(v *Visit) bool { return owns(v.Request) }); {
	case i >= 0 && n.Visits[i].Filter != nil:
		return owner.String() + " no longer matches it, since " + n.Visits[i].Filter.Matches(f.Disk).Why
	case i >= 0:
		return owner.String() + " no longer lists it"
	case slices.ContainsFunc(n.setup.Requests, owns):
		return owner.String() + " no longer selects this node"
	case slices.ContainsFunc(n.setup.Requests, func(r *Request) bool { return sameOwner(r.Owner, owner) }):
		return owner.String() + " no longer has class " + f.PV.Spec.StorageClassName
	case slices.ContainsFunc(n.setup.Unapplied, owns):
		return owner.String() + " is retired"
	}
	return "its owner, " + owner.String() + ", is not among the volumes and sets"
}

// serves reports whether the PVs of a namespace are the setup's business.
func (s *Setup) serves(namespace string) bool {
	if _, ok := s.Diskmakers[namespace]; ok || namespace == "" || len(s.Requests) == 0 {
		return true
	}
	return slices.ContainsFunc(s.Requests, func(r *Request) bool { return r.Owner.Namespace == namespace || r.Owner.Namespace == "" })
}

// join puts together the reasons that are not "".
func join(reasons ...string) (all string) {
	for _, reason := range reasons {
		if all == reason {
			continue
		}
		if all != "" && reason != "" {
			all += "; "
		}
		all += reason
	}
	return all
}
