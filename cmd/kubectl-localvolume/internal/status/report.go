// Package status tells whether the volumes are ready, and why not.
package status

import (
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
)

// Options says what to report on, and what counts as ready.
type Options struct {
	// Only limits the report to one volume or set, unless it is zero.
	Only       cluster.Owner
	MinPerNode int
	// AllDisks also demands that nothing is Missing.
	AllDisks bool
	// Expect, unless it is empty, limits the report to these volumes and sets, and demands that each has this hash.Meaning.
	Expect map[cluster.Owner]string

	// rolledOut also demands that every diskmaker is of the DaemonSet's present template.
	rolledOut bool
}

func (o Options) covers(owner cluster.Owner) bool {
	_, expected := o.Expect[owner]
	return (o.Only == cluster.Owner{} || o.Only == owner) && (expected || len(o.Expect) == 0)
}

// Report is the answer. Its JSON is a promise: see docs/plugin.md.
type Report struct {
	Namespace string `json:"namespace"`
	Ready     bool   `json:"ready"`
	// Reason is set when there is no volume to report on, or a rollout is awaited.
	Reason  string   `json:"reason,omitempty"`
	Volumes []Volume `json:"volumes"`
	// Faulty is the PVs that are lost, broken or shared, or offer old data. With any, the report is not ready.
	Faulty     []Notice `json:"faulty"`
	Stranded   []Notice `json:"stranded"`
	Released   []Notice `json:"released"`
	DueForWipe []Notice `json:"dueForWipe"`
	Mismatched []Notice `json:"mismatched"`
	Retiring   []Notice `json:"retiring"`
	Operator   []string `json:"operator"`
	// Restarts is the diskmakers that may have stopped looking for a disk that is missing.
	Restarts []Restart `json:"restarts,omitempty"`
	// Notes is what else limits the report.
	Notes []string `json:"notes,omitempty"`
	// Drift is set if the cluster was compared with Git. It has no bearing on Ready.
	Drift *Drift `json:"drift,omitempty"`

	check *check
}

// Volume is the state of one volume or set.
type Volume struct {
	cluster.Owner
	Ready bool `json:"ready"`
	// Reason is set when the cause lies with no one node.
	Reason string `json:"reason,omitempty"`
	Rows   []Row  `json:"rows"`
	// Missing is what it asks for and does not have.
	Missing []Missing `json:"missing,omitempty"`
	// Assumed says, in sentences, what the report takes for granted because the cluster cannot show it.
	Assumed []string `json:"assumed,omitempty"`

	// listed is how many disks it lists, over all its nodes.
	listed int
}

// Missing is something that a volume or set asks for and does not have.
type Missing struct {
	// What is disk, class, host or discovery.
	What  string `json:"what"`
	Class string `json:"class,omitempty"`
	// Node is "" for a class, and for a disk that may belong on any of several nodes.
	Node string `json:"node,omitempty"`
	// Paths is a disk's path. It has several where Count of them have no PV, and the cluster cannot tell which.
	Paths  []string `json:"paths,omitempty"`
	Count  int      `json:"count,omitempty"`
	Reason string   `json:"reason"`
}

// The values of Missing.What.
const (
	missingDisk      = "disk"
	missingClass     = "class"
	missingHost      = "host"
	missingDiscovery = "discovery"
)

// Restart is the command that restarts one node's diskmaker. If Node is "", the user puts the node in place of NODE.
type Restart struct {
	Node    string `json:"node,omitempty"`
	Command string `json:"command"`
}

// Row is one class of a volume on one node.
type Row struct {
	Class          string            `json:"class"`
	Node           string            `json:"node"`
	DiskmakerReady bool              `json:"diskmakerReady"`
	PVs            Phases            `json:"pvs"`
	Capacity       resource.Quantity `json:"capacity"`
	Reason         string            `json:"reason,omitempty"`

	// blocks is whether the row's node keeps its volume from being ready.
	blocks bool
}

// Phases counts the PVs that are not stranded. Other is those that are Pending, Failed, lost, broken or being deleted.
type Phases struct {
	Available int `json:"available"`
	Bound     int `json:"bound"`
	Released  int `json:"released"`
	Other     int `json:"other"`
}

// Notice is a PV that needs attention.
type Notice struct {
	PV    string `json:"pv"`
	Owner string `json:"owner"`
	Node  string `json:"node"`
	// Fault is lost, broken, shared or old-data, for a PV that is Faulty.
	Fault  string `json:"fault,omitempty"`
	Reason string `json:"reason"`
	Remedy string `json:"remedy,omitempty"`
}
