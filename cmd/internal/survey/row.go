package survey

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/lvrender/lvrender/schemas/device"
)

// Row is what becomes of one disk, partition or logical volume. What is not known is "" or 0.
type Row struct {
	Cluster string `json:"cluster,omitempty"`
	Node    string `json:"node"`
	// Device is the kernel's name, such as /dev/sdb.
	Device string `json:"device"`
	// Path is the by-id path under which a volume lists the disk, or else its most stable path.
	Path      string `json:"path"`
	SizeBytes int64  `json:"sizeBytes"`
	Model     string `json:"model"`
	// Holds says in a word or two what is on the disk.
	Holds string `json:"holds"`
	// Outcome is the best guess unless Certain is set. Certain covers the outcome, the object and the class.
	Outcome Outcome `json:"outcome"`
	Certain bool    `json:"certain"`
	// Object is the volume or set, as Kind/name. It and the next five fields are empty for a skipped disk that has no PV.
	Object   string `json:"object"`
	Class    string `json:"class"`
	PV       string `json:"pv"`
	Capacity string `json:"capacity"`
	// Claim is the claim that the PV is bound to, as namespace/name.
	Claim string `json:"claim"`
	// Phase is that of a PV that exists.
	Phase string `json:"phase"`
	// Reason says why the disk is skipped or stranded, or what is in doubt and which source would settle it.
	Reason string `json:"reason"`

	// Own is Reason without the doubt that holds for the whole node, which text and Markdown say once.
	Own  string `json:"-"`
	data string
	// Empty is set if SizeBytes is known to be 0.
	Empty bool `json:"-"`
	// Divided is set if its partitions are all that it is known to hold.
	Divided bool `json:"-"`
	// Within is the kernel path of a partition's disk, if the partition is surely of no concern to anything.
	Within string `json:"-"`
	Rank   Rank   `json:"-"`
}

// Rank is how much a reviewer needs to see a disk, the most needed first.
type Rank int

// The ranks.
const (
	Wiped  Rank = iota
	Faulty      // Its PV is lost or broken.
	Stranded
	DataAtRisk // It is taken with data on it, or its PV is about to be wiped, shares the disk or offers old data.
	Refused    // A volume lists it and does not get it.
	Taken
	Kept
	Ignored
)

// Describe returns the entry of one fate of a node's report.
func Describe(report *Report, fate *Fate) Row {
	d := Row{
		Node: report.Node.Name, Device: fate.Disk.KernelPath(), Path: fate.Disk.Path(), SizeBytes: fate.Disk.Size, Model: fate.Disk.Model.Value,
		Outcome: fate.Outcome, Certain: fate.Certain, Own: fate.Reason, data: fate.Disk.Data(), Rank: rankOf(fate), Empty: fate.Disk.Empty,
	}
	d.Holds, d.Divided = holds(fate)
	if d.Device == "" && strings.HasPrefix(d.Path, mapper) {
		d.Device = d.Path
	}
	if whole := fate.Disk.Parent; fate.Disk.Type == "part" && whole != nil && d.Rank == Ignored && fate.Unclaimed() && len(fate.rivals(nil)) == 0 {
		d.Within = whole.KernelPath()
	}
	shared := ""
	if fate.Shared != nil {
		shared = fate.Shared.String()
	}
	if fate.PV != nil || fate.Outcome != Skip {
		d.PV = fate.Name
		if capacity := fate.Capacity(); capacity != nil {
			if d.Capacity = capacity.String(); fate.Unseen {
				d.SizeBytes = capacity.Value()
			}
		}
	}
	if pv := fate.PV; pv != nil {
		d.Class, d.Claim, d.Phase = pv.Spec.StorageClassName, pv.Claim(), string(pv.Status.Phase)
		if !pv.Foreign() {
			d.Object = pv.OwnerID().String()
		}
		if fate.Unseen && (fate.Faulty() || pv.Foreign() || len(fate.Suspects) > 0) || fate.Apart {
			// The kernel name that the PV records may be another disk's by now, and a disk has only one row.
			d.Device, d.Path = "", cmp.Or(pv.Target(), pv.Path())
		}
	}
	if w := fate.Winner; w != nil {
		if d.Object, d.Class = w.Owner.String(), w.Class; device.IsByID(w.Path) && w.Fits.Sure() {
			d.Path = w.Path
		}
	}
	if fate.New() {
		d.Own = join(lost(fate), shared, unfit(fate.Disk), d.Own, unnamed(d))
	} else if fate.Outcome == Keep || fate.Outcome == Skip && !fate.held.Sure() {
		d.Own = join(d.Own, shared)
	}
	if d.Reason = d.Own; !fate.Certain {
		d.Reason = join(d.Own, report.Doubt)
	}
	return d
}

const mapper = "/dev/mapper/"

// Name returns the shortest name that is known of the disk, such as sdb.
func (d Row) Name() string {
	return cmp.Or(strings.TrimPrefix(strings.TrimPrefix(d.Device, mapper), "/dev/"), d.Path, "?")
}

// Data names the signature that is known to be on the disk, such as "xfs", or is "".
func (d Row) Data() string { return d.data }

// lost warns of the data on a disk that gets a new PV.
func lost(fate *Fate) string {
	switch data := fate.Disk.Data(); {
	case data == "":
		return ""
	case fate.Outcome == Wipe:
		return "it holds " + data + ", which force wipe erases"
	default:
		return "it holds " + data
	}
}

// unfit points out what a LocalVolume does not test.
func unfit(d *device.Disk) string {
	switch {
	case d.System.Sure():
		return "it is a part of the system's disk"
	case d.Removable.Sure():
		return "it is removable"
	case d.ReadOnly.Sure():
		return "it is read-only"
	case d.PartLabel.Value != "":
		return "it is labelled " + d.PartLabel.Value
	}
	return ""
}

// unnamed says which source would give a new PV's name or capacity, where only that is in doubt.
func unnamed(d Row) string {
	switch {
	case !d.Certain:
	case d.PV == "":
		return "the PV's name depends on the disk's links" + device.AskLinks
	case d.Capacity == "":
		return "the disk's exact size is not known" + device.AskLsblk
	}
	return ""
}

// Capacity returns that of the PV that the disk has or would get, or nil if it is not known.
func (f *Fate) Capacity() *resource.Quantity {
	if f.PV != nil {
		return f.PV.Spec.Capacity.Storage()
	}
	return f.Disk.Capacity()
}

// Bytes returns the capacity, or else the disk's size, or 0 if neither is known.
func (f *Fate) Bytes() int64 {
	if capacity := f.Capacity(); capacity != nil {
		return capacity.Value()
	}
	return f.Disk.Size
}

func holds(fate *Fate) (what string, divided bool) {
	d := fate.Disk
	what = "unknown"
	switch {
	case d.Filesystem.Value != "":
		what = d.Filesystem.Value
	case d.Partitioned.Sure():
		what, divided = "partitions", true
	case d.PartitionTable.Value != "":
		what = d.PartitionTable.Value + " table"
	case d.System.Sure() && d.Type == "disk":
		return "the system", false
	case !d.Filesystem.Known:
	case fate.Blank():
		what = "blank"
	default:
		// A PV in Block mode has data and no signature.
		what = "no filesystem"
	}
	if d.Mounted.Sure() {
		return what + ", mounted", false
	}
	return what, divided
}

func rankOf(fate *Fate) Rank {
	switch {
	case fate.Outcome == Wipe:
		return Wiped
	case fate.Faulty():
		return Faulty
	case fate.Outcome == Strand:
		return Stranded
	case fate.Outcome == Keep && (fate.Erased || fate.Shared != nil || fate.OffersOldData()):
		return DataAtRisk
	case fate.Outcome == Keep:
		return Kept
	case fate.Outcome == Take && (fate.Disk.Data() != "" || fate.Shared != nil || fate.Disk.System.Probable()):
		return DataAtRisk
	case fate.Outcome == Take:
		return Taken
	}
	for _, w := range fate.Wishes {
		if w.Filter == nil && w.Fits.Probable() {
			return Refused
		}
	}
	return Ignored
}
