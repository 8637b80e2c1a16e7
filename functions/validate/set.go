package validate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/lazy"
)

const (
	inclusion = "spec.deviceInclusionSpec"
	exclusion = "spec.deviceExclusionSpec"
)

// deviceTypes is what lsblk prints in its TYPE column for a device that can hold data.
var deviceTypes = []string{
	"disk", "part", "mpath", "lvm", "crypt", "loop", "dm", "dmraid", "md", "linear", "rom", "stratis", "vdo",
	"raid0", "raid1", "raid4", "raid5", "raid6", "raid10",
}

// typeWishes answers the words, in lower case, that people take for lsblk types.
var typeWishes = map[string]string{
	"rawdisk":   "did you mean disk?",
	"partition": "did you mean part?",
	"multipath": "did you mean mpath?",
	"ssd":       "use disk, with deviceMechanicalProperties: [NonRotational]",
	"nvme":      "use disk, with deviceMechanicalProperties: [NonRotational]",
	"hdd":       "use disk, with deviceMechanicalProperties: [Rotational]",
}

func (s *subject) set() {
	spec := s.Set.Spec
	if spec.DeviceInclusionSpec != nil {
		s.inclusion(spec.DeviceInclusionSpec)
	}
	s.exclusion()
	switch limit := spec.MaxDeviceCount; {
	case limit != nil && *limit < 0:
		s.refuse("invalid-value", "spec.maxDeviceCount", "is negative, so the set takes no disk", "remove it for no limit")
	case s.Retired() || len(s.faults) > 0:
	case limit != nil && *limit == 0:
		s.warn("no-devices", "spec.maxDeviceCount", "is 0, so the set takes no devices", "remove it for no limit")
	default:
		s.blindTypes(spec.DeviceInclusionSpec)
		s.mapped(spec.DeviceInclusionSpec)
		if limit == nil && !s.excludesMore() {
			s.unfiltered(spec.DeviceInclusionSpec)
		}
	}
}

func (s *subject) inclusion(written *schemas.DeviceInclusion) {
	for i, name := range written.DeviceTypes {
		if wish := typeWishes[strings.ToLower(name)]; wish != "" {
			s.refuse("invalid-value", index(inclusion+".deviceTypes", i), fmt.Sprintf("%q is no lsblk type, so it matches nothing", name), wish)
		} else {
			oneOf(s.checker, "invalid-value", index(inclusion+".deviceTypes", i), strings.ToLower(name), deviceTypes...)
		}
	}
	for i, property := range written.DeviceMechanicalProperties {
		oneOf(s.checker, "invalid-value", index(inclusion+".deviceMechanicalProperties", i), property, "Rotational", "NonRotational")
	}
	for name, values := range map[string][]string{".models": written.Models, ".vendors": written.Vendors} {
		for i, value := range values {
			switch {
			case strings.TrimSpace(value) == "":
				s.refuse("invalid-value", index(inclusion+name, i), "is empty, so it matches every disk", "fill it in or remove it")
			case strings.ContainsAny(value, "*?"):
				s.refuse("invalid-value", index(inclusion+name, i), fmt.Sprintf("%q is a pattern, which the diskmaker does not expand", value), "write a part of the text, which matches as a substring")
			case !s.Retired():
				s.filterText(index(inclusion+name, i), value, substringDoubts)
			}
		}
	}
	minValid, maxValid := s.size(inclusion+".minSize", written.MinSize), s.size(inclusion+".maxSize", written.MaxSize)
	if filters := schemas.Filters(written); minValid && maxValid && filters.MaxSize != nil && filters.MinSize.Cmp(*filters.MaxSize) > 0 {
		floor := "minSize"
		if written.MinSize == nil {
			floor = "the default minSize"
		}
		s.refuse("size-range", inclusion+".maxSize", fmt.Sprintf("%s is below %s %s, so no disk matches", filters.MaxSize, floor, filters.MinSize), "lower minSize or raise maxSize")
	}
}

func (s *subject) size(path string, size *resource.Quantity) bool {
	switch {
	case size == nil:
		return true
	case size.Sign() < 0:
		s.refuse("invalid-quantity", path, size.String()+" is negative", "write a size such as 100Gi")
	case size.Sign() > 0 && size.CmpInt64(1) < 0:
		s.refuse("invalid-quantity", path, size.String()+" is less than a byte, since m means milli", "write M or Mi")
	case size.CmpInt64(1<<60) > 0:
		s.refuse("invalid-quantity", path, size.String()+" is above 1Ei", "write a size such as 100Gi, or leave it out")
	case size.CmpInt64(1<<20) < 0 && strings.HasSuffix(path, "maxSize"):
		s.refuse("size-range", path, size.String()+" is in bytes, so no disk matches", "write a size with a unit, such as 500Gi, or leave it out")
	default:
		if size.Sign() > 0 && size.CmpInt64(1<<20) < 0 {
			s.warn("tiny-size", path, size.String()+" is in bytes, so it keeps no disk out", "write a size with a unit, such as 100Gi, or 0 for no minimum")
		}
		return true
	}
	return false
}

var notKernelName = lazy.Regexp(`[/\s]|^(mpath|(wwn|scsi|ata|nvme|pci|virtio)-)`)

func (s *subject) exclusion() {
	const list, most = exclusion + ".deviceNameFilter", 64
	s.exclusions(exclusion, list, s.Excluded(), !s.Retired())
	if len(s.st.Exclusions(s.Resource)) > most {
		s.refuse("invalid-value", list, "has over 64 patterns with those of setExclusions, which the operator's CRD refuses", "use wider patterns")
	}
}

// exclusions checks the list of patterns in a setting. Only one that is in use is suspected of missing its disks.
func (c *checker) exclusions(setting, list string, patterns []string, inUse bool) {
	// The defaults, be they spelt out or left by an earlier render, ask for no more than leaving them out does.
	asked := len(patterns) > 0 && !slices.Equal(schemas.Sorted(patterns), schemas.DefaultExclusions())
	if release := c.st.Release(); asked && release != 0 && !release.KnowsExclusions() {
		c.refuse("release-ignores-field", setting, fmt.Sprintf("release %s ignores this field and would claim the excluded disks", release.Name()),
			`use release "4.22" or later, or narrow deviceInclusionSpec instead`)
	}
	for i, pattern := range patterns {
		field := index(list, i)
		switch _, err := path.Match(pattern, ""); {
		case err != nil || pattern == "":
			c.refuse("invalid-value", field, fmt.Sprintf("%q is not a valid pattern", pattern), "write one such as rbd* or sd[a-c]")
		case strings.Contains(pattern, "[!"):
			c.refuse("invalid-value", field, fmt.Sprintf(`%q is not negated, since the diskmaker takes "!" as a letter`, pattern), "did you mean "+strings.ReplaceAll(pattern, "[!", "[^")+"?")
		case notKernelName().MatchString(pattern):
			c.refuse("invalid-value", field, fmt.Sprintf("%q would exclude nothing, since patterns match kernel names and not paths or links", pattern), "write one such as sda, dm-* or rbd*")
		case inUse:
			c.filterText(field, pattern, exclusionDoubts)
		}
	}
}
