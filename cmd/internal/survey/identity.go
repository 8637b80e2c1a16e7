package survey

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"

	corev1 "k8s.io/api/core/v1"
)

// evidence is what ties a PV to a disk, the weakest first.
type evidence int

const (
	none evidence = iota
	// byPath is that the PV's path leads there today, which proves least: a reboot or a new disk can take a name.
	byPath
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
func (id identity) evidence(d *device.Disk) (best evidence) {
	if id.mountedOn(d) {
		return byMount
	}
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
	if best == none && id.Target() == "" && slices.ContainsFunc(d.Links, func(link string) bool { return path.Base(link) == id.Symlink() }) {
		return byLink
	}
	return best
}

// mountedOn reports whether the kubelet has mounted a disk for the PV, or the PV is a directory of a disk that is not the system's.
func (id identity) mountedOn(d *device.Disk) bool {
	return slices.ContainsFunc(d.MountPoints, func(point string) bool {
		return strings.Contains(point+"/", "~local-volume/"+id.Name+"/") || mountedFor(point) == id.Name ||
			id.Foreign() && !d.System.Sure() && strings.HasPrefix(id.Path()+"/", point+"/")
	})
}

// pvDirectory matches the name of a diskmaker's PV among the elements of a path, as the kubelet mounts it.
var pvDirectory = regexp.MustCompile(`/(local-pv-[0-9a-f]{1,8})(/|$)`)

// mountedFor returns the PV that a mount point is named after, or "".
func mountedFor(point string) string {
	if match := pvDirectory.FindStringSubmatch(point); match != nil {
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
	if id.compareSize(d) < 0 || d.IsSystemDisk() && !id.Foreign() {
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
	for _, name := range id.ids {
		if wwn, _ := device.WWNOf(name); wwn == "" && d.OwnSerial() != "" ||
			strings.Contains(name, "/dm-uuid-") && slices.ContainsFunc(d.Links, func(link string) bool { return strings.Contains(link, "/dm-uuid-") }) {
			return false
		}
	}
	if id.measured || !d.HasSize() || d.Name == id.Symlink() {
		return id.compareSize(d) == 0
	}
	// People write 1Ti for a disk of 1T, or less than the disk has. A PV with a filesystem is more often
	// a directory of the system's disk, so only a disk of just that size counts.
	capacity, block := id.Spec.Capacity.Storage().Value(), id.Spec.VolumeMode != nil && *id.Spec.VolumeMode == corev1.PersistentVolumeBlock
	return d.Size >= capacity/10*9 && (block || d.Size <= capacity/10*11)
}
