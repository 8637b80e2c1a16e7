package hardware

import (
	"errors"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
)

const (
	byID   = "/dev/disk/by-id"
	byPath = "/dev/disk/by-path"
	mapper = "/dev/mapper"
)

// format is a kind of source. Sources are merged in this order.
type format int

const (
	lsblk format = iota
	discovery
	listing
	// The installers inspected the host in an earlier boot, before its system was there.
	agent
	bareMetalHost
	hardwareData
)

// live reports whether the source comes from the running node.
func (f format) live() bool { return f < agent }

// source is what one file or object says about one node's devices.
type source struct {
	format
	// label names the source in a note, and place in an error.
	label string
	place finding.Place
	// names is what the source calls its node, the most trusted first.
	names []string
	// host is the namespace and name of an installer's object.
	host    string
	date    time.Time
	records []*record
	// whole is whether an lsblk has every device of the node, and ordered whether the records have the diskmaker's order.
	whole, ordered bool
	// savedAfter names the PVs that existed before an lsblk was run.
	savedAfter []string
	// storage is what rootDeviceHints can ask of each record of a BareMetalHost or HardwareData.
	storage []storage
	// directories is the parts of a listing.
	directories []*directory
}

// record is one device, as one source tells it or as several do.
type record struct {
	device.Disk
	parents, children []*record
	// sources is set once records are merged.
	sources []*source
	// renamed is whether the sources disagree on which device has this kernel name.
	renamed bool
	// disputed is the questions on which they disagree.
	disputed []string
}

// contents is what was found in one file.
type contents struct {
	sources []*source
	nodes   []found[*corev1.Node]
	pvs     []found[*PV]
	// remote is the PVs whose storage a driver attaches to a node.
	remote []*PV
	links  []*SavedLink
	hints  []*hostHints
	notes  notes
	faults finding.List
}

// found is an object and where it is.
type found[T any] struct {
	object T
	place  finding.Place
}

func (c *contents) fail(path, message, remedy string) {
	c.faults = append(c.faults, finding.New("unreadable", finding.Place{File: path}, message, remedy))
}

// keep keeps an error, which is a finding.List wherever the input is at fault.
func (c *contents) keep(path string, err error) {
	if list, ok := errors.AsType[finding.List](err); ok {
		c.faults = append(c.faults, list...)
	} else if err != nil {
		c.fail(path, err.Error(), collect)
	}
}

func fault(rule string, place finding.Place, message, remedy string) error {
	return finding.List{finding.New(rule, place, message, remedy)}
}

func cutOff(place finding.Place, sign string) error {
	return fault("syntax", place, "is cut off: "+sign, "save the command's whole output again")
}

// told returns a fact of a source that leaves out what it does not know.
func told(value string) device.Text {
	value = strings.TrimSpace(value)
	return device.Text{Value: value, Known: value != ""}
}

// agentText returns a model or vendor as an Agent tells it. An underscore in that may stand for a space.
func agentText(value string) device.Text {
	text := told(value)
	text.Known = text.Known && !strings.Contains(value, "_")
	return text
}

// setSize takes a size that a source may have left out.
func (r *record) setSize(bytes *int64) {
	if bytes != nil {
		r.Size, r.Empty = max(*bytes, 0), *bytes == 0
	}
}

// setPath takes a path of the device, be it its kernel name or a link.
func (r *record) setPath(path string) {
	name, inDev := strings.CutPrefix(path, "/dev/")
	switch {
	case !inDev || name == "":
	case strings.Contains(name, "/"):
		r.addLink(path)
	default:
		r.Name = name
	}
}

func (r *record) addLink(link string) {
	if !slices.Contains(r.Links, link) {
		r.Links = append(r.Links, link)
	}
}

// typeOfName returns the type that a kernel name leaves no doubt about, or "".
func typeOfName(name string) string {
	if path := "/dev/" + name; device.IsKernelName(path) && slices.Contains([]string{"sd", "vd", "xvd", "nvme", "dasd", "loop"}, family(name)) {
		return device.Types(path)[0]
	}
	return ""
}

// family returns the part of a kernel name that the driver chooses, such as sd or nvme.
func family(name string) string {
	for _, lettered := range []string{"sd", "vd", "xvd", "hd", "dasd"} {
		if strings.HasPrefix(name, lettered) {
			return lettered
		}
	}
	if at := strings.IndexAny(name, "-0123456789"); at >= 0 {
		return name[:at]
	}
	return name
}
