package scaffold

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
)

// candidate is one device of a node, and whether a volume is to list it.
type candidate struct {
	*device.Disk
	node *hardware.Node
	// paths is the stable paths that are known to lead to it and to nothing else, the best first.
	paths []string
	// obstacle says why it is not listed, or is "".
	obstacle string
}

const (
	askLsblk = `; the node's "lsblk -J -O -b", run as root, would settle it`
	askLinks = `; the node's "ls -l /dev/disk/by-id /dev/disk/by-path" would settle it`
)

// judge returns every device of the hardware, by node.
func judge(known *hardware.Hardware) [][]*candidate {
	hasNodes := slices.ContainsFunc(known.Nodes, func(n *hardware.Node) bool { return n.Object != nil })
	var nodes [][]*candidate
	for _, node := range known.Nodes {
		// Before a cluster exists there is no Node, and no PV either. Only signs of a PV count against a disk.
		asked := *node
		asked.Object = cmp.Or(node.Object, &corev1.Node{})
		report := (&survey.Setup{}).On(&asked)
		var candidates []*candidate
		for _, fate := range report.Fates {
			c := &candidate{Disk: fate.Disk, node: node, paths: stablePaths(node.Host, fate.Disk)}
			c.obstacle = cmp.Or(heldBy(fate), obstacle(fate.Disk), report.Doubt, mayBeHeld(fate), unselectable(node, hasNodes))
			candidates = append(candidates, c)
		}
		nodes = append(nodes, candidates)
	}
	all := slices.Concat(nodes...)
	refuseTwins(all)
	for _, c := range all {
		if c.obstacle == "" {
			c.obstacle = c.choosePath()
		}
	}
	return nodes
}

func heldBy(fate *survey.Fate) string {
	switch {
	case fate.PV != nil && fate.PV.Claim() != "":
		return "it has the PV " + fate.PV.Name + ", bound to " + fate.PV.Claim()
	case fate.PV != nil:
		return "it has the PV " + fate.PV.Name + ", of class " + fate.PV.Spec.StorageClassName
	case fate.Name != "":
		return "it is mounted for the PV " + fate.Name
	}
	return ""
}

// mayBeHeld reads a fate under a setup that asks for nothing, in which only a PV can leave a doubt.
func mayBeHeld(fate *survey.Fate) string {
	if fate.Certain {
		return ""
	}
	return "it may be the disk of one of the node's PVs" + askLinks
}

// kinds names the lsblk types other than disk that are common on a node.
var kinds = map[string]string{
	"part": "a partition", "lvm": "a logical volume", "mpath": "a multipath device", "crypt": "an encrypted device", "loop": "a loop device", "rom": "an optical drive",
}

// obstacle says why a device is not known to be a blank, spare, whole disk. Facts come before doubts.
func obstacle(d *device.Disk) string {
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
	case d.Filesystem.Value == "mpath_member":
		return "it is one path of a multipath device"
	case d.Filesystem.Value != "":
		return holds(d.Filesystem) + d.Data()
	case !eligible.Possible():
		return eligible.Why
	case d.Data() != "":
		return holds(d.PartitionTable) + d.Data()
	case slices.ContainsFunc(d.Links, func(link string) bool { return strings.Contains(link, "/usb-") || strings.Contains(link, "-usb-") }):
		return "it is attached by USB"
	case d.System.Probable():
		return "it may be the system's disk"
	case !d.Filesystem.Known || d.Type == "":
		return "the hardware does not tell what is on it" + askLsblk
	case !eligible.Sure():
		return eligible.Why
	case !d.PartitionTable.Known:
		return "the hardware does not tell whether it has a partition table; lsblk shows that from util-linux 2.33 on"
	case d.System.Possible():
		return "the hardware does not tell which disk is the system's" + askLsblk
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

// hostname returns the value by which a selector names a node.
func hostname(node *hardware.Node) string {
	if node.Object == nil {
		return node.Name
	}
	return node.Object.Labels[corev1.LabelHostname]
}

func unselectable(node *hardware.Node, hasNodes bool) string {
	switch host := hostname(node); {
	case node.Object == nil && hasNodes:
		return "it is blank, but the cluster has no Node of this name"
	case host == "":
		return "it is blank, but its Node lacks the label " + corev1.LabelHostname
	case len(validation.IsValidLabelValue(host)) > 0:
		return "it is blank, but no node can have this host name; name the file after its node"
	}
	return ""
}

// refuseTwins keeps out a disk that shows up twice, on two nodes or by two paths. Two PVs on it would overwrite each other.
func refuseTwins(all []*candidate) {
	byKey := map[string][]*candidate{}
	for _, c := range all {
		if worldWideName(c.Disk) != "" {
			byKey[c.TwinKey()] = append(byKey[c.TwinKey()], c)
		}
	}
	for _, c := range all {
		for _, other := range byKey[c.TwinKey()] {
			switch {
			case other == c || c.obstacle != "":
			case device.Twins(c.Disk, other.Disk):
				c.obstacle = "it has the WWN of " + other.String() + " on " + other.node.Name + ", so the two are one disk"
			default:
				c.obstacle = "it shares its WWN with another disk, " + other.String() + " on " + other.node.Name + ", so a path that is made of it may lead to either"
			}
		}
	}
}
