package device

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// fields has an entry for each field of a set that chooses devices. matches tests a device. covers says whether
// outer lets through every device that inner does, and meets whether one device may pass both. nil is no obstacle.
var fields = []struct {
	name    string
	matches func(f *Filter, d *Disk) Answer
	covers  func(outer, inner *Filter) bool
	meets   func(a, b *Filter) bool
}{
	{
		name: "deviceTypes",
		matches: func(f *Filter, d *Disk) Answer {
			// Of a device-mapper device whose type is not known, it is still known that it is no plain disk.
			ruledOut := d.Mapped() && !some(f.spec.DeviceTypes, mappedTypes, equal) && !slices.Contains(f.spec.DeviceTypes, "part")
			return need(known(d.Type != "" || ruledOut, slices.Contains(f.spec.DeviceTypes, d.Type)), "its type is not among deviceTypes", "its type is among deviceTypes")
		},
		covers: func(outer, inner *Filter) bool { return each(inner.spec.DeviceTypes, outer.spec.DeviceTypes, equal) },
		meets:  func(a, b *Filter) bool { return some(a.spec.DeviceTypes, b.spec.DeviceTypes, equal) },
	},
	{
		name: "deviceMechanicalProperties",
		matches: func(f *Filter, d *Disk) Answer {
			spinning, solid := slices.Contains(f.spec.DeviceMechanicalProperties, "Rotational"), slices.Contains(f.spec.DeviceMechanicalProperties, "NonRotational")
			switch {
			case spinning == solid:
				return need(Is(spinning), "deviceMechanicalProperties has no valid value", "")
			case spinning:
				return need(d.Rotational, "it is not rotational", "it is rotational")
			}
			return unless(d.Rotational, "it is rotational")
		},
		covers: func(outer, inner *Filter) bool {
			return each(inner.spec.DeviceMechanicalProperties, outer.spec.DeviceMechanicalProperties, equal)
		},
		meets: func(a, b *Filter) bool {
			return some(a.spec.DeviceMechanicalProperties, b.spec.DeviceMechanicalProperties, equal)
		},
	},
	{
		name: "minSize",
		matches: func(f *Filter, d *Disk) Answer {
			if f.spec.MinSize.IsZero() {
				return Answer{Truth: Yes}
			}
			return unless(d.sizeIs(func(size int64) bool { return f.spec.MinSize.CmpInt64(size) > 0 }), "it is smaller than minSize")
		},
		covers: func(outer, inner *Filter) bool { return outer.spec.MinSize.Cmp(*inner.spec.MinSize) <= 0 },
		meets:  func(a, b *Filter) bool { return !allSmaller(a, b) },
	},
	{
		name: "maxSize",
		matches: func(f *Filter, d *Disk) Answer {
			if f.spec.MaxSize == nil {
				return Answer{Truth: Yes}
			}
			return unless(d.sizeIs(func(size int64) bool { return f.spec.MaxSize.CmpInt64(size) < 0 }), "it is larger than maxSize")
		},
		covers: func(outer, inner *Filter) bool {
			return outer.spec.MaxSize == nil || inner.spec.MaxSize != nil && outer.spec.MaxSize.Cmp(*inner.spec.MaxSize) >= 0
		},
		meets: func(a, b *Filter) bool { return !allSmaller(b, a) },
	},
	{
		name: "models",
		matches: func(f *Filter, d *Disk) Answer {
			return among(d.Model, f.spec.Models, "model")
		},
		covers: func(outer, inner *Filter) bool { return substringsCover(outer.spec.Models, inner.spec.Models) },
		meets:  func(a, b *Filter) bool { return substringsMeet(a.spec.Models, b.spec.Models) },
	},
	{
		name: "vendors",
		matches: func(f *Filter, d *Disk) Answer {
			return among(d.Vendor, f.spec.Vendors, "vendor")
		},
		covers: func(outer, inner *Filter) bool { return substringsCover(outer.spec.Vendors, inner.spec.Vendors) },
		meets:  func(a, b *Filter) bool { return substringsMeet(a.spec.Vendors, b.spec.Vendors) },
	},
	{
		name: "deviceNameFilter",
		matches: func(f *Filter, d *Disk) Answer {
			return unless(known(d.Name != "" || len(f.excluded) == 0, Excludes(f.excluded, d.Name)), "deviceNameFilter excludes it")
		},
		covers: func(outer, inner *Filter) bool { return each(outer.excluded, inner.excluded, patternWithin) },
	},
	{
		name:   "maxDeviceCount",
		covers: func(outer, inner *Filter) bool { return outer.Limit >= inner.Limit },
		meets:  func(a, b *Filter) bool { return a.Limit > 0 && b.Limit > 0 },
	},
}

func known(isKnown, holds bool) Truth {
	if !isKnown {
		return Unknown
	}
	return Is(holds)
}

// sizeIs tests a size that may have been rounded.
func (d *Disk) sizeIs(test func(size int64) bool) Truth {
	switch {
	case !d.HasSize():
		return Unknown
	case test(d.Size-d.SizeError) == test(d.Size+d.SizeError):
		return Is(test(d.Size))
	case test(d.Size):
		return Likely
	}
	return Unlikely
}

// allSmaller reports whether every device that passes a is too small for b.
func allSmaller(a, b *Filter) bool {
	return a.spec.MaxSize != nil && a.spec.MaxSize.Cmp(*b.spec.MinSize) < 0
}

// among tests a model or vendor. Tools differ in whether they write a space or an underscore.
func among(text Text, parts []string, field string) Answer {
	spaced := func(s string) string { return strings.ReplaceAll(s, "_", " ") }
	truth := Is(len(parts) == 0)
	for _, part := range parts {
		switch exact := contains(text.Value, part); {
		case text == Text{}:
			truth = Unknown
		case exact && (text.Known || !strings.Contains(part, "_")):
			truth = Yes
		case !strings.Contains(text.Value, "_") || !contains(spaced(text.Value), spaced(part)):
		case text.Known:
			truth = max(truth, Unknown)
		case strings.Contains(part, "_"):
			truth = max(truth, Unlikely)
		default:
			truth = max(truth, Likely)
		}
	}
	if !truth.Certain() && !text.Known && text.Value != "" {
		return Answer{truth, "an Agent writes underscores for spaces, so the diskmaker probably sees the " + field + " " + strconv.Quote(spaced(text.Value)) + askLsblk}
	}
	return need(truth, "its "+field+" is not among "+field+"s", "its "+field+" is among "+field+"s")
}

func equal(a, b string) bool { return a == b }

// contains is how models and vendors match: as substrings, in any letter case.
func contains(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}

// each reports whether every item matches one of the others, and some whether any does.
func each(items, others []string, matches func(item, other string) bool) bool {
	return !slices.ContainsFunc(items, func(item string) bool { return !some([]string{item}, others, matches) })
}

func some(items, others []string, matches func(item, other string) bool) bool {
	return slices.ContainsFunc(items, func(item string) bool {
		return slices.ContainsFunc(others, func(other string) bool { return matches(item, other) })
	})
}

func substringsCover(outer, inner []string) bool {
	return len(outer) == 0 || len(inner) > 0 && each(inner, outer, contains)
}

// substringsMeet takes two texts of which neither contains the other for different models.
func substringsMeet(a, b []string) bool {
	return len(a) == 0 || len(b) == 0 || some(a, b, contains) || some(b, a, contains)
}

// patternWithin reports whether outer provably matches every name that inner does.
func patternWithin(inner, outer string) bool {
	const special = `*?[\`
	if !strings.ContainsAny(inner, special) {
		matched, err := path.Match(outer, inner)
		return err == nil && matched
	}
	prefix, open := strings.CutSuffix(outer, "*")
	return inner == outer || open && !strings.ContainsAny(prefix, special) && strings.HasPrefix(inner, prefix)
}
