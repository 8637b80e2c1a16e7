package status

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
)

// whyNoPV explains a listed path that has no PV on any of the shares' nodes. The diskmaker itself writes no event when it refuses a disk.
func (c *check) whyNoPV(path string, shares []*share) string {
	const causes = "the disk is absent, mounted, partitioned or busy, or the path is mistyped"
	if fault := classFault(c.Snapshot, shares[0].Class); fault != "" {
		return fault
	}
	if sh := shares[0]; len(shares) == 1 {
		if why := cmp.Or(c.fault(sh), whyNotTaken(sh, path)); why != "" {
			return why
		}
	}
	undiscovered := 0
	for _, sh := range shares {
		if host := c.Discovered[sh.node]; host == nil {
			undiscovered++
		} else if slices.ContainsFunc(host.Disks, func(d *device.Disk) bool {
			return device.DiskOf(d.Path()) == path || device.DiskOf(d.KernelPath()) == path
		}) {
			// Discovery leaves out such a disk, but shows its partitions.
			return "the diskmaker refuses it, since it has partitions on " + sh.node
		}
	}
	switch {
	case hardware.LeavesNoTrace(path):
		return causes + "; the cluster cannot show where such a path leads, so check on the node"
	case undiscovered > 0:
		return causes + "; a LocalVolumeDiscovery on the volume's nodes would tell more"
	}
	return "discovery shows no disk under this path: it is absent, partitioned or read-only, or the path is mistyped"
}

// whyNotTaken explains a path whose disk the cluster shows, and returns "" for any other.
func whyNotTaken(sh *share, path string) string {
	f, truth := sh.target(path)
	if f == nil {
		return ""
	}
	why := whyNot(sh, f)
	if !truth.Sure() {
		return fmt.Sprintf("it probably leads to %s, and %s", f.Disk, why)
	}
	return why
}

func whyNot(sh *share, f *survey.Fate) string {
	switch pv := f.PV; {
	case pv == nil:
	case !sh.Owns(pv):
		return fmt.Sprintf("the disk already has the PV %s, of %s and class %s", pv.Name, pv.OwnerID(), pv.Spec.StorageClassName)
	case pv.Status.Phase == corev1.VolumeFailed:
		return "the disk's PV " + pv.Name + " has the phase Failed"
	case pv.DeletionTimestamp != nil:
		return "the disk's PV " + pv.Name + " is being deleted"
	default:
		return "the disk's PV " + pv.Name + " is being retired, or belongs to another of the paths"
	}
	switch free := f.Disk.Free(); {
	case !free.Possible():
		return fmt.Sprintf("the diskmaker refuses %s, since %s", f.Disk, free.Why)
	case free.Sure():
		return fmt.Sprintf("discovery shows %s as free; if no PV comes, look for a leftover symlink to it under /mnt/local-storage on the node", f.Disk)
	case f.Disk.Data() != "":
		return fmt.Sprintf("%s holds %s; the diskmaker refuses it if it is mounted or busy, which discovery does not tell", f.Disk, f.Disk.Data())
	default:
		return fmt.Sprintf("the diskmaker may have refused %s: %s", f.Disk, free.Why)
	}
}
