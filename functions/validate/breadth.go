package validate

import (
	"fmt"
	"slices"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/release"
)

// Hardly any disk in a server lies outside these sizes, so bounds beyond them keep none out.
const (
	smallestDisk = 10e9
	largestDisk  = 1e15
)

// unfiltered warns of a set that takes every ordinary disk.
func (s *subject) unfiltered(written *schemas.DeviceInclusion) {
	f := schemas.Filters(written)
	if !slices.Contains(f.DeviceTypes, "disk") || len(f.Models)+len(f.Vendors) > 0 || len(f.DeviceMechanicalProperties) == 1 ||
		f.MinSize != nil && f.MinSize.CmpInt64(smallestDisk) >= 0 || f.MaxSize != nil && f.MaxSize.CmpInt64(largestDisk) < 0 {
		return
	}
	s.warn("unfiltered-set", "spec", "has no cap, and no filter that keeps an ordinary disk out, so it takes every empty disk on its nodes, also those added later",
		"filter by the size, model or vendor of the disks that you mean, or set maxDeviceCount")
}

// excludesMore reports whether a set has an exclusion that is not among those which every set gets.
func (s *subject) excludesMore() bool {
	common := slices.Concat(schemas.DefaultExclusions(), s.st.SetExclusions())
	return slices.ContainsFunc(s.Excluded(), func(pattern string) bool { return !slices.Contains(common, pattern) })
}

// mapped warns of a set that nothing keeps from a mapped network volume or its partitions. Those have no model or vendor.
func (s *subject) mapped(written *schemas.DeviceInclusion) {
	f, chosen := schemas.Filters(written), s.st.Release()
	if chosen < release.Oldest || len(f.Models)+len(f.Vendors) > 0 || !slices.Contains(f.DeviceTypes, "disk") && !slices.Contains(f.DeviceTypes, "part") {
		return
	}
	why, remedy := "release "+chosen.Name()+" cannot exclude devices by name", `use release "4.22" or later`
	if chosen.KnowsExclusions() {
		// An empty list is a choice, while one of the user's own easily loses the defaults.
		if len(s.st.SetExclusions()) == 0 || device.Excludes(slices.Concat(s.st.SetExclusions(), s.Excluded()), "rbd0") {
			return
		}
		why, remedy = "setExclusions has replaced the default list", `"rbd*" to setExclusions`
	}
	s.warn("set-takes-mapped", "spec",
		"has no model or vendor filter, and "+why+", so the set can take a mapped device such as rbd0, which is some pod's live volume",
		"add models or vendors to deviceInclusionSpec, or "+remedy)
}

// blindTypes warns of each type in which the diskmaker cannot see a filesystem.
func (s *subject) blindTypes(written *schemas.DeviceInclusion) {
	if written == nil {
		return
	}
	for i, name := range written.DeviceTypes {
		if device.LooksBlank(name) {
			s.warn("set-takes-formatted", index(inclusion+".deviceTypes", i),
				fmt.Sprintf("the diskmaker cannot see a filesystem on a device of type %s, so the set also takes unmounted ones that hold data, and erases them when their claims are deleted", name),
				"list the devices in a LocalVolume, or check that every such device on these nodes is empty and ignore this rule")
		}
	}
}
