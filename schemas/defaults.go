package schemas

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// Filters returns what the diskmaker makes of a set's deviceInclusionSpec, with
// sorted lists. Its 1Gi minimum applies only when that field is present.
func Filters(written *DeviceInclusion) DeviceInclusion {
	filters := DeviceInclusion{DeviceTypes: []string{"disk"}}
	if written == nil {
		return filters
	}
	if len(written.DeviceTypes) > 0 {
		filters.DeviceTypes = nil
		for _, name := range written.DeviceTypes {
			filters.DeviceTypes = append(filters.DeviceTypes, strings.ToLower(name))
		}
	}
	filters.DeviceTypes = Sorted(filters.DeviceTypes)
	filters.DeviceMechanicalProperties = Sorted(written.DeviceMechanicalProperties)
	filters.Models, filters.Vendors = Sorted(written.Models), Sorted(written.Vendors)
	filters.MinSize, filters.MaxSize = cmp.Or(written.MinSize, DefaultMinSize()), written.MaxSize
	return filters
}

// DefaultMinSize returns 1Gi.
func DefaultMinSize() *resource.Quantity { return resource.NewQuantity(1<<30, resource.BinarySI) }

// Sorted returns a sorted copy of the values without repeats, or nil for none.
func Sorted(values []string) []string { return slices.Compact(slices.Sorted(slices.Values(values))) }

// NoProvisioner marks a StorageClass whose PVs exist before their claims.
const NoProvisioner = "kubernetes.io/no-provisioner"

// DefaultExclusions returns, sorted, the kernel names of devices that lsblk calls disks and that are
// none: volumes of Ceph, NBD, DRBD and ZFS, which a pod or virtual machine may be using, and compressed memory.
func DefaultExclusions() []string { return []string{"drbd*", "nbd*", "rbd*", "zd*", "zram*"} }
