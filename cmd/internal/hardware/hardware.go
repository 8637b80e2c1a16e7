package hardware

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas/device"
)

// Hardware is what is known of one cluster's nodes and disks.
type Hardware struct {
	// Nodes is sorted by name. If one of them has a Node object, it is taken to hold every node of the cluster.
	Nodes []*Node
	// Date is the oldest time at which a source says that it was taken, or zero.
	Date time.Time
	// Notes is whole sentences on what the reader must know, such as that two sources contradict each other.
	Notes []string
	// Gaps is those of the notes that tell of something that was left out or left in doubt.
	Gaps []string
	// Mismatches is what the files show of having been mixed up.
	Mismatches []Mismatch
	// Unreadable is set for an old side's hardware that could not be read, of which nothing is known.
	Unreadable bool
}

// HasPVs reports whether any node has a PV. If none has, the cluster is new, or its PVs were not saved with its Nodes.
func (h *Hardware) HasPVs() bool {
	return slices.ContainsFunc(h.Nodes, func(n *Node) bool { return len(n.PVs)+len(n.OtherPVs) > 0 })
}

// Node is what is known of one node.
type Node struct {
	Name string
	// Object has the labels and taints. Where it is nil, they are unknown but for the hostname label, and PVs may be incomplete.
	Object *corev1.Node
	// Host is never nil. It has no disks if no source tells them.
	*device.Host
	// PVs is the node's PVs that a diskmaker made, for any namespace.
	PVs []*PV
	// OtherPVs is its other local PVs, such as those written by hand or made by the static provisioner.
	OtherPVs []*PV
	// Orphans is its device links that have outlived their PVs.
	Orphans []*DeviceLink
	// SavedAfter names the PVs that existed before its lsblk was run. The disk of any other may have been added since.
	// It is nil if the files do not tell, as those that were saved together by hand.
	SavedAfter []string
}

// Mismatch says that some of the files cannot all be true.
type Mismatch struct {
	// Nodes is the nodes that they are about, and Why is a clause that names the files and what they disagree on.
	Nodes []string
	Why   string
}
