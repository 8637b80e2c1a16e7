package status

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/release"
)

// findMissing names the hosts, classes and disks that a volume or set asks for and does not have.
func (c *check) findMissing(volume *Volume, v *cluster.Volume, shares map[*survey.Request][]*share) {
	for i, request := range v.Requests {
		if i == 0 {
			c.missingHosts(volume, request)
		}
		here := shares[request]
		if asksForDisks(request) && !slices.ContainsFunc(here, func(sh *share) bool { return sh.total > 0 }) {
			volume.Missing = append(volume.Missing, Missing{What: missingClass, Class: request.Class,
				Reason: cmp.Or(classFault(c.Snapshot, request.Class), "it has no PV on any node")})
		}
		if request.Filter == nil {
			c.missingPaths(volume, request, here)
			continue
		}
		for _, sh := range here {
			c.missingMatches(volume, sh)
		}
	}
}

func (c *check) missingHosts(volume *Volume, request *survey.Request) {
	for _, host := range c.Survey().Absent(request.Selector) {
		reason := "the node selector names it, but the cluster has no such node"
		if node := c.Nodes[host]; node != nil {
			reason = fmt.Sprintf("the node selector names it, but does not match the node of that name, whose label %s is %q", corev1.LabelHostname, node.Labels[corev1.LabelHostname])
		}
		volume.Missing = append(volume.Missing, Missing{What: missingHost, Node: host, Reason: reason})
	}
}

// missingMatches names the disks that, going by discovery, a set has yet to take on one node.
func (c *check) missingMatches(volume *Volume, sh *share) {
	if c.Discovered[sh.node] == nil && c.discovery.Runs(c.Nodes[sh.node]) {
		volume.Missing = append(volume.Missing, Missing{What: missingDiscovery, Node: sh.node,
			Reason: "the node has no discovery result yet, so the set's disks there are not known; see the pods of DaemonSet/" + schemas.DiscoveryDaemonSet})
	}
	for _, f := range sh.report.Fates {
		switch w := f.Wish(sh.Request); {
		case w == nil || f.PV != nil || !w.Gets.Possible():
		case f.Disk.Eligible().Truth == device.Unlikely:
			volume.Assumed = append(volume.Assumed, fmt.Sprintf("the set skips %s on %s, since %s", f.Disk, sh.node, f.Disk.Eligible().Why))
		case w.Gets.Plausible():
			reason := "discovery shows " + f.Disk.String() + " as blank, and the set matches it; its PV should come within two minutes"
			if f.Disk.Removable.Possible() {
				reason += ", unless it is removable"
			}
			volume.Missing = append(volume.Missing, Missing{What: missingDisk, Class: sh.Class, Node: sh.node, Paths: []string{f.Disk.Path()}, Count: 1,
				Reason: cmp.Or(c.fault(sh), reason)})
		}
	}
}

// missingPaths names the listed disks of one class that have no PV.
func (c *check) missingPaths(volume *Volume, request *survey.Request, shares []*share) {
	if len(shares) == 0 {
		return
	}
	// untraced has the paths that can only be counted, by node. Those that may be on any of several nodes are under nil.
	untraced := map[*share][]string{}
	for _, path := range schemas.Sorted(request.Paths) {
		homes := homesOf(path, shares)
		volume.listed += len(homes)
		for _, sh := range homes {
			switch {
			case sh == nil && hardware.LeavesNoTrace(path), sh != nil && slices.Contains(sh.untraced, path):
				untraced[sh] = append(untraced[sh], path)
			case sh == nil || sh.pvOf[path] == nil || sh.pvOf[path].Status.Phase == corev1.VolumeFailed:
				c.lack(volume, sh, shares, path)
			case !device.IsKernelName(path) && !sh.leads[path][sh.fate(sh.pvOf[path])].Sure():
				volume.Assumed = append(volume.Assumed, fmt.Sprintf("%s on %s is the disk of %s, since the names are alike", path, sh.node, sh.pvOf[path].Name))
			}
		}
	}
	left := 0
	for _, sh := range shares {
		c.countPaths(volume, sh, shares, untraced[sh], sh.spare)
		left += max(sh.spare-len(untraced[sh]), 0)
	}
	c.countPaths(volume, nil, shares, untraced[nil], left)
}

// homesOf returns the nodes on which a path must have a PV. A lone nil is any one of several.
func homesOf(path string, shares []*share) []*share {
	var sure, probable []*share
	for _, sh := range shares {
		if _, truth := sh.target(path); sh.pvOf[path] != nil || truth.Sure() {
			sure = append(sure, sh)
		} else if truth == device.Likely {
			probable = append(probable, sh)
		}
	}
	switch {
	case !device.Unique(path) || len(sure) > 1 || len(shares) == 1:
		// Virtual machines often give their disks the same ids. A name that two nodes have is no one disk's.
		return shares
	case len(sure) == 1:
		return sure
	case len(probable) == 1:
		return probable
	}
	return []*share{nil}
}

// countPaths compares the paths that no PV can be traced to with the number of PVs that may be theirs.
func (c *check) countPaths(volume *Volume, sh *share, shares []*share, paths []string, pvs int) {
	node, where := "", ""
	if sh != nil {
		node, where = sh.node, " on "+sh.node
	}
	switch {
	case len(paths) == 0:
	case pvs == 0:
		for _, path := range paths {
			c.lack(volume, sh, shares, path)
		}
	case pvs < len(paths):
		volume.Missing = append(volume.Missing, Missing{What: missingDisk, Class: shares[0].Class, Node: node, Paths: paths, Count: len(paths) - pvs,
			Reason: "there are fewer PVs than paths, and a PV does not record such a path; check on the node which of them is absent, mounted, partitioned or busy"})
		c.mayHaveStopped(sh)
	default:
		assumed := "there is a PV for " + strings.Join(paths, ", ") + where + ", since the numbers add up"
		if pvs > len(paths) {
			assumed += fmt.Sprintf("; %d more may be stranded", pvs-len(paths))
		}
		volume.Assumed = append(volume.Assumed, assumed)
	}
}

// lack records a path with no PV, on one node or, if sh is nil, on any of the shares' nodes.
func (c *check) lack(volume *Volume, sh *share, shares []*share, path string) {
	missing := Missing{What: missingDisk, Class: shares[0].Class, Paths: []string{path}, Count: 1}
	if sh != nil {
		missing.Node, shares = sh.node, []*share{sh}
	}
	missing.Reason = c.whyNoPV(path, shares)
	volume.Missing = append(volume.Missing, missing)
	c.mayHaveStopped(sh)
}

// mayHaveStopped notes a diskmaker that, up to release 4.21, stops looking when none of a volume's disks is free.
func (c *check) mayHaveStopped(sh *share) {
	switch settings := c.Diskmaker.Settings; {
	case c.Manager == nil, settings.Tagged >= release.DeviceLinks, settings.Tagged == 0 && settings.TLS.MinVersion != "":
	case sh == nil:
		c.asleep[""] = true
	case c.fault(sh) == "":
		c.asleep[sh.node] = true
	}
}

// fault says why no disk at all can get a PV for a share, or returns "".
func (c *check) fault(sh *share) string {
	if why := c.NoDiskmaker(sh.node); why != "" {
		return "the node has no ready diskmaker: " + why
	}
	return classFault(c.Snapshot, sh.Class)
}
