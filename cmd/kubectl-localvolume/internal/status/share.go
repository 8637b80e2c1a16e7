package status

import (
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
)

// share is what one class of a volume or set has on one node.
type share struct {
	*survey.Request
	node   string
	report *survey.Report
	// pvs is the PVs that were made for it, stranded ones too. total is how many of them count towards being ready.
	pvs   []*cluster.Disk
	total int

	// The rest is for a volume. leads has the disks to which each of its paths may lead, and pvOf the PV of each path that has one.
	leads map[string]map[*survey.Fate]device.Truth
	pvOf  map[string]*cluster.Disk
	// untraced is the paths, such as those under by-path, that no PV can be traced to.
	// spare is how many usable PVs no other path explains, and so may be theirs.
	untraced []string
	spare    int
}

func (c *check) newShare(request *survey.Request, report *survey.Report) *share {
	sh := &share{Request: request, node: report.Node.Name, report: report}
	for _, d := range c.On(sh.node) {
		if request.Owns(d.PV) && d.OwnerNamespace() == c.Namespace {
			sh.pvs = append(sh.pvs, d)
		}
	}
	if request.Filter != nil {
		c.matchFilter(sh)
	} else {
		c.matchPaths(sh)
	}
	if _, configured := c.Configured[sh.Class]; !configured {
		// That strands them all.
		sh.total, sh.spare, sh.pvOf = 0, 0, nil
	}
	return sh
}

// leaving reports whether no new claim can count on a PV.
func leaving(d *cluster.Disk) bool { return d.Terminating() || d.Retirement != nil }

// fate returns the model's view of a PV's disk. It has one for every PV of the node.
func (sh *share) fate(d *cluster.Disk) *survey.Fate {
	return sh.report.Fates[slices.IndexFunc(sh.report.Fates, func(f *survey.Fate) bool { return f.PV == d.PV })]
}

// matchFilter finds the PVs that a set still asks for.
func (c *check) matchFilter(sh *share) {
	for _, d := range sh.pvs {
		// Discovery tells more of a disk than its PV does, but only counts where it is surely the same disk.
		disk := d.Disk()
		if f := sh.fate(d); f.Outcome == survey.Strand && f.Certain {
			disk = f.Disk
		}
		if matches := sh.Filter.Matches(disk); !matches.Possible() {
			c.unwanted[d] = "its owner's filters no longer match its disk: " + matches.Why
		} else if !leaving(d) {
			sh.total++
		}
	}
}

// matchPaths pairs a volume's paths with its PVs.
func (c *check) matchPaths(sh *share) {
	paths := schemas.Sorted(sh.Paths)
	sh.leads, sh.pvOf = map[string]map[*survey.Fate]device.Truth{}, map[string]*cluster.Disk{}
	for _, path := range paths {
		// Most paths of a list that many nodes share lead nowhere on this one.
		if leads := sh.report.Resolve(path); len(leads) > 0 {
			sh.leads[path] = leads
		}
	}
	listed, counted := sh.pair(paths)
	for _, path := range paths {
		if f, _ := sh.target(path); f == nil && hardware.LeavesNoTrace(path) {
			sh.untraced = append(sh.untraced, path)
		}
	}
	for _, d := range sh.pvs {
		if listed[d] {
			continue
		}
		fate := sh.fate(d)
		suspects := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
			_, may := sh.leads[path][fate]
			return !may || sh.pvOf[path] != nil
		})
		switch {
		case len(suspects) == 0:
			c.unwanted[d] = "its owner no longer lists its disk"
		case !slices.ContainsFunc(suspects, hardware.LeavesNoTrace):
			c.unwanted[d] = "its owner may no longer list its disk; check on the node where these lead: " + finding.Few(suspects, 8)
		case !leaving(d):
			sh.spare++
		}
	}
	sh.total = len(counted) + min(sh.spare, len(sh.untraced))
}

// pair fills pvOf. It returns the PVs that a path leads to, and those of them that are in pvOf.
func (sh *share) pair(paths []string) (listed, counted map[*cluster.Disk]bool) {
	listed, counted = map[*cluster.Disk]bool{}, map[*cluster.Disk]bool{}
	for _, truth := range []device.Truth{device.Yes, device.Likely} {
		for _, d := range sh.pvs {
			fate := sh.fate(d)
			for _, path := range paths {
				// The namespaces of an NVMe drive share its serial number, so a likeness to a PV that has its path proves nothing.
				if sh.leads[path][fate] != truth || !truth.Sure() && listed[d] && !device.IsKernelName(path) {
					continue
				}
				if listed[d] = true; sh.pvOf[path] == nil && !leaving(d) {
					sh.pvOf[path], counted[d] = d, true
				}
			}
		}
	}
	return listed, counted
}

// target returns the disk to which a path surely or probably leads, or nil.
func (sh *share) target(path string) (best *survey.Fate, truth device.Truth) {
	for _, f := range sh.report.Fates {
		// Of two disks that are equally likely, the one with no PV is what a path with no PV is about.
		if leads := sh.leads[path][f]; leads > truth || best != nil && leads == truth && best.PV != nil {
			best, truth = f, leads
		}
	}
	return best, truth
}
