package hardware

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/device"
)

// truths is the facts that are yes or no, with the words in which a note asks for each.
var truths = []struct {
	question string
	of       func(*record) *device.Truth
}{
	{"whether it is rotational", func(r *record) *device.Truth { return &r.Rotational }},
	{"whether it is read-only", func(r *record) *device.Truth { return &r.ReadOnly }},
	{"whether it is removable", func(r *record) *device.Truth { return &r.Removable }},
	{"whether it is suspended", func(r *record) *device.Truth { return &r.Suspended }},
	{"whether it is offline", func(r *record) *device.Truth { return &r.Offline }},
	{"whether it is mounted", func(r *record) *device.Truth { return &r.Mounted }},
	{"whether it has partitions", func(r *record) *device.Truth { return &r.Partitioned }},
	{"whether it is busy", func(r *record) *device.Truth { return &r.Busy }},
	{"whether it is available", func(r *record) *device.Truth { return &r.Unavailable }},
	{"whether it is the system's", func(r *record) *device.Truth { return &r.System }},
}

// texts is the facts that are words, and that two looks at one device must agree on.
var texts = []struct {
	question string
	of       func(*record) *device.Text
}{
	{"what is on it", func(r *record) *device.Text { return &r.Filesystem }},
	{"its partition table", func(r *record) *device.Text { return &r.PartitionTable }},
	{"its partition label", func(r *record) *device.Text { return &r.PartLabel }},
	{"its best by-id link", func(r *record) *device.Text { return &r.BestLink }},
}

// combine adds what another source tells of the same device, and returns the questions on which the two disagree.
// Those stay open whatever a third source says. The running node outranks an installer, which only fills gaps.
func (r *record) combine(other *record, from format) (disputes []string) {
	outranked := !from.live() && r.live()
	dispute := func(question string) { disputes, r.disputed = append(disputes, question), append(r.disputed, question) }
	for _, fact := range truths {
		switch own, theirs := fact.of(r), *fact.of(other); {
		case !theirs.Told(), *own == theirs, slices.Contains(r.disputed, fact.question):
		case !own.Certain():
			if theirs.Certain() || !own.Told() {
				*own = theirs
			}
		case !theirs.Certain(), outranked && (own != &r.System || own.Sure()):
		case own == &r.System:
			// Taking the system's disk for a spare one is the greater harm.
			*own = device.Likely
			dispute(fact.question)
		default:
			*own = device.Unknown
			dispute(fact.question)
		}
	}
	for _, fact := range texts {
		switch own, theirs := fact.of(r), *fact.of(other); {
		case !theirs.Known, *own == theirs, slices.Contains(r.disputed, fact.question):
		case !own.Known:
			*own = theirs
		case own.Value == "mpath_member":
			// That is udev's word. Discovery reads the device itself, and finds what the multipath device holds.
		case own == &r.BestLink:
			*own = device.Text{}
			dispute(fact.question)
		default:
			// The value stays as a warning that there may be data.
			*own = device.Text{Value: cmp.Or(own.Value, theirs.Value)}
			dispute(fact.question)
		}
	}
	switch {
	case !other.HasSize(), slices.Contains(r.disputed, "its size"):
	case !device.SameSize(&r.Disk, &other.Disk):
		if !outranked {
			r.Size, r.SizeError, r.Empty = 0, 0, false
			dispute("its size")
		}
	case !r.HasSize(), other.SizeError < r.SizeError:
		r.Size, r.SizeError, r.Empty = other.Size, other.SizeError, other.Empty
	}
	r.describe(other, from, outranked)
	return disputes
}

// describe adds the facts that tools write in ways of their own.
func (r *record) describe(other *record, from format, outranked bool) {
	for own, theirs := range map[*device.Text]device.Text{&r.Model: other.Model, &r.Vendor: other.Vendor} {
		// Discovery has them as the diskmaker compares them.
		if *own == (device.Text{}) || theirs.Known && (!own.Known || from == discovery) {
			*own = theirs
		}
	}
	r.Serial, r.Type = cmp.Or(r.Serial, other.Serial), cmp.Or(r.Type, other.Type)
	if !r.WWN.Known || r.WWN.Value != "" && strings.HasPrefix(other.WWN.Value, r.WWN.Value) {
		r.WWN = other.WWN
	}
	if !outranked {
		r.Name = cmp.Or(r.Name, other.Name)
	}
	for _, mount := range other.MountPoints {
		if !slices.Contains(r.MountPoints, mount) {
			r.MountPoints = append(slices.Clip(r.MountPoints), mount)
		}
	}
}

// live reports whether a source from the running node has the device.
func (r *record) live() bool { return len(r.sources) > 0 && r.sources[0].live() }

// weighVerdict compares discovery's verdict with the facts from lsblk, and reports whether they agree.
func (r *record) weighVerdict() bool {
	if !r.Unavailable.Certain() || r.sources[0].format != lsblk {
		return true
	}
	facts := r.Disk
	facts.Unavailable, facts.Removable, facts.System = device.Unknown, device.No, device.No
	switch eligible := facts.Eligible().Truth; {
	case r.Unavailable.Sure() && eligible.Sure():
		r.Unavailable, r.Busy = device.Unknown, device.Likely
		return false
	case len(r.disputed) > 0:
		r.Unavailable = device.Unknown
	}
	return true
}
