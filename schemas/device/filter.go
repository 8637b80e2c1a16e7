package device

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/lvrender/lvrender/schemas"
)

// Filter is the devices that a set asks for on each node.
type Filter struct {
	// Limit is maxDeviceCount, or the largest int32 if there is none.
	Limit int

	spec     schemas.DeviceInclusion
	excluded []string
}

// NewFilter returns a set's filter, with the diskmaker's defaults.
func NewFilter(spec schemas.LocalVolumeSetSpec) *Filter {
	f := &Filter{Limit: int(*cmp.Or(spec.MaxDeviceCount, new(int32(math.MaxInt32)))), spec: schemas.Filters(spec.DeviceInclusionSpec)}
	f.spec.MinSize = cmp.Or(f.spec.MinSize, &resource.Quantity{})
	if len(f.spec.DeviceMechanicalProperties) == 0 {
		f.spec.DeviceMechanicalProperties = []string{"NonRotational", "Rotational"}
	}
	if spec.DeviceExclusionSpec != nil {
		f.excluded = spec.DeviceExclusionSpec.DeviceNameFilter
	}
	return f
}

// WithoutExclusions returns the filter as a diskmaker before release 4.22 reads it.
func (f *Filter) WithoutExclusions() *Filter { return &Filter{Limit: f.Limit, spec: f.spec} }

// GainsOnlyDefaults reports whether next keeps out all the default exclusions, and nothing else that f lets through.
func (f *Filter) GainsOnlyDefaults(next *Filter) bool {
	defaults := schemas.DefaultExclusions()
	guarded := &Filter{Limit: f.Limit, spec: f.spec, excluded: slices.Concat(f.excluded, defaults)}
	return each(defaults, next.excluded, equal) && len(guarded.Beyond(next)) == 0
}

// Limited reports whether the set has a maxDeviceCount.
func (f *Filter) Limited() bool { return f.Limit != math.MaxInt32 }

// Types returns the lsblk types that the filter lets through, in lower case.
func (f *Filter) Types() []string { return f.spec.DeviceTypes }

// Matches answers whether a device passes the filter. The limit, and the tests of Disk.Eligible, come on top.
func (f *Filter) Matches(d *Disk) Answer {
	answer := f.hasType(d).And(f.hasMechanics(d)).And(f.hasSize(d))
	if answer.Truth == No {
		return answer
	}
	return answer.
		And(among(d.Model, f.spec.Models, "model")).
		And(among(d.Vendor, f.spec.Vendors, "vendor")).
		And(unless(known(d.Name != "" || len(f.excluded) == 0, Excludes(f.excluded, d.Name)), "deviceNameFilter excludes it"))
}

// MayTake reports whether the set may take the device at a path, going by the path alone.
func (f *Filter) MayTake(devicePath string) bool {
	return f.Limit > 0 && some(Types(devicePath), f.spec.DeviceTypes, strings.EqualFold) &&
		(!IsKernelName(devicePath) || !Excludes(f.excluded, path.Base(devicePath)))
}

// Meets reports whether one device may be taken under both filters.
func (f *Filter) Meets(other *Filter) bool {
	a, b := &f.spec, &other.spec
	return f.Limit > 0 && other.Limit > 0 && !allSmaller(f, other) && !allSmaller(other, f) &&
		some(a.DeviceTypes, b.DeviceTypes, equal) && some(a.DeviceMechanicalProperties, b.DeviceMechanicalProperties, equal) &&
		substringsMeet(a.Models, b.Models) && substringsMeet(a.Vendors, b.Vendors)
}

// Beyond names the fields in which f lets through a device that other may not.
func (f *Filter) Beyond(other *Filter) (names []string) {
	inner, outer := &f.spec, &other.spec
	check := func(field string, covered bool) {
		if !covered {
			names = append(names, field)
		}
	}
	check("deviceTypes", each(inner.DeviceTypes, outer.DeviceTypes, equal))
	check("deviceMechanicalProperties", each(inner.DeviceMechanicalProperties, outer.DeviceMechanicalProperties, equal))
	check("minSize", outer.MinSize.Cmp(*inner.MinSize) <= 0)
	check("maxSize", outer.MaxSize == nil || inner.MaxSize != nil && outer.MaxSize.Cmp(*inner.MaxSize) >= 0)
	check("models", substringsCover(outer.Models, inner.Models))
	check("vendors", substringsCover(outer.Vendors, inner.Vendors))
	check("deviceNameFilter", each(other.excluded, f.excluded, patternWithin))
	check("maxDeviceCount", other.Limit >= f.Limit)
	return names
}

// Excludes reports whether the patterns of a deviceNameFilter keep out a kernel name.
// The diskmaker rejects every device on a malformed pattern.
func Excludes(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, err := path.Match(pattern, name)
		return matched || err != nil
	})
}
