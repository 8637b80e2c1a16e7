// Package alike finds the reports of a fleet that say the same, apart from each
// cluster's own names and disk ids.
//
// Whatever it takes for alike is shown once, so it must not let an odd one pass. Only the values that
// a caller declares may differ. A partition is never like a whole disk, nor /dev/sda like /dev/sdb.
package alike

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// Own is the values that are one cluster's own. The zero value has none.
type Own struct {
	// marks has what stands for each value. lengths, sorted, and initials spare most lookups.
	marks    map[string]string
	lengths  []int
	initials [256]bool
}

// NameMark stands for an own name, and diskMark for a disk. No report prints these characters.
const (
	NameMark = "\x01"
	diskMark = "\x02"
)

func (o *Own) add(value, mark string) {
	if value == "" {
		return
	}
	if o.marks == nil {
		o.marks = map[string]string{}
	}
	o.marks[value], o.initials[value[0]] = mark, true
	if at, known := slices.BinarySearch(o.lengths, len(value)); !known {
		o.lengths = slices.Insert(o.lengths, at, len(value))
	}
}

// Names adds the names of clusters, hosts or PVs, and their short forms.
func (o *Own) Names(names ...string) {
	for _, name := range names {
		short, _, _ := strings.Cut(name, ".")
		for _, form := range []string{name, short, name[strings.LastIndex(name, "/")+1:]} {
			o.add(form, NameMark)
		}
	}
}

// Devices adds device paths. Only the id in a path is the cluster's own; its kind is not.
func (o *Own) Devices(paths ...string) {
	for _, disk := range paths {
		o.add(disk, WithoutIDs(disk))
	}
}

// Mask replaces each own value that has no letter or digit next to it, as in data-HOST.yaml. The longest wins.
func (o *Own) Mask(text string) string {
	var out strings.Builder
	done := 0
	for start := range len(text) {
		if start < done || !o.initials[text[start]] || alphanumeric(text, start-1) {
			continue
		}
		for _, length := range slices.Backward(o.lengths) {
			if end := start + length; end <= len(text) && !alphanumeric(text, end) && o.marks[text[start:end]] != "" {
				out.WriteString(text[done:start] + o.marks[text[start:end]])
				done = end
				break
			}
		}
	}
	return out.String() + text[done:]
}

func alphanumeric(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	c := text[i]
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

// diskPath matches a path that names a disk by a serial number or a UUID. Kernel
// names, slots, labels and the names of logical volumes are left out, since like sites mostly share them, and a difference may be a slip.
var diskPath = lazy.Regexp(`/dev/(?:disk/by-(?:id|uuid|partuuid)/|mapper/(?:[23][0-9a-f]{16}|eui\.))[\w#+.:=@,\\-]*[\w#+=@]`)

// WithoutIDs replaces each such path in a manifest's line with what it says of its device, apart from which one it is.
func WithoutIDs(line string) string {
	return diskPath().ReplaceAllStringFunc(line, func(disk string) string {
		types := device.Types(disk)
		if strings.HasPrefix(path.Base(disk), "dm-name-") && !slices.Equal(types, []string{"mpath"}) {
			return disk
		}
		partition := ""
		if whole := device.DiskOf(disk); whole != "" {
			partition = strings.TrimPrefix(disk, whole)
		}
		return fmt.Sprint(diskMark, path.Dir(disk), types, partition, strings.Contains(disk, "usb-"))
	})
}

// Finding returns what must agree between like findings: all but the files and lines, the cluster's name and the nodes and disks that it is about.
func Finding(f finding.Finding) string {
	var cluster, about Own
	cluster.Names(f.Cluster)
	about.add(f.File, NameMark)
	for _, subject := range f.About {
		cluster.Names(subject.Node)
		about.Names(subject.Node)
		about.Devices(subject.Device)
		about.add(subject.At, NameMark)
	}
	return fmt.Sprintln(f.Severity, f.Rule, cluster.Mask(f.Object), f.Field, about.Mask(f.Message), about.Mask(f.Remedy))
}

// Group returns the items whose masked parts are the same. Groups, and the items in each, keep their order.
func Group[T any](items []T, parts func(T) []string) (groups [][]T) {
	at := map[[sha256.Size]byte]int{}
	for _, item := range items {
		var fixed, loose []string
		for _, part := range parts(item) {
			// Lists are sorted by name, so the place of a part that has a name in it means nothing.
			if strings.ContainsAny(part, NameMark+diskMark) {
				loose = append(loose, part)
			} else {
				fixed = append(fixed, part)
			}
		}
		slices.Sort(loose)
		key := sha256.Sum256([]byte(strings.Join(append(fixed, loose...), "\x00")))
		if _, known := at[key]; !known {
			at[key], groups = len(groups), append(groups, nil)
		}
		groups[at[key]] = append(groups[at[key]], item)
	}
	return groups
}
