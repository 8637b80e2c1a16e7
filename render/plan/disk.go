package plan

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/lvrender/lvrender/functions/device"
	"github.com/lvrender/lvrender/functions/reach"
)

// Disk is what becomes of one disk, partition or logical volume. What is not known is "" or 0.
type Disk struct {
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
	Outcome reach.Outcome `json:"outcome"`
	Certain bool          `json:"certain"`
	// Object is the volume or set, as Kind/name. It and the next four fields are empty for a skipped disk.
	Object   string `json:"object"`
	Class    string `json:"class"`
	PV       string `json:"pv"`
	Capacity string `json:"capacity"`
	// Claim is the claim that the PV is bound to, as namespace/name.
	Claim string `json:"claim"`
	// Reason says why the disk is skipped or stranded, or what is in doubt and which source would settle it.
	Reason string `json:"reason"`

	// doubt is the part of Reason that holds for the whole node, which text and Markdown say once.
	doubt        string
	data, shared string
	rank         rank
}

// rank is how much a reviewer needs to see a disk, the most needed first.
type rank int

const (
	wiped rank = iota
	stranded
	takenWithData
	refused // A volume lists it and does not get it.
	taken
	kept
	ignored
)

// Describe returns the entry of one fate of a node's report.
func Describe(report *reach.Report, fate *reach.Fate) Disk {
	d := Disk{
		Node: report.Node.Name, Device: fate.Disk.KernelPath(), Path: fate.Disk.Path(), SizeBytes: fate.Disk.Size,
		Model: fate.Disk.Model.Value, Holds: holds(fate), Outcome: fate.Outcome, Certain: fate.Certain, Reason: fate.Reason,
		doubt: report.Doubt, data: fate.Disk.Data(), shared: fate.Shared, rank: rankOf(fate),
	}
	if fate.Outcome == reach.Skip {
		return d
	}
	d.PV = fate.Name
	if capacity := capacityOf(fate); capacity != nil {
		if d.Capacity = capacity.String(); fate.Unseen {
			d.SizeBytes = capacity.Value()
		}
	}
	if fate.PV != nil {
		d.Object, d.Class, d.Claim = fate.PV.OwnerID().String(), fate.PV.Spec.StorageClassName, fate.PV.Claim()
	}
	if w := fate.Winner; w != nil {
		if d.Object, d.Class = w.Owner.String(), w.Class; device.IsByID(w.Path) && w.Fits.Truth == device.Yes {
			d.Path = w.Path
		}
	}
	if d.isNew() {
		d.Reason = join(lost(fate), fate.Shared, unfit(fate.Disk), d.Reason, unnamed(d))
	}
	return d
}

func (d Disk) isNew() bool { return d.Outcome == reach.Take || d.Outcome == reach.Wipe }

// Name returns the shortest name that is known of the disk, such as sdb.
func (d Disk) Name() string { return cmp.Or(strings.TrimPrefix(d.Device, "/dev/"), d.Path, "?") }

// Data names the signature that is known to be on the disk, such as "xfs", or is "".
func (d Disk) Data() string { return d.data }

// Shared says which other PV has the disk's storage, or is "".
func (d Disk) Shared() string { return d.shared }

// lost warns of the data on a disk that gets a new PV.
func lost(fate *reach.Fate) string {
	switch data := fate.Disk.Data(); {
	case data == "":
		return ""
	case fate.Outcome == reach.Wipe:
		return "it holds " + data + ", which force wipe erases"
	default:
		return "it holds " + data
	}
}

// unfit points out what a LocalVolume does not test.
func unfit(d *device.Disk) string {
	switch {
	case d.System == device.Yes:
		return "it is a part of the system's disk"
	case d.Removable == device.Yes:
		return "it is removable"
	case d.ReadOnly == device.Yes:
		return "it is read-only"
	case d.PartLabel.Value != "":
		return "it is labelled " + d.PartLabel.Value
	}
	return ""
}

// unnamed says which source would give a new PV's name or capacity, where only that is in doubt.
func unnamed(d Disk) string {
	switch {
	case !d.Certain:
	case d.PV == "":
		return "the PV's name depends on the disk's links; the node's ls -l /dev/disk/by-id /dev/disk/by-path would settle it"
	case d.Capacity == "":
		return "the disk's exact size is not known; the node's lsblk -J -O -b would settle it"
	}
	return ""
}

func capacityOf(fate *reach.Fate) *resource.Quantity {
	if fate.PV != nil {
		return fate.PV.Spec.Capacity.Storage()
	}
	return fate.Disk.Capacity()
}

func holds(fate *reach.Fate) string {
	d := fate.Disk
	what := "unknown"
	switch {
	case d.Filesystem.Value != "":
		what = d.Filesystem.Value
	case d.Partitioned == device.Yes:
		what = "partitions"
	case d.PartitionTable.Value != "":
		what = d.PartitionTable.Value + " table"
	case d.System == device.Yes && d.Type == "disk":
		return "the system"
	case !d.Filesystem.Known:
	case fate.PV == nil && d.PartitionTable.Known && d.Partitioned == device.No && d.Busy != device.Yes && d.Mounted != device.Yes:
		what = "blank"
	default:
		// A PV in Block mode has data and no signature.
		what = "no filesystem"
	}
	if d.Mounted == device.Yes {
		what += ", mounted"
	}
	return what
}

func rankOf(fate *reach.Fate) rank {
	switch {
	case fate.Outcome == reach.Wipe:
		return wiped
	case fate.Outcome == reach.Strand:
		return stranded
	case fate.Outcome == reach.Keep:
		return kept
	case fate.Outcome == reach.Take && (fate.Disk.Data() != "" || fate.Shared != "" || fate.Disk.System > device.Unknown):
		return takenWithData
	case fate.Outcome == reach.Take:
		return taken
	}
	for _, w := range fate.Wishes {
		if w.Filter == nil && w.Fits.Truth >= device.Likely {
			return refused
		}
	}
	return ignored
}

// join puts together the reasons that are not "".
func join(reasons ...string) (all string) {
	for _, reason := range reasons {
		if all != "" && reason != "" {
			all += "; "
		}
		all += reason
	}
	return all
}
