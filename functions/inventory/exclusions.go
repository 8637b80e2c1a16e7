package inventory

import "slices"

// DefaultExclusions returns, sorted, the kernel names of devices that lsblk calls disks and that are
// none: volumes of Ceph, NBD, DRBD and ZFS, which a pod or virtual machine may be using, and compressed memory.
func DefaultExclusions() []string { return []string{"drbd*", "nbd*", "rbd*", "zd*", "zram*"} }

// KnowsExclusions reports whether the release's diskmaker reads a set's deviceExclusionSpec.
func (r Release) KnowsExclusions() bool { return r >= DeviceLinkRelease }

// SetExclusions returns the patterns that the config adds to every set.
func (inv *Inventory) SetExclusions() []string {
	switch written := inv.Config.Object.Spec.SetExclusions; {
	case !inv.Release().KnowsExclusions():
		return nil
	case written == nil:
		return DefaultExclusions()
	default:
		return written
	}
}

// Exclusions returns a set's deviceNameFilter as it is rendered.
func (inv *Inventory) Exclusions(set *Resource) []string {
	if !inv.Release().KnowsExclusions() {
		return nil
	}
	return Set(slices.Concat(set.Excluded(), inv.SetExclusions()))
}

// Excluded returns the deviceNameFilter that a set has.
func (r *Resource) Excluded() []string {
	if spec := r.Set.Spec.DeviceExclusionSpec; spec != nil {
		return spec.DeviceNameFilter
	}
	return nil
}
