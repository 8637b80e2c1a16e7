package scaffold

import (
	"cmp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
)

// Candidate is one device of a node, and whether a volume may list it.
type Candidate struct {
	*device.Disk
	Node *hardware.Node
	// Paths is the stable paths that are known to lead to it and to nothing else, the best first.
	Paths []string
	// Obstacle says why it may not be listed, or is "".
	Obstacle string
	// assumed is set if the hardware does not tell what is on it, and the user says that such disks are blank.
	assumed bool
}

// Choose returns the devices of each of the hardware's nodes. Those with no obstacle
// are whole disks that are proved to be blank and nobody's, and have a stable path.
func Choose(known *hardware.Hardware) [][]*Candidate { return choose(known, false) }

func choose(known *hardware.Hardware, assumeBlank bool) (nodes [][]*Candidate) {
	found := new(survey.Setup).Survey(withNodes(known))
	for _, report := range found.Reports {
		var candidates []*Candidate
		for _, fate := range report.Fates {
			if fate.Apart {
				continue
			}
			c := &Candidate{Disk: fate.Disk, Node: report.Node, assumed: assumeBlank && untold(fate.Disk)}
			c.Paths = stablePaths(report.Node.Host, c.Disk, c.assumed)
			c.Obstacle = cmp.Or(claimed(fate), unsuited(fate.Disk), c.doubt(), unselectable(report.Node), report.Doubt, c.unproved(found, fate))
			if c.Obstacle == "" {
				c.Obstacle = c.choosePath()
			}
			candidates = append(candidates, c)
		}
		nodes = append(nodes, candidates)
	}
	return nodes
}

// untold reports whether a whole disk's contents are unknown, as they are in an installer's inventory.
func untold(d *device.Disk) bool { return d.Type == "disk" && !d.Filesystem.Known }

// onUntoldDisks reports whether a device is built on others that are not known. The paths of a multipath device are known by their WWN.
func onUntoldDisks(d *device.Disk) bool {
	return d.Parent == nil && d.Type != "mpath" && (d.Mapped() || strings.HasPrefix(d.Name, "md"))
}

const unknownSystem = "the hardware does not tell which disk is the system's"

// tellsSystem reports whether it is known which of a node's devices has the operating system.
func tellsSystem(node *hardware.Node) bool {
	return slices.ContainsFunc(node.Disks, (*device.Disk).IsSystemDisk)
}

func hasNodes(known *hardware.Hardware) bool {
	return slices.ContainsFunc(known.Nodes, func(n *hardware.Node) bool { return n.Object != nil })
}

// withNodes gives hardware that has no Node objects one for each node. Before a cluster exists
// there is no Node, and no PV either, so only the signs of a PV count against a disk.
func withNodes(known *hardware.Hardware) *hardware.Hardware {
	if hasNodes(known) {
		return known
	}
	named := &hardware.Hardware{Mismatches: known.Mismatches}
	for _, node := range known.Nodes {
		copied := *node
		copied.Object = &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: node.Name, Labels: map[string]string{corev1.LabelHostname: node.Name}}}
		named.Nodes = append(named.Nodes, &copied)
	}
	return named
}

// claimed says who has or may have a disk, or is "".
func claimed(fate *survey.Fate) string {
	switch {
	case fate.PV != nil:
		return "it has the PV " + fate.PV.Title()
	case fate.Name != "":
		return "it is mounted for the PV " + fate.Name
	case fate.Shared != nil:
		return fate.Shared.String()
	}
	return ""
}

// unproved leaves the last word to the survey.
func (c *Candidate) unproved(found *survey.Survey, fate *survey.Fate) string {
	if !fate.Blank() && (!c.assumed || !fate.Unclaimed()) {
		return "it is not known to be blank and free: " + fate.Reason
	}
	// Two PVs on a disk that shows up twice would overwrite each other.
	if twin := found.Twin(fate); twin != nil {
		return twin.String()
	}
	return ""
}

// kinds names the lsblk types other than disk that are common on a node.
var kinds = map[string]string{
	"part": "a partition", "lvm": "a logical volume", "mpath": "a multipath device", "crypt": "an encrypted device", "loop": "a loop device", "rom": "an optical drive",
}

// unsuited says which fact keeps a device from being a blank, spare, whole disk, or is "".
func unsuited(d *device.Disk) string {
	eligible := d.Eligible()
	switch {
	case d.IsSystemDisk():
		return eligible.Why
	case d.Type != "disk" && d.Type != "":
		what := "it is " + cmp.Or(kinds[d.Type], "of type "+d.Type)
		if d.Data() != "" {
			what += " that holds " + d.Data()
		}
		return what + ", and init lists only whole disks"
	case d.IsPath():
		return "it is one path of a multipath device"
	case d.Filesystem.Value != "":
		return holds(d.Filesystem) + d.Data()
	case !eligible.Possible():
		return eligible.Why
	case d.Data() != "":
		return holds(d.PartitionTable) + d.Data()
	case slices.ContainsFunc(d.Links, func(link string) bool { return strings.Contains(link, "/usb-") || strings.Contains(link, "-usb-") }):
		return "it is attached by USB"
	}
	return ""
}

// doubt says what the hardware leaves open and the user has not vouched for, or is "".
func (c *Candidate) doubt() string {
	switch d, eligible := c.Disk, c.Eligible(); {
	case d.System.Probable():
		return "it may be the system's disk"
	case c.assumed && !tellsSystem(c.Node):
		return unknownSystem + device.AskLsblk
	case c.assumed && slices.ContainsFunc(c.Node.Disks, onUntoldDisks):
		return "the node has a logical volume or an array, and the hardware does not tell on which disks" + device.AskLsblk
	case !c.assumed && !d.Filesystem.Known || d.Type == "":
		return "the hardware does not tell what is on it" + device.AskLsblk
	case !d.Present().Sure():
		return d.Present().Why
	case !eligible.Plausible() || !c.assumed && !eligible.Sure():
		return eligible.Why
	case !c.assumed && !d.PartitionTable.Known:
		return "the hardware does not tell whether it has a partition table; lsblk shows that from util-linux 2.33 on"
	case d.System.Possible():
		return unknownSystem + device.AskLsblk
	case d.Size == 0:
		return "the hardware gives it no size"
	}
	return ""
}

// holds begins a reason that names a signature, on which the sources may disagree.
func holds(signature device.Text) string {
	if signature.Known {
		return "it holds "
	}
	return "it may hold "
}

func unselectable(node *hardware.Node) string {
	if node.Object == nil {
		return "it looks blank, but the cluster has no Node of this name"
	}
	switch host := node.Object.Labels[corev1.LabelHostname]; {
	case host == "":
		return "it looks blank, but its Node lacks the label " + corev1.LabelHostname
	case len(validation.IsValidLabelValue(host)) > 0:
		return "it looks blank, but no node can have this host name; name the file after its node"
	}
	return ""
}
