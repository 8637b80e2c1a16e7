// Package plan sums up what becomes of every disk of a cluster. The answers themselves are those of package survey.
package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/lvrender/lvrender/cmd/internal/survey"
)

// Plan is what one cluster's volumes and sets do to its disks.
type Plan struct {
	// Cluster is the name within a fleet, or "". Release is that of its diskmaker, or "".
	Cluster string `json:"-"`
	Release string `json:"-"`
	// Disks is sorted by node, and is then in the order of the node's inventory.
	Disks []survey.Row `json:"disks"`
	// Missing is the listed paths that no selected node has.
	Missing []Path `json:"missing"`
	// Unplaced is the listed paths of which the hardware does not tell whether any selected node has them.
	Unplaced []Path  `json:"unplaced"`
	Classes  []Class `json:"classes"`
	// UnknownNodes is the nodes that a volume or set asks for, and whose disks the hardware does not tell.
	UnknownNodes []Node `json:"unknownNodes"`
	// Notes is whole sentences on what else the hardware leaves open.
	Notes []string `json:"notes"`
	// Date is the day of the oldest source that has a date, as 2006-01-02.
	Date string `json:"date,omitempty"`

	// Alarms is what a fleet's owner should look at in this cluster.
	Alarms map[Alarm]bool `json:"-"`
}

// Path is a device path that a volume lists.
type Path struct {
	Cluster string `json:"cluster,omitempty"`
	Object  string `json:"object"`
	Class   string `json:"class"`
	Path    string `json:"path"`
	// Reason is set for an unplaced path, and names the source that would settle it.
	Reason string `json:"reason,omitempty"`
}

// Class sums the PVs that a class keeps and gets. A stranded PV does not count.
type Class struct {
	Cluster string `json:"cluster,omitempty"`
	Class   string `json:"class"`
	PVs     int    `json:"pvs"`
	Bytes   int64  `json:"capacityBytes"`
	// New and Uncertain count those of the PVs that do not exist yet, and those whose outcome is not certain.
	New       int `json:"new"`
	Uncertain int `json:"uncertain"`
	// Incomplete is set if the class may have more capacity: a size is unknown, or a path or a node that it asks for is.
	Incomplete bool `json:"incomplete"`
}

// Node names a node.
type Node struct {
	Cluster string `json:"cluster,omitempty"`
	Node    string `json:"node"`
}

// New returns the plan of a survey. cluster is its name within a fleet, or "".
func New(cluster string, found *survey.Survey) *Plan {
	p := &Plan{Cluster: cluster, Notes: slices.Clone(found.Hardware.Notes), Alarms: map[Alarm]bool{}}
	for _, gap := range found.Gaps() {
		if p.Alarms[unknown] = true; !gap.InRows {
			p.Notes = append(p.Notes, "The hardware has a gap: "+gap.Says+".")
		}
	}
	if date := found.Hardware.Date; !date.IsZero() {
		p.Date = date.UTC().Format(time.DateOnly)
	}
	for _, node := range found.Unknown() {
		p.UnknownNodes = append(p.UnknownNodes, Node{cluster, node})
	}
	if found.Whole && !found.Hardware.HasPVs() {
		p.Notes = append(p.Notes, "The hardware has no PV, so every disk counts as not yet taken. If the cluster has local PVs, save them with its Nodes.")
	}
	classes := map[string]*Class{}
	for _, c := range found.Coverage {
		class, unplaced := cmp.Or(classes[c.Class], &Class{Cluster: cluster, Class: c.Class}), len(p.Unplaced)
		p.addPaths(c)
		classes[c.Class], class.Incomplete = class, class.Incomplete || c.Open || len(p.Unplaced) > unplaced
	}
	rows := 0
	for _, report := range found.Reports {
		rows += len(report.Fates)
	}
	p.Disks = make([]survey.Row, 0, rows)
	for _, report := range found.Reports {
		for _, v := range report.Visits {
			if v.Filter != nil && v.Served.Possible() && !report.Node.Shows(v.Filter) {
				classes[v.Class].Incomplete = true
			}
		}
		// A path that may lead to any of several disks gives one PV.
		counted := map[string]bool{}
		for _, fate := range report.Fates {
			disk := survey.Describe(report, fate)
			disk.Cluster = cluster
			p.notice(disk, fate)
			if p.Disks = append(p.Disks, disk); fate.Winner != nil && !counted[disk.PV] {
				classes[disk.Class].add(fate)
				counted[disk.PV] = disk.PV != ""
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		p.Classes = append(p.Classes, *classes[name])
	}
	return p
}

func (p *Plan) addPaths(c *survey.Coverage) {
	for i, exists := range c.Exists {
		path := Path{Cluster: p.Cluster, Object: c.Owner.String(), Class: c.Class, Path: c.Paths[i]}
		if !exists.Possible() {
			p.Missing, p.Alarms[missing] = append(p.Missing, path), true
		} else if c.Unplaced(i) {
			path.Reason = exists.Why
			p.Unplaced = append(p.Unplaced, path)
		}
	}
}

func (c *Class) add(fate *survey.Fate) {
	bytes := fate.Bytes()
	c.PVs, c.Bytes, c.Incomplete = c.PVs+1, c.Bytes+bytes, c.Incomplete || bytes == 0
	if fate.Outcome != survey.Keep {
		c.New++
	}
	if !fate.Certain {
		c.Uncertain++
	}
}

// String names the path with its volume and class.
func (p Path) String() string { return fmt.Sprintf("%s (%s, class %s)", p.Path, p.Object, p.Class) }
