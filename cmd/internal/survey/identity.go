package survey

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas/lazy"
)

// evidence is what ties a PV to a disk, the weakest first. Where its path leads today is none: a reboot or a new disk can take a name.
type evidence int

const (
	none evidence = iota
	// byDirectory is that another's PV lies below where the disk is mounted. It may still be a symlink to a different disk.
	byDirectory
	bySerial
	byLink
	byWWN
	// byMount is that the disk is mounted for the PV.
	byMount
)

// identity is what a PV tells of its disk.
type identity struct {
	*hardware.PV
	// own is the disk as the PV alone describes it, and ids the by-id paths that it has had.
	own *device.Disk
	ids []string
	// measured is whether a program took the PV's capacity from the device. A person may have written anything.
	measured bool
}

func identify(pv *hardware.PV) identity {
	_, provisioned := pv.Annotations[schemas.ProvisionerAnnotation]
	return identity{PV: pv, own: pv.Disk(), ids: pv.IDs(), measured: (provisioned || !pv.Foreign()) && !pv.Spec.Capacity.Storage().IsZero()}
}

// names returns the links that may tell the disk's WWN or serial number. Others' symlinks are often named after such a link.
func (id identity) names() []string {
	if id.Foreign() && id.Target() == "" {
		return []string{"/dev/disk/by-id/" + id.Symlink()}
	}
	return id.ids
}

// evidence returns the best sign, other than its path, that a disk is the PV's.
func (id identity) evidence(d *device.Disk) evidence {
	switch named := id.named(d); {
	case id.mountedOn(d):
		return byMount
	case named != none:
		return named
	case id.Target() == "" && slices.ContainsFunc(d.Links, func(link string) bool { return path.Base(link) == id.Symlink() }):
		return byLink
	case id.Foreign() && !id.raw() && !d.System.Sure() && slices.ContainsFunc(d.MountPoints, func(point string) bool { return strings.HasPrefix(id.Path()+"/", point+"/") }):
		return byDirectory
	}
	return none
}

// named returns the best sign that a disk is the PV's among those that would hold on any node.
func (id identity) named(d *device.Disk) (best evidence) {
	wwn, partition := d.Identity()
	for _, name := range id.names() {
		switch its, itsPartition := device.WWNOf(name); {
		case wwn != "" && its == wwn && itsPartition == partition && !d.IsPath():
			return byWWN
		case name == d.BestLink.Value || slices.Contains(d.Links, name):
			best = max(best, byLink)
		case d.Resembles(name):
			best = max(best, bySerial)
		}
	}
	return best
}

// raw reports whether the PV is known to be a device and not a directory.
func (id identity) raw() bool {
	return id.Target() != "" || id.Spec.VolumeMode != nil && *id.Spec.VolumeMode == corev1.PersistentVolumeBlock
}

// hasPartition reports whether a device is a partition of the PV's disk. Discovery shows a partitioned disk only by those.
func (id identity) hasPartition(d *device.Disk) bool {
	return slices.Contains(id.names(), device.DiskOf(d.Path()))
}

// mountedOn reports whether the kubelet has mounted a disk for the PV, or the PV's path is where the disk is mounted.
func (id identity) mountedOn(d *device.Disk) bool {
	return slices.ContainsFunc(d.MountPoints, func(point string) bool {
		return strings.Contains(point+"/", "~local-volume/"+id.Name+"/") || mountedFor(point) == id.Name || point == id.Path()
	})
}

// pvDirectory matches the name of a diskmaker's PV among the elements of a path, as the kubelet mounts it.
var pvDirectory = lazy.Regexp(`/(local-pv-[0-9a-f]{1,8})(/|$)`)

// mountedFor returns the PV that a mount point is named after, or "".
func mountedFor(point string) string {
	if match := pvDirectory().FindStringSubmatch(point); match != nil {
		return match[1]
	}
	return ""
}

// compareSize is 0 if the disk may have the size that the PV was made with, and otherwise tells whether it is larger.
func (id identity) compareSize(d *device.Disk) int {
	difference, room := d.Size-id.own.Size, d.SizeError+id.own.SizeError
	if !id.measured || !d.HasSize() || -room <= difference && difference <= room {
		return 0
	}
	return cmp.Compare(difference, 0)
}

// lacksID reports whether a disk has a by-id link while the PV's had none, or the diskmaker would have used it.
func (id identity) lacksID(d *device.Disk) bool {
	return id.ByKernelName() && len(id.ids) == 0 && device.IsByID(d.Path())
}

// excludes reports whether something proves that a disk is not the PV's. A disk can grow, but it cannot shrink or change its WWN.
func (id identity) excludes(d *device.Disk) bool {
	if id.compareSize(d) < 0 || d.IsSystemDisk() {
		return true
	}
	wwn, _ := d.Identity()
	differs := false
	for _, name := range id.names() {
		if its, _ := device.WWNOf(name); device.SameScheme(its, wwn) {
			if differs = true; strings.HasPrefix(its, wwn) || strings.HasPrefix(wwn, its) {
				return false
			}
		}
	}
	return differs
}

// mayBe reports whether a disk that nothing ties to the PV may be its disk all the same, under a name that the PV does not know.
func (id identity) mayBe(d *device.Disk) bool {
	if id.excludes(d) || d.System.Sure() || d.IsPath() || d.HasSize() && d.Size == 0 || id.own.Type != "" && d.Type != "" && id.own.Type != d.Type {
		return false
	}
	// A name that is no WWN is made of the serial number, or for a mapped device of a UUID, and this disk has another.
	// Others may use any link, such as one that a cloud makes of the disk's name.
	for _, name := range id.ids {
		if wwn, _ := device.WWNOf(name); wwn == "" && d.OwnSerial() != "" && !id.Foreign() ||
			strings.Contains(name, "/dm-uuid-") && slices.ContainsFunc(d.Links, func(link string) bool { return strings.Contains(link, "/dm-uuid-") }) {
			return false
		}
	}
	if id.measured || !d.HasSize() || d.Name == id.Symlink() && id.Target() == "" {
		return id.compareSize(d) == 0
	}
	// People write 1Ti for a disk of 1T, or less than the disk has. A PV with a filesystem is more often
	// a directory of the system's disk, so only a disk of just that size counts.
	capacity := id.Spec.Capacity.Storage().Value()
	return d.Size >= capacity/10*9 && (id.raw() || d.Size <= capacity/10*11)
}
