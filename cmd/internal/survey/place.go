package survey

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
)

// place is where a PV's disk is, and whether the PV leads there.
type place struct {
	identity
	// home is the disk that is probably the PV's, or nil, and is says how sure that is.
	home *Fate
	is   device.Answer
	// leads is where the PV's path may lead, and exists whether it leads anywhere.
	leads  []device.Match
	exists device.Answer
	// intact is whether the path leads to the PV's disk.
	intact device.Truth
	// known is whether its device link has one of the paths that its disk has now.
	known bool
}

// placePVs finds the disk of each PV: by its identity first, and by its path only among the disks that are left.
func (r *Report) placePVs() {
	var fates []*Fate
	for _, pv := range slices.Concat(r.Node.PVs, r.Node.OtherPVs) {
		f := &Fate{PV: pv, Name: pv.Name, Unseen: true, held: device.Answer{Truth: device.Yes}, place: r.follow(identify(pv)), report: r}
		f.Disk, fates = f.place.own, append(fates, f)
	}
	owned := map[*Fate]bool{}
	for _, f := range fates {
		if r.recognise(&f.place); f.place.home != nil && f.place.is.Sure() {
			owned[f.place.home] = true
		}
	}
	for _, f := range fates {
		if p := &f.place; p.home == nil && r.guess(p, owned) && p.is.Sure() && !p.ByKernelName() {
			owned[p.home] = true
		}
	}
	// A disk that has one PV's serial number is no suspect for another.
	for _, f := range fates {
		if p := &f.place; p.home != nil && p.evidence(p.home.Disk) != none {
			owned[p.home] = true
		}
	}
	for _, f := range fates {
		r.settle(f, owned)
	}
	for _, link := range r.Node.Orphans {
		for _, f := range r.knownTo(link) {
			f.hold(device.Yes, "the device link "+link.Name+" still knows it, though its PV is gone")
			f.share(&Sharing{Link: link})
		}
	}
	for _, f := range r.Fates {
		// The hardware lacks a PV that exists, so it may lack others.
		for _, point := range f.Disk.MountPoints {
			if name := mountedFor(point); name != "" && !slices.ContainsFunc(fates, func(other *Fate) bool { return other.PV.Name == name }) {
				f.Name, r.Doubt = name, cmp.Or(r.Doubt, "a disk of this node is mounted for "+name+", but the hardware lacks that PV and so perhaps others"+askCluster)
			}
		}
	}
}

// follow finds where a PV's path leads.
func (r *Report) follow(id identity) place {
	p, target := place{identity: id}, id.Target()
	if target == "" && !id.Foreign() && device.IsSlot(id.Symlink()) {
		target = "/dev/disk/by-path/" + id.Symlink()
	}
	if id.Dangling {
		p.exists.Truth = device.No
		return p
	}
	if target == "" {
		p.exists.Why = "the hardware does not tell where " + id.Path() + " leads"
		return p
	}
	p.leads, p.exists = r.Node.Resolve(target)
	// A device link has the paths of whichever disk the symlink leads to, so they cannot vouch for a name that may have moved.
	if !device.IsByID(target) && p.exists.Sure() && id.Link != nil && slices.Contains(r.knownTo(id.Link), r.fates[p.leads[0].Disk]) {
		p.ids = nil
	}
	// The diskmaker keeps a device link's paths up to date, also when the one in use has vanished.
	if link := id.Link; !p.exists.Sure() && link != nil && device.IsByID(target) && len(link.IDs) > 0 && !slices.Contains(link.IDs, target) {
		p.leads, p.exists = nil, device.Answer{Truth: device.No}
	}
	return p
}

// recognise finds the disk that has the PV's identity. One of the right size beats a larger one, unless that has the WWN.
func (r *Report) recognise(p *place) {
	var best evidence
	bestRank := 0
	try := func(d *device.Disk) {
		found := p.evidence(d)
		if found == none || found < byWWN && p.excludes(d) {
			return
		}
		rank := 2 * int(found)
		if found >= byWWN {
			rank += 100
		}
		if p.compareSize(d) == 0 {
			rank += 10
		}
		if p.truthAt(d).Probable() {
			rank++
		}
		if rank > bestRank {
			p.home, best, bestRank = r.fates[d], found, rank
		}
	}
	// As a rule the path still leads to the disk, which spares a look at all the others.
	if len(p.leads) == 1 && p.leads[0].Sure() && p.compareSize(p.leads[0].Disk) == 0 {
		try(p.leads[0].Disk)
	}
	if best < byLink {
		for _, d := range r.Node.Disks {
			try(d)
		}
	}
	if p.is = (device.Answer{Truth: device.Yes}); best == bySerial {
		p.is = device.Answer{Truth: device.Likely, Why: "only its serial number ties " + p.Name + " to this disk; reading the data on the disk would settle it"}
	}
	if best == byMount || p.Target() == "" && best != none {
		p.leads, p.exists = []device.Match{{Disk: p.home.Disk, Answer: p.is}}, p.is
	}
}

// guess takes the disk to which the PV's path leads, unless that is proved to be another, or another disk fits better.
func (r *Report) guess(p *place, owned map[*Fate]bool) bool {
	for _, m := range p.leads {
		if m.Disk.Name != "" && m.Disk.Name == p.KernelName() {
			m.Truth = max(m.Truth, device.Likely)
		}
		f := r.fates[m.Disk]
		if !m.Probable() || owned[f] && !p.Foreign() || p.excludes(m.Disk) || p.home != nil && !m.SurerThan(p.is.Truth) {
			continue
		}
		if p.compareSize(m.Disk) != 0 || p.lacksID(m.Disk) {
			if others := r.suspects(p, owned); len(others) > 0 && !slices.Contains(others, m.Disk) {
				continue
			}
		}
		p.home, p.is = f, m.Answer
	}
	return p.home != nil
}

func (p *place) truthAt(d *device.Disk) device.Truth {
	if i := slices.IndexFunc(p.leads, func(m device.Match) bool { return m.Disk == d }); i >= 0 {
		return p.leads[i].Truth
	}
	return device.No
}

// suspects returns the other disks that may be the PV's.
func (r *Report) suspects(p *place, owned map[*Fate]bool) (disks []*device.Disk) {
	for _, d := range r.Node.Disks {
		if f := r.fates[d]; f != p.home && !owned[f] && p.mayBe(d) {
			disks = append(disks, d)
		}
	}
	if likelier := slices.DeleteFunc(slices.Clone(disks), p.lacksID); len(likelier) > 0 {
		return likelier
	}
	return disks
}

// settle gives a PV its fate, and tells the disks that it has or may have.
func (r *Report) settle(f *Fate, owned map[*Fate]bool) {
	p := &f.place
	switch {
	case p.home == nil:
		f.Suspects, p.intact = r.suspects(p, owned), p.exists.Truth
	case p.ByKernelName() && len(p.ids) == 0 && !p.mountedOn(p.home.Disk):
		// A reboot may have given its name to a disk that is just like it. Its own had no by-id link.
		f.Suspects = slices.DeleteFunc(r.suspects(p, owned), p.lacksID)
		fallthrough
	default:
		f.Disk, f.Unseen, p.intact = p.home.Disk, false, p.truthAt(p.home.Disk)
	}
	for _, m := range p.leads {
		if m.Sure() && r.fates[m.Disk] != p.home && !p.intact.Sure() || m.Sure() && p.home == nil {
			f.Astray, p.intact = m.Disk, device.No
		}
	}
	if p.Unlinked || p.Dangling {
		p.intact = device.No
	}
	for _, d := range f.Suspects {
		r.fates[d].share(&Sharing{PV: f.PV})
	}
	for _, d := range r.Node.Disks {
		if p.home == nil && p.hasPartition(d) {
			r.fates[d].share(&Sharing{PV: f.PV, Sure: true, Within: p.own})
		}
	}
	// The diskmaker knows a disk only by the symlinks in its own directory, and by its device links.
	seen := strings.HasPrefix(p.Path(), schemas.SymlinkDir+"/")
	if home := p.home; home != nil && seen && p.intact.Possible() && home.PV == nil {
		home.PV, home.Name, home.Suspects, home.place, home.held, f = f.PV, f.Name, f.Suspects, *p, p.is, home
	} else {
		if r.Fates = append(r.Fates, f); home != nil {
			home.share(&Sharing{PV: f.PV, Sure: p.is.Sure()})
		}
	}
	for _, m := range p.leads {
		switch other := r.fates[m.Disk]; {
		case !seen && m.Disk == f.Astray:
			// The PV's pod writes to it, though it is not the PV's disk.
			other.share(&Sharing{PV: f.PV})
		case !seen || p.Unlinked:
		case m.Sure():
			other.hold(device.Yes, "the symlink of "+f.Name+" leads to it")
		case !p.is.Sure() || p.home == nil:
			other.hold(min(m.Truth, device.Unlikely), "it may be the disk of "+f.Name+", since "+m.Why)
		}
	}
	if p.Link != nil {
		for _, known := range r.knownTo(p.Link) {
			known.hold(device.Yes, "the device link of "+f.Name+" knows it")
			f.place.known = f.place.known || known == p.home
		}
	} else if p.home != nil && !p.Foreign() {
		p.home.hold(device.Unlikely, "from release 4.22 the device link of "+f.Name+" may know it, and the hardware has none")
	}
	if !p.Foreign() {
		r.pvHost.Disks, r.pvFates[p.own] = append(r.pvHost.Disks, p.own), f
	}
}

// knownTo returns the disks that have one of a device link's paths. The diskmaker makes no new PV of those.
func (r *Report) knownTo(link *hardware.DeviceLink) (fates []*Fate) {
	for _, id := range link.IDs {
		if matches, exists := r.Node.Resolve(id); exists.Sure() {
			fates = append(fates, r.fates[matches[0].Disk])
		}
	}
	return fates
}

func (f *Fate) hold(truth device.Truth, why string) {
	if f.PV == nil && truth.SurerThan(f.held.Truth) {
		f.held = device.Answer{Truth: truth, Why: why}
	}
}

// mergeApart gives one fate to a disk and a PV that the diskmaker does not see on it, unless the disk may get a second PV.
func (r *Report) mergeApart() {
	disks := len(r.Node.Disks)
	apart := slices.DeleteFunc(r.Fates[disks:], func(f *Fate) bool {
		home := f.place.home
		if home == nil || home.PV != nil || home.Outcome != Skip || len(home.rivals(nil)) > 0 {
			f.Apart = home != nil
			return false
		}
		f.Wishes = append(home.Wishes, f.Wishes...)
		*home, r.pvFates[f.place.own] = *f, home
		return true
	})
	r.Fates = r.Fates[:disks+len(apart)]
}
