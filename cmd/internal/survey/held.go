package survey

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"

	corev1 "k8s.io/api/core/v1"
)

// decideHeld gives the outcome of a PV. That it is lost or broken comes before whether anything asks for it.
func (r *Report) decideHeld(f *Fate) {
	own := !f.PV.Foreign() && r.setup.serves(f.PV.OwnerID().Namespace)
	var wish *Wish
	if f.Asked.Truth = device.No; own {
		wish = r.ask(f)
	}
	p := &f.place
	switch present := r.present(f); {
	case !present.Plausible():
		f.Outcome, f.Certain, f.Reason = Lost, !present.Possible(), present.Why
		if f.Astray != nil {
			f.Reason = join(f.Reason, f.breakage())
		}
	case !p.intact.Possible():
		f.Outcome, f.Certain, f.Reason = Broken, true, f.breakage()
	case !own:
		f.Outcome, f.Certain, f.Reason = Skip, f.Unseen || p.is.Sure(), join(f.owner(), p.is.Why)
	case f.Asked.Plausible():
		f.Outcome, f.Certain, f.Reason, f.Winner = Keep, f.Asked.Sure() && present.Sure(), join(f.Asked.Why, present.Why), wish
	default:
		f.Outcome, f.Certain, f.Reason = Strand, !f.Asked.Possible() && (f.Unseen || p.is.Sure()), join(f.Asked.Why, p.is.Why)
	}
	if !own && f.Faulty() {
		f.Reason = join(f.Reason, f.owner())
	} else if own && !r.gone && (f.Outcome != Lost || !f.Certain || f.Astray != nil) {
		// A wipe follows the PV's path, wherever that leads.
		r.release(f)
	}
}

// ask answers whether a PV's owner still asks for it, and returns the wish that does, if any.
func (r *Report) ask(f *Fate) (wish *Wish) {
	wishes := f.Wishes
	if home := f.place.home; home != nil && home != f {
		wishes = slices.Concat(wishes, home.Wishes)
	}
	for _, w := range wishes {
		if w.Owns(f.PV) && (wish == nil || w.Asks().SurerThan(f.Asked.Truth)) {
			wish, f.Asked = w, w.Asks()
		}
	}
	if wish == nil {
		f.Asked.Why = r.abandoned(f)
	}
	return wish
}

// present answers whether a PV's disk is on the node.
func (r *Report) present(f *Fate) device.Answer {
	p := &f.place
	switch {
	case p.home != nil && f.Disk.Empty:
		return device.Answer{Truth: device.Unlikely, Why: "its disk has the size 0, as one that has failed does"}
	case p.home != nil:
		return p.is.And(f.Disk.Present())
	case r.gone:
		return device.Answer{Truth: device.Unlikely, Why: "its node is not in the cluster"}
	case slices.ContainsFunc(r.Node.Disks, p.hasPartition):
		return device.Answer{Truth: device.Yes}
	case len(f.Suspects) > 0 || p.Unlinked || p.Foreign() && p.Target() == "":
	case !p.intact.Possible() && (r.Node.Complete || len(r.Node.Listed) > 0):
		// Files that were saved before the disk was added lack it just as those do that were saved after it died.
		if r.Node.SavedAfter != nil && !slices.Contains(r.Node.SavedAfter, p.Name) {
			return device.Answer{Truth: device.Unlikely, Why: "the node's files lack its disk, but are older than the PV; kubectl localvolume hardware --dir would settle it"}
		}
		return device.Answer{Truth: device.No, Why: "its disk is no longer on the node"}
	case r.Node.Ordered && !slices.ContainsFunc(p.leads, func(m device.Match) bool { return m.Plausible() }) && r.Node.ShowsType(cmp.Or(p.own.Type, "disk")):
		return device.Answer{Truth: device.Unlikely, Why: "the node's inventory does not have its disk" + device.AskLsblk}
	case p.Link != nil && len(p.Link.IDs) > 0 && device.IsByID(p.Target()) && !slices.Contains(p.Link.IDs, p.Target()):
		// The diskmaker has seen the disk since that path vanished.
	case !p.intact.Possible():
		return device.Answer{Truth: device.Unlikely, Why: "its path leads nowhere" + device.AskLsblk}
	}
	return device.Answer{Truth: device.Unknown, Why: "the hardware does not show which disk is the PV's" + device.AskLsblk}
}

// breakage says where a broken PV's path leads, and where its disk is.
func (f *Fate) breakage() string {
	leads := cmp.Or(f.PV.Target(), f.PV.Path()) + " leads nowhere"
	switch {
	case f.Astray != nil && f.Astray.IsSystemDisk():
		leads = f.PV.Target() + " now leads to the system's disk"
	case f.Astray != nil:
		leads = f.PV.Target() + " now leads to another disk, " + f.Astray.String()
	case f.PV.Unlinked:
		leads = "its symlink is missing or leads nowhere"
	}
	var names []string
	for _, d := range f.Suspects {
		names = append(names, d.String())
	}
	switch {
	case !f.Unseen && f.place.is.Sure():
		return leads + ", while its disk is " + f.Disk.String()
	case !f.Unseen:
		return leads + ", while its disk is probably " + f.Disk.String()
	case len(names) > 0:
		return leads + ", and its disk may be " + finding.Few(names, 4)
	}
	return leads
}

// owner says whose PV it is, where that is not the setup's.
func (f *Fate) owner() string {
	switch {
	case !f.PV.Foreign():
		return "its PV belongs to " + f.PV.OwnerID().String() + " in namespace " + f.PV.OwnerID().Namespace
	case f.Unseen:
		return "no diskmaker made the PV " + f.PV.Title() + ", at " + f.PV.Path()
	}
	return "it has the PV " + f.PV.Title() + ", which no diskmaker made"
}

// release notes what follows from a PV's being Released.
func (r *Report) release(f *Fate) {
	switch {
	case f.PV.DueForWipe():
		_, known := r.setup.Classes[Class{f.PV.OwnerID().Namespace, f.PV.Spec.StorageClassName}]
		f.Erased = (known || r.setup.Classes == nil) && slices.ContainsFunc(r.Visits, (*Visit).mayBeServed)
		victim := "the disk"
		if f.Astray != nil && f.Astray.IsSystemDisk() {
			victim = "the system's disk"
		} else if f.Astray != nil {
			victim = f.Astray.String()
		}
		if f.Reason = join(f.Reason, "the PV is Released under policy Delete, so a wipe of "+victim+" is due"); !f.Erased {
			f.Reason += " once a diskmaker that knows its class works here"
		}
	case f.PV.Status.Phase == corev1.VolumeReleased:
		f.Reason = join(f.Reason, "the PV is Released under policy Retain, so it keeps its data and no claim can bind it")
		if !f.Faulty() {
			f.Reason = join(f.Reason, f.RecycleRemedy())
		}
	case f.PV.Status.Phase == corev1.VolumeFailed:
		f.Reason = join(f.Reason, "the PV has Failed, so no claim can bind it")
	case f.OffersOldData():
		f.Reason = join(f.Reason, "the PV is Available, and the next claim would get its "+f.Disk.Data())
	}
}

// abandoned says why a PV's owner has no wish for its disk.
func (r *Report) abandoned(f *Fate) string {
	owner := f.PV.OwnerID()
	owns := func(request *Request) bool { return request.Owns(f.PV) }
	switch i := slices.IndexFunc(r.Visits, func(v *Visit) bool { return owns(v.Request) }); {
	case i >= 0 && r.Visits[i].Filter != nil:
		return owner.String() + " no longer matches it, since " + r.Visits[i].Filter.Matches(f.Disk).Why
	case i >= 0:
		return owner.String() + " no longer lists it"
	case slices.ContainsFunc(r.setup.Requests, owns):
		return owner.String() + " no longer selects this node"
	case slices.ContainsFunc(r.setup.Requests, func(request *Request) bool { return sameOwner(request.Owner, owner) }):
		return owner.String() + " no longer has class " + f.PV.Spec.StorageClassName
	case slices.ContainsFunc(r.setup.Unapplied, owns):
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

// join puts together the reasons that are not "", and drops a repeat.
func join(reasons ...string) string {
	return strings.Join(slices.Compact(slices.DeleteFunc(reasons, func(reason string) bool { return reason == "" })), "; ")
}
