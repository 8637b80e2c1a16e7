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

func (c *check) describe(v *cluster.Volume) (Volume, error) {
	volume := Volume{Owner: v.Owner(), Ready: true, Rows: []Row{}}
	// shares has, for each class, the nodes that must have PVs.
	shares, matched := map[*survey.Request][]*share{}, 0
	for _, report := range c.Survey().Reports {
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
	meaning, err := hash.Meaning(&v.Resource)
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
		if c.stranded(d) != "" {
			stranded++
			continue
		}
		row.PVs.add(d)
		row.Capacity.Add(*d.Spec.Capacity.Storage())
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
		shortfall = "every PV here is being deleted or retired"
	case stranded > 0:
		shortfall = "every PV here is stranded"
	}
	row.Reason = cmp.Or(classFault(c.Snapshot, sh.Class), c.warnings[source{v.Owner(), sh.node}], shortfall)
	return row
}

func asksForDisks(r *survey.Request) bool {
	return len(r.Paths) > 0 || r.Filter != nil && r.Filter.Limit > 0
}

func (p *Phases) add(d *cluster.Disk) {
	switch phase := d.Status.Phase; {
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
