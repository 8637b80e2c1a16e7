package device

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// This file has the tests of a filter's single fields.

func (f *Filter) hasType(d *Disk) Answer {
	// Of a device-mapper device whose type is not known, it is still known that it is no plain disk.
	ruledOut := d.Type == "" && d.Mapped() && !some(f.spec.DeviceTypes, mappedTypes, equal) && !slices.Contains(f.spec.DeviceTypes, "part")
	return need(known(d.Type != "" || ruledOut, slices.Contains(f.spec.DeviceTypes, d.Type)), "its type is not among deviceTypes", "its type is among deviceTypes")
}

func (f *Filter) hasMechanics(d *Disk) Answer {
	spinning, solid := slices.Contains(f.spec.DeviceMechanicalProperties, "Rotational"), slices.Contains(f.spec.DeviceMechanicalProperties, "NonRotational")
	switch {
	case spinning == solid:
		return need(Is(spinning), "deviceMechanicalProperties has no valid value", "")
	case spinning:
		return need(d.Rotational, "it is not rotational", "it is rotational")
	}
	return unless(d.Rotational, "it is rotational")
}

func (f *Filter) hasSize(d *Disk) Answer {
	small, large := No, No
	if !f.spec.MinSize.IsZero() {
		small = d.sizeIs(func(size int64) bool { return f.spec.MinSize.CmpInt64(size) > 0 })
	}
	if f.spec.MaxSize != nil {
		large = d.sizeIs(func(size int64) bool { return f.spec.MaxSize.CmpInt64(size) < 0 })
	}
	return unless(small, "it is smaller than minSize").And(unless(large, "it is larger than maxSize"))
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
		return Answer{truth, "an Agent writes underscores for spaces, so the diskmaker probably sees the " + field + " " + strconv.Quote(spaced(text.Value)) + AskLsblk}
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
