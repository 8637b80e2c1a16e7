package survey

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas/device"
)

// Outcome is what becomes of a disk or a PV.
type Outcome string

// The outcomes.
const (
	// Take is a disk that gets a new PV.
	Take Outcome = "take"
	// Wipe is a disk that gets a new PV after force wipe has erased it.
	Wipe Outcome = "wipe"
	// Keep is a disk that has a PV, and whose owner still asks for it.
	Keep Outcome = "keep"
	// Strand is a disk that has a PV which nothing asks for.
	Strand Outcome = "strand"
	// Lost is a PV whose disk is gone from its node.
	Lost Outcome = "lost"
	// Broken is a PV whose disk is there, or may be, while its path leads nowhere or to another disk.
	Broken Outcome = "broken"
	// Skip is a disk that nothing takes.
	Skip Outcome = "skip"
)

// Outcomes returns them all, the gravest first.
func Outcomes() []Outcome { return []Outcome{Wipe, Broken, Lost, Strand, Take, Keep, Skip} }

// Report is what a setup does on one node.
type Report struct {
	Node *hardware.Node
	// Visits has the requests whose owners select the node, or may.
	Visits []*Visit
	// Fates has the node's disks in order, and then the PVs that are not among those. Each PV is in exactly one.
	Fates []*Fate
	// Doubt, unless it is "", says why no outcome on this node is certain but that of the system's disk.
	Doubt string

	setup *Setup
	fates map[*device.Disk]*Fate
	// pvHost has the disks as their PVs alone describe them, and pvFates the fate of each of those.
	pvHost  *device.Host
	pvFates map[*device.Disk]*Fate
	// gone is set if the cluster has no such node.
	gone bool
}

// Visit is one request on one node.
type Visit struct {
	*Request
	// Selected is whether its owner selects the node.
	Selected device.Truth
	// Served is whether, besides, a diskmaker runs there and knows the class.
	Served device.Answer
	// Found is whether the node has any of a volume's paths.
	Found device.Truth
}

// Wish is a request's interest in one disk.
type Wish struct {
	*Visit
	// Path is the path under which a volume lists the disk.
	Path string
	// Fits is whether that path leads to the disk, or the set's filter matches it.
	Fits device.Answer
	// Gets is whether the request makes a new PV of the disk.
	Gets device.Answer

	// unsureName is set if the volume may list the disk under an earlier path too, which would then name the PV.
	unsureName bool
}

// Asks answers whether a diskmaker on the node is told to take the disk, be the disk free or not.
func (w *Wish) Asks() device.Answer { return w.Fits.And(w.Served) }

// Fate is what becomes of one disk, of one PV, or of both together.
type Fate struct {
	Disk *device.Disk
	// Outcome is the best guess unless Certain is set. Certain covers the outcome, the owner and the class.
	Outcome Outcome
	Certain bool
	// Reason explains the outcome, or says what is in doubt and which source would settle it. The report's Doubt comes on top.
	Reason string
	// Wishes has every request that lists or matches the disk, or may.
	Wishes []*Wish
	// Winner is the wish that takes or keeps the disk, or nil.
	Winner *Wish
	// Race is set if several wishes surely ask for the disk, and it goes to whichever the diskmaker reaches first.
	Race bool
	// Name is the name of the disk's PV, or of the new one. It is "" if the disk's links are not known well enough to tell.
	Name string
	// Shared is who else has or may have the disk's storage, or nil. Of a disk that has a PV, it is a second PV.
	Shared *Sharing

	// PV is the PV that the disk has already, or nil. The remaining fields are about that.
	PV *hardware.PV
	// Asked is whether the PV's owner still asks for it, whatever the outcome. It is No for another's PV.
	Asked device.Answer
	// Unseen is set if Disk is known only from the PV. Suspects then has the disks that may be the PV's.
	Unseen   bool
	Suspects []*device.Disk
	// Apart is set if Disk has a fate of its own too, as when it gets a second PV.
	Apart bool
	// Astray is the other disk to which the PV's path leads, or nil.
	Astray *device.Disk
	// Erased is set if the PV is Released under policy Delete, and a diskmaker that knows its class works on the node.
	Erased bool

	// held is whether the diskmaker takes the disk for one of its PVs', and so gives it to nobody else.
	held device.Answer
	// place is where the PV was found.
	place place
	// report is that of its node.
	report *Report
}

// New reports whether the disk gets a new PV.
func (f *Fate) New() bool { return f.Outcome == Take || f.Outcome == Wipe }

// Faulty reports whether the PV does not lead to its disk.
func (f *Fate) Faulty() bool { return f.Outcome == Lost || f.Outcome == Broken }

// Unclaimed reports whether no PV, of a diskmaker or anyone else, has or may have the disk's storage.
func (f *Fate) Unclaimed() bool { return f.PV == nil && f.Shared == nil && !f.held.Possible() }

// Blank reports whether the disk is proved to be nobody's and to hold nothing.
func (f *Fate) Blank() bool {
	d := f.Disk
	return f.Unclaimed() && d.Filesystem.Known && d.PartitionTable.Known && d.Data() == "" && !d.Partitioned.Possible() && !d.Busy.Sure() && !d.Mounted.Sure()
}

// OffersOldData reports whether the next claim to bind the PV would find a filesystem on it.
func (f *Fate) OffersOldData() bool {
	return f.PV != nil && !f.PV.Foreign() && !f.Faulty() && f.PV.Status.Phase == corev1.VolumeAvailable && f.PV.Spec.ClaimRef == nil &&
		f.PV.DeletionTimestamp == nil && f.Disk.Filesystem.Value != ""
}

// Wish returns the interest that one class of one volume or set has in the disk, or nil.
func (f *Fate) Wish(of *Request) *Wish {
	for _, w := range f.Wishes {
		if w.Class == of.Class && sameOwner(w.Owner, of.Owner) {
			return w
		}
	}
	return nil
}

// On returns what the setup does on one node, without regard to any other.
func (s *Setup) On(node *hardware.Node) *Report {
	return s.Survey(&hardware.Hardware{Nodes: []*hardware.Node{node}}).Reports[0]
}

// on works out a node's report. It adds the node to the coverage of each request that may select it.
func (s *Setup) on(node *hardware.Node, gone bool, coverage []*Coverage) *Report {
	r := &Report{Node: node, setup: s, gone: gone, fates: map[*device.Disk]*Fate{}, pvHost: &device.Host{}, pvFates: map[*device.Disk]*Fate{}}
	if node.Object == nil {
		r.Doubt = "the hardware has no Node object for this node, so its labels, taints and PVs are not known" + askCluster
	}
	for _, d := range node.Disks {
		r.fates[d] = &Fate{Disk: d, held: device.Answer{Truth: device.No}, report: r}
		r.Fates = append(r.Fates, r.fates[d])
	}
	r.placePVs()
	for _, c := range coverage {
		r.visit(c)
	}
	r.admit()
	r.applyLimits()
	for _, f := range r.Fates {
		r.decide(f)
	}
	r.shareWithin()
	r.mergeApart()
	return r
}
