package status

import (
	"cmp"
	"fmt"
	"slices"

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
		c.missingPaths(volume, request, here)
		for _, sh := range here {
			if request.Filter != nil {
				c.missingMatches(volume, sh)
			}
			for _, d := range sh.pvs {
				if f := d.Fate; f.Unseen && !f.Certain && !f.Faulty() && len(f.Suspects) > 0 && !c.stranded(f) {
					volume.Missing = append(volume.Missing, Missing{What: missingDiscovery, Node: sh.node,
						Reason: fmt.Sprintf("it cannot tell whether the disk of %s is gone or is now %s; to find out, collect the hardware and run lvrender plan", d.Name, f.Suspects[0])})
				}
			}
		}
	}
}

func (c *check) missingHosts(volume *Volume, request *survey.Request) {
	for _, host := range c.Survey.Absent(request.Selector) {
		reason := "the node selector names it, but the cluster has no such node"
		if node := c.Nodes[host]; node != nil {
			reason = fmt.Sprintf("the node selector names it, but does not match the node of that name, whose label %s is %q", corev1.LabelHostname, node.Labels[corev1.LabelHostname])
		}
		volume.Missing = append(volume.Missing, Missing{What: missingHost, Node: host, Reason: reason})
	}
}

// missingMatches names the disks that, going by discovery, a set has yet to take on one node.
func (c *check) missingMatches(volume *Volume, sh *share) {
	if !sh.report.Node.Ordered && c.DiscoveryFault == nil && c.discovery.Runs(c.Nodes[sh.node]) {
		volume.Missing = append(volume.Missing, Missing{What: missingDiscovery, Node: sh.node,
			Reason: "the node has no discovery result yet, so the set's disks there are not known; see the pods of DaemonSet/" + schemas.DiscoveryDaemonSet})
	}
	for _, f := range sh.report.Fates {
		switch w := f.Wish(sh.Request); {
		case w == nil || f.PV != nil || !w.Gets.Possible():
		case !f.Disk.Eligible().Plausible():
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

// home is where a path must have a PV: on one node, or on any one of several.
type home []*share

// node is "" if there are several.
func (h home) node() string {
	if len(h) > 1 {
		return ""
	}
	return h[0].node
}

// missingPaths names the listed disks of one class that have no PV.
func (c *check) missingPaths(volume *Volume, request *survey.Request, shares []*share) {
	if len(shares) == 0 {
		return
	}
	// untraced has the paths that can only be counted, by their home's node.
	untraced := map[string][]string{}
	for _, path := range schemas.Sorted(request.Paths) {
		for _, h := range homesOf(path, shares) {
			volume.listed++
			sh := h[0]
			switch f := sh.Fates[path]; {
			case c.absent(path, h):
				c.lack(volume, h, path)
			case (f == nil || len(h) > 1) && hardware.LeavesNoTrace(path):
				untraced[h.node()] = append(untraced[h.node()], path)
			case f == nil || len(h) > 1 || f.Outcome != survey.Keep || f.PV == nil || !sh.Owns(f.PV) || c.Of[f].Leaving() || f.PV.Status.Phase == corev1.VolumeFailed:
				c.lack(volume, h, path)
			case !device.IsKernelName(path) && !sh.Leads[path][f].Sure():
				volume.Assumed = append(volume.Assumed, fmt.Sprintf("%s on %s is the disk of %s, since the names are alike", path, sh.node, f.Name))
			}
		}
	}
	left := 0
	for _, sh := range shares {
		c.countPaths(volume, home{sh}, untraced[sh.node], sh.spare)
		left += max(sh.spare-len(untraced[sh.node]), 0)
	}
	c.countPaths(volume, shares, untraced[""], left)
}

// absent reports whether all the diskmakers of a home have said that a path does not exist.
func (c *check) absent(path string, h home) bool {
	return !slices.ContainsFunc(h, func(sh *share) bool { return !c.Absent(sh.node, path) })
}

// homesOf returns each place in which a path must have a PV.
func homesOf(path string, shares []*share) []home {
	var sure, probable []home
	for _, sh := range shares {
		if f := sh.Fates[path]; f != nil && (sh.Leads[path][f].Sure() || f.PV != nil && sh.Owns(f.PV)) {
			sure = append(sure, home{sh})
		} else if f != nil {
			probable = append(probable, home{sh})
		}
	}
	switch {
	case !device.Unique(path) || len(sure) > 1:
		// Virtual machines often give their disks the same ids. A name that two nodes have is no one disk's.
		return slices.Collect(slices.Chunk(home(shares), 1))
	case len(sure) == 1:
		return sure
	case len(probable) == 1:
		return probable
	}
	return []home{shares}
}

// countPaths compares the paths that no PV can be traced to with the number of PVs that may be theirs.
func (c *check) countPaths(volume *Volume, h home, paths []string, pvs int) {
	switch {
	case len(paths) == 0:
	case pvs == 0:
		for _, path := range paths {
			c.lack(volume, h, path)
		}
	case pvs < len(paths):
		volume.Missing = append(volume.Missing, Missing{What: missingDisk, Class: h[0].Class, Node: h.node(), Paths: paths, Count: len(paths) - pvs,
			Reason: "there are fewer PVs than paths, and a PV does not record such a path; check on the node which of them is absent, mounted, partitioned or busy"})
		c.mayHaveStopped(h)
	default:
		assumed := "there is a PV for " + pathsOn(paths, h.node()) + ", since the numbers add up"
		if pvs > len(paths) {
			assumed += fmt.Sprintf("; %d more may be stranded", pvs-len(paths))
		}
		volume.Assumed = append(volume.Assumed, assumed)
	}
}

// lack records a path with no PV.
func (c *check) lack(volume *Volume, h home, path string) {
	volume.Missing = append(volume.Missing, Missing{What: missingDisk, Class: h[0].Class, Node: h.node(), Paths: []string{path}, Count: 1, Reason: c.whyNoPV(path, h)})
	c.mayHaveStopped(h)
}

// whyNoPV explains a listed path that has no PV on any of the shares' nodes. The diskmaker itself writes no event when it refuses a disk.
func (c *check) whyNoPV(path string, shares []*share) string {
	sh := shares[0]
	if why := cmp.Or(c.fault(sh), c.whyNot(sh, sh.Fates[path])); len(shares) == 1 && why != "" {
		return why
	}
	reason := "discovery shows no disk under this path: it is absent, partitioned or read-only, or the path is mistyped"
	const causes = "the disk is absent, mounted, partitioned or busy, or the path is mistyped"
	switch {
	case c.absent(path, shares):
		reason = "the diskmaker has said that the path does not exist; if it does by now, restart the diskmaker"
	case hardware.LeavesNoTrace(path):
		reason = causes + "; the cluster cannot show where such a path leads, so check on the node"
	case slices.ContainsFunc(shares, func(sh *share) bool { return !sh.report.Node.Ordered }):
		reason = causes + "; a LocalVolumeDiscovery on the volume's nodes would tell more"
	}
	for _, sh := range shares {
		// Discovery leaves out a disk that has partitions, but shows those.
		if slices.ContainsFunc(sh.report.Node.Disks, func(d *device.Disk) bool {
			return device.DiskOf(d.Path()) == path || device.DiskOf(d.KernelPath()) == path
		}) {
			reason = "the diskmaker refuses it, since it has partitions on " + sh.node
		}
	}
	return cmp.Or(classFault(c.Snapshot, sh.Class), reason)
}

// whyNot words the fate of a listed disk, which may be nil. It returns "" if that explains nothing.
func (c *check) whyNot(sh *share, f *survey.Fate) string {
	switch {
	case f == nil:
		return ""
	case f.PV == nil && f.New() && f.Certain:
		return fmt.Sprintf("discovery shows %s as free; if no PV comes, look for a leftover symlink to it under /mnt/local-storage on the node", f.Disk)
	case f.PV == nil && f.Disk.Data() != "":
		return fmt.Sprintf("%s holds %s; %s", f.Disk, f.Disk.Data(), f.Reason)
	case f.PV == nil || f.PV.Foreign():
		return fmt.Sprintf("%s: %s", f.Disk, f.Reason)
	case !sh.Owns(f.PV):
		return fmt.Sprintf("the disk already has the PV %s, of %s and class %s", f.PV.Name, f.PV.OwnerID(), f.PV.Spec.StorageClassName)
	case f.Faulty():
		return fmt.Sprintf("the disk's PV %s is %s", f.PV.Name, f.Outcome)
	case c.Of[f].Leaving():
		return "the disk's PV " + f.PV.Name + " is being deleted or retired"
	case f.PV.Status.Phase == corev1.VolumeFailed:
		return "the disk's PV " + f.PV.Name + " has the phase Failed"
	case f.Outcome == survey.Strand:
		return f.Reason
	}
	return ""
}

// mayHaveStopped notes a diskmaker that, up to release 4.21, stops looking when none of a volume's disks is free.
func (c *check) mayHaveStopped(h home) {
	switch settings := c.Diskmaker.Settings; {
	case c.Manager == nil, settings.Tagged >= release.DeviceLinks, settings.Tagged == 0 && settings.TLS.MinVersion != "":
	case len(h) > 1, c.fault(h[0]) == "":
		c.asleep[h.node()] = true
	}
}

// fault says why no disk at all can get a PV for a share, or returns "".
func (c *check) fault(sh *share) string {
	if why := c.NoDiskmaker(sh.node); why != "" {
		return "the node has no ready diskmaker: " + why
	}
	return classFault(c.Snapshot, sh.Class)
}
