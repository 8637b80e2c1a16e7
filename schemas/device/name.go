package device

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// preferred is the beginnings of by-id names, in the order in which the diskmaker prefers them.
var preferred = []string{"wwn", "scsi-3", "scsi-2", "scsi-8", "scsi-S", "scsi-1", "scsi-0", "scsi", "nvme-eui", "nvme", ""}

// compareLinks orders two by-id paths, the one that the diskmaker prefers first.
func compareLinks(a, b string) int {
	rank := func(link string) int {
		return slices.IndexFunc(preferred, func(prefix string) bool { return strings.HasPrefix(link[len(byID):], prefix) })
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
}

// bestKnownLink returns the best by-id path among those that are known, or "".
func (d *Disk) bestKnownLink() string {
	best := d.BestLink.Value
	for _, link := range d.Links {
		if IsByID(link) && (!IsByID(best) || compareLinks(link, best) < 0) {
			best = link
		}
	}
	return best
}

// IDs returns the by-id paths that are known, in the order in which the diskmaker prefers them.
func (d *Disk) IDs() []string {
	ids := slices.DeleteFunc(append(slices.Clone(d.Links), d.BestLink.Value), func(link string) bool { return !IsByID(link) })
	slices.SortFunc(ids, compareLinks)
	return slices.Compact(ids)
}

// Target returns the path to which the diskmaker points a device's symlink, and after whose last element it names it. That is ""
// if the host's links are not known well enough. listed is the path under which a LocalVolume lists the device, and "" for a set.
func (h *Host) Target(d *Disk, listed string) string {
	switch {
	case IsByID(listed):
		return listed
	case !d.BestLink.Known && !d.AllIDs && !h.lists(byID):
		return ""
	}
	return cmp.Or(d.bestKnownLink(), listed, d.KernelPath())
}

// PVName returns the name of the PV that the diskmaker makes for a symlink.
func PVName(symlink, node, class string) string {
	hash := fnv.New32a()
	hash.Write([]byte(symlink + node + class))
	return fmt.Sprintf("local-pv-%x", hash.Sum32())
}

// capacityUnit returns the unit to which the diskmaker rounds a size down.
func capacityUnit(size int64) int64 {
	for _, unit := range []int64{1 << 30, 1 << 20} {
		if size >= 10*unit {
			return unit
		}
	}
	return 1
}

// Capacity returns the capacity of the device's PV, or nil if the size is not known well enough to tell.
func (d *Disk) Capacity() *resource.Quantity {
	round := func(size int64) int64 { return size - size%capacityUnit(size) }
	if d.Size == 0 || round(d.Size-d.SizeError) != round(d.Size+d.SizeError) {
		return nil
	}
	return resource.NewQuantity(round(d.Size), resource.BinarySI)
}

// SetCapacity sets the size to what a PV's capacity tells of it.
func (d *Disk) SetCapacity(capacity int64) {
	d.SizeError = capacityUnit(capacity) / 2
	d.Size = capacity + d.SizeError
}

// HumanSize writes bytes as people say them, with at most one decimal: 400Gi, 516.5Gi, 1.7Ti.
func HumanSize(bytes int64) string {
	size, unit := float64(bytes), "B"
	for _, next := range []string{"Ki", "Mi", "Gi", "Ti", "Pi", "Ei"} {
		// What would be rounded up to 1024 is one of the next unit.
		if size < 1023.95 {
			break
		}
		size, unit = size/1024, next
	}
	return strings.TrimSuffix(strconv.FormatFloat(size, 'f', 1, 64), ".0") + unit
}
