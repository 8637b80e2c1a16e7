package survey

import (
	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas/device"
)

// Outcome is what becomes of a disk.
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
	// Skip is a disk that nothing takes.
	Skip Outcome = "skip"
)

// Report is what a setup does on one node.
type Report struct {
	Node *hardware.Node
	// Visits has the requests whose owners select the node, or may.
	Visits []*Visit
	// Fates has the node's disks in order, and then the PVs whose disks are not among them.
	Fates []*Fate
	// Doubt, unless it is "", says why no outcome on this node is certain but that of the system's disk.
	Doubt string

	// raced is set if a volume gets a disk only because it has a head start on a set.
	raced bool

	run *nodeRun
}

// Resolve returns the disks to which a device path leads on the node, or may, going by the inventory and by the PVs.
func (r *Report) Resolve(devicePath string) map[*Fate]device.Truth {
	truths := map[*Fate]device.Truth{}
	r.run.resolve(devicePath, func(f *Fate, leads device.Answer) {
		if earlier, seen := truths[f]; !seen || leads.Truth > earlier {
			truths[f] = leads.Truth
		}
	})
	return truths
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

// Fate is what becomes of one disk.
type Fate struct {
	Disk *device.Disk
	// Outcome is the best guess unless Certain is set. Certain covers the outcome, the owner and the class.
	Outcome Outcome
	Certain bool
	// Reason says why the disk is skipped or stranded, or what is in doubt and which source would settle it.
	Reason string
	// Wishes has every request that lists or matches the disk, or may.
	Wishes []*Wish
	// Winner is the wish that takes or keeps the disk, or nil.
	Winner *Wish
	// PV is the PV that the disk has already, or nil.
	PV *hardware.PV
	// Name is the name of that PV or of the new one. It is "" if the disk's links are not known well enough to tell.
	Name string
	// Unseen is set if Disk is known only from its PV.
	Unseen bool
	// Erased is set if the PV is Released under policy Delete, and a diskmaker that knows its class works on the node.
	Erased bool
	// Shared, unless it is "", says which other PV has the storage of a disk that the diskmaker takes for free.
	Shared string

	// held is whether PV is this disk's. Without a PV it is whether the disk may have one all the same.
	held device.Answer
	// mismatches has, for the first few sets that do not match the disk, why not.
	mismatches []string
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

// On returns what the setup does on a node.
func (s *Setup) On(node *hardware.Node) *Report {
	return s.on(node, func(*Request, int, device.Answer) {})
}

// on also tells, for each path of each volume that may select the node, whether the node has it.
func (s *Setup) on(node *hardware.Node, found func(r *Request, path int, exists device.Answer)) *Report {
	n := newNodeRun(s, node)
	n.placePVs()
	for _, r := range s.Requests {
		n.visit(r, found)
	}
	n.admit()
	n.applyLimits()
	for _, f := range n.Fates {
		n.decide(f)
	}
	n.findShared()
	return n.Report
}
