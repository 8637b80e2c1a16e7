package retire

import (
	"fmt"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
)

// prospect is what the live sets do on one node once the plan's PVs have gone.
type prospect struct {
	*survey.Report
	// freed has the disk of each of those PVs, as the plan leaves it.
	freed map[*hardware.PV]*device.Disk
}

// afterwards asks the model of disks about a node as the plan leaves it.
func (r *review) afterwards(now *survey.Report) *prospect {
	name := now.Node.Name
	if p := r.prospects[name]; p != nil {
		return p
	}
	p := &prospect{freed: map[*hardware.PV]*device.Disk{}}
	node := &hardware.Node{Name: name, Object: now.Node.Object, Host: &device.Host{Ordered: now.Node.Ordered}}
	for _, f := range now.Fates {
		disk := f.Disk
		if slices.ContainsFunc(r.targets, func(t *target) bool { return t.disk != nil && t.disk.PV == f.PV }) {
			disk = r.freed(*disk)
			p.freed[f.PV] = disk
		} else if f.PV != nil && !f.PV.Foreign() {
			node.PVs = append(node.PVs, f.PV)
		}
		if !slices.Contains(node.Disks, disk) && (disk != f.Disk || !f.Unseen || !f.Faulty() && !f.PV.Foreign()) {
			node.Disks, node.Ordered = append(node.Disks, disk), node.Ordered && !f.Unseen
		}
	}
	setup := &survey.Setup{Requests: slices.DeleteFunc(r.live(name), func(request *survey.Request) bool { return request.Filter == nil })}
	p.Report, r.prospects[name] = setup.On(node), p
	return p
}

// freed returns a disk as it is once its PV has gone.
func (r *review) freed(disk device.Disk) *device.Disk {
	// The diskmaker took the disk once, and no claim uses it now, whatever discovery last saw.
	disk.Mounted, disk.Busy, disk.Unavailable = device.No, device.No, device.No
	// Discovery cannot tell a removable disk. Taking it for a fixed one errs on the safe side.
	disk.Removable, disk.ReadOnly, disk.Suspended = device.No, device.No, device.No
	if r.Mode == Erase {
		disk.Filesystem, disk.Partitioned = device.Told(""), device.No
	} else if disk.Mapped() {
		disk.Partitioned = device.No
	}
	return &disk
}

// sets looks for live sets that take the disk again. With --keep-data they would offer its data to any claim, and wipe it afterwards.
func (r *review) sets(t *target) {
	after := r.afterwards(t.disk.Report)
	disk := after.freed[t.disk.PV]
	fate := after.Fates[slices.IndexFunc(after.Fates, func(f *survey.Fate) bool { return f.Disk == disk })]
	for _, w := range fate.Wishes {
		// After --gone the symlink of a disk that is there stays, and keeps every other class away from it.
		if !w.Gets.Possible() || r.Mode == Gone && w.Class != t.disk.Spec.StorageClassName {
			continue
		}
		// A set that made the PV has matched the disk, so it still does unless its filters are known to rule that out.
		matches := w.Fits.Sure() || w.Owner.Namespace == r.Namespace && w.Owner.String() == t.Owner.String()
		switch {
		case r.Mode == KeepData && matches && w.Gets.Plausible() && disk.Eligible().Sure() && !committed(t.disk):
			r.refuse(t.PV, fmt.Sprintf(`%s would take the disk back, since %s, and offer its data to any claim as a new PV; `+
				`first change the set's filters so that they leave the disk out, or annotate it %s: "true", and sync`, r.title(w.Request), whyBlank(disk), schemas.RetireAnnotation))
		case r.Mode == KeepData:
			r.warn("%s: %s selects node %s, and may claim the disk again and offer its data to any claim; %s", t.PV, r.title(w.Request), t.Node, doubt(w, disk))
		default:
			r.warn("%s: %s selects node %s, and may claim the disk again", t.PV, r.title(w.Request), t.Node)
		}
	}
}

func whyBlank(disk *device.Disk) string {
	if disk.Mapped() {
		return "the diskmaker sees no filesystem on a logical volume, a multipath device or an encrypted device"
	}
	return "discovery shows no filesystem on it"
}

// doubt says what keeps a set's taking a kept disk from being certain.
func doubt(w *survey.Wish, disk *device.Disk) string {
	switch {
	case !disk.Eligible().Sure():
		return "a set skips a plain disk that holds a filesystem, so check on the node that this one does"
	case !w.Fits.Sure():
		return "the cluster does not tell whether the disk passes the set's filters, which a LocalVolumeDiscovery would"
	}
	return "to be safe, change the set's filters so that they leave the disk out"
}
