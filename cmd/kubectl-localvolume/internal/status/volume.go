package status

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/functions/hash"
	"github.com/lvrender/lvrender/schemas"
)

// share is what one class of a volume or set has on one node.
type share struct {
	*survey.Request
	*survey.Listing
	node   string
	report *survey.Report
	// pvs is the PVs that were made for it, and total how many of them count towards being ready.
	pvs   []*cluster.Disk
	total int
	// spare is how many of the listing's spare PVs can serve a claim.
	spare int
}

func (c *check) newShare(request *survey.Request, report *survey.Report) *share {
	sh := &share{Request: request, Listing: report.Listing(request), node: report.Node.Name, report: report}
	for _, f := range report.Fates {
		d := c.Of[f]
		if d == nil || !request.Owns(d.PV) {
			continue
		}
		sh.pvs, c.counted[f] = append(sh.pvs, d), f.Asked.Possible() && slices.Contains(sh.Spare, f)
		switch {
		case d.Leaving():
		case c.counted[f]:
			sh.spare++
		case f.Outcome == survey.Keep:
			sh.total++
		}
	}
	sh.total += min(sh.spare, len(sh.Untraced))
	return sh
}

func (c *check) describe(v *cluster.Volume) (Volume, error) {
	volume := Volume{Owner: v.Owner(), Ready: true, Rows: []Row{}}
	// shares has, for each class, the nodes that must have PVs.
	shares, matched := map[*survey.Request][]*share{}, 0
	for _, report := range c.Survey.Reports {
		node := report.Node.Name
		if !v.Selects(c.Nodes[node]) {
			continue
		}
		var here []*share
		total := 0
		for _, request := range v.Requests {
			sh := c.newShare(request, report)
			here, total = append(here, sh), total+sh.total
		}
		needed, served := total > 0 || !passedOver(c.Snapshot, v, node), c.NoDiskmaker(node) == ""
		blocks := needed && (!served || total < c.MinPerNode)
		for _, sh := range here {
			row := c.row(v, sh, total)
			row.blocks = blocks
			volume.Rows = append(volume.Rows, row)
			if needed {
				shares[sh.Request] = append(shares[sh.Request], sh)
			}
			if served && total == 0 && !v.Terminating() && classFault(c.Snapshot, sh.Class) == "" && asksForDisks(sh.Request) {
				// The node may have been labelled after its diskmaker last looked at the volume.
				c.asleep[node] = true
			}
		}
		if needed {
			matched, volume.Ready = matched+1, volume.Ready && !blocks
		}
	}
	slices.SortStableFunc(volume.Rows, func(a, b Row) int { return cmp.Compare(a.Class, b.Class) })
	if !v.Terminating() {
		c.findMissing(&volume, v, shares)
	}
	volume.Ready = volume.Ready && (!c.AllDisks || len(volume.Missing) == 0)
	outdated, err := c.outdated(v)
	switch {
	case v.Terminating():
		volume.Ready, volume.Reason = false, "it is being deleted, and makes no PV"
	case outdated:
		volume.Ready, volume.Reason = false, "the cluster has another revision of it than --expect names"
	case matched == 0:
		volume.Ready, volume.Reason = false, "no node matches"
	case len(v.Requests) == 0:
		volume.Reason = "it lists no class"
	}
	return volume, err
}

// outdated reports whether a volume differs from the revision that is expected.
func (c *check) outdated(v *cluster.Volume) (bool, error) {
	want, expected := c.Expect[v.Owner()]
	if !expected {
		return false, nil
	}
	meaning, err := hash.Meaning(v.Resource)
	return meaning != want, err
}

// passedOver reports whether a taint keeps a volume with no selector off a node.
// That is how such a volume stays off the control plane, so it is no fault.
func passedOver(s *cluster.Snapshot, v *cluster.Volume, node string) bool {
	if v.Placement.NodeSelector != nil || s.Manager == nil || s.Pods[node] != nil {
		return false
	}
	_, lasting := s.Diskmaker.Repelled(s.Nodes[node])
	return lasting
}

// row describes a share. total is the volume's PVs on that node, over all its classes.
func (c *check) row(v *cluster.Volume, sh *share, total int) Row {
	row := Row{Class: sh.Class, Node: sh.node, Reason: c.NoDiskmaker(sh.node)}
	row.DiskmakerReady = row.Reason == ""
	stranded := 0
	for _, d := range sh.pvs {
		if c.stranded(d.Fate) {
			stranded++
			continue
		}
		if row.PVs.add(d); !d.Fate.Faulty() {
			row.Capacity.Add(*d.Spec.Capacity.Storage())
		}
	}
	if row.Reason != "" || (row.PVs != Phases{} && total >= c.MinPerNode) {
		return row
	}
	shortfall := "the diskmaker has taken no disk, and gave no warning"
	switch {
	case total > 0 && total < c.MinPerNode:
		shortfall = fmt.Sprintf("the node has %d of %d PVs", total, c.MinPerNode)
	case !asksForDisks(sh.Request):
		shortfall = "it asks for no disk of this class"
	case row.PVs != Phases{}:
		shortfall = "every PV here is lost, broken, or being deleted or retired"
	case stranded > 0:
		shortfall = "every PV here is stranded"
	}
	for _, w := range c.Warnings {
		if w.Owner == v.Owner() && w.Node == sh.node {
			shortfall = w.Text
		}
	}
	row.Reason = cmp.Or(classFault(c.Snapshot, sh.Class), shortfall)
	return row
}

func asksForDisks(r *survey.Request) bool {
	return len(r.Paths) > 0 || r.Filter != nil && r.Filter.Limit > 0
}

func (p *Phases) add(d *cluster.Disk) {
	switch phase := d.Status.Phase; {
	case d.Fate.Faulty():
		p.Other++
	case phase == corev1.VolumeBound:
		p.Bound++
	case phase == corev1.VolumeAvailable && !d.Terminating():
		p.Available++
	case phase == corev1.VolumeReleased && !d.Terminating():
		p.Released++
	default:
		p.Other++
	}
}

func classFault(s *cluster.Snapshot, class string) string {
	if _, ok := s.Configured[class]; !ok {
		return "the class is missing from ConfigMap/" + schemas.ProvisionerConfig
	}
	if s.Classes[class] == nil {
		return "StorageClass/" + class + " is missing"
	}
	return ""
}
