package status

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

func describe(s *cluster.Snapshot, v *cluster.Volume, warnings map[source]string, minPerNode int) Volume {
	volume := Volume{Owner: v.Owner(), Ready: true, Rows: []Row{}}
	classes := v.ClassNames()
	matched := 0
	for _, node := range slices.Sorted(maps.Keys(s.Nodes)) {
		if !v.Selects(s.Nodes[node]) {
			continue
		}
		rows, total := count(s, v, classes, node)
		noDiskmaker := s.NoDiskmaker(node)
		for _, row := range rows {
			row.DiskmakerReady, row.Reason = noDiskmaker == "", noDiskmaker
			if row.Reason == "" && (row.PVs == Phases{} || total < minPerNode) {
				row.Reason = cmp.Or(classFault(s, row.Class), warnings[source{v.Owner(), node}], shortfall(total, minPerNode))
			}
			volume.Rows = append(volume.Rows, row)
		}
		if total == 0 && passedOver(s, v, node) {
			continue
		}
		matched++
		volume.Ready = volume.Ready && noDiskmaker == "" && total >= minPerNode
	}
	slices.SortStableFunc(volume.Rows, func(a, b Row) int { return cmp.Compare(a.Class, b.Class) })
	switch {
	case v.Terminating():
		volume.Ready, volume.Reason = false, "it is being deleted, and makes no PV"
	case matched == 0:
		volume.Ready, volume.Reason = false, "no node matches"
	case len(classes) == 0:
		volume.Reason = "it lists no class"
	}
	return volume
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

// count returns a row for each class, and how many of their PVs are not being deleted.
func count(s *cluster.Snapshot, v *cluster.Volume, classes []string, node string) (rows []Row, total int) {
	for _, class := range classes {
		row := Row{Class: class, Node: node}
		for _, d := range s.On(node) {
			if d.Labelled() != v.Owner() || d.OwnerNamespace() != s.Namespace || d.Spec.StorageClassName != class {
				continue
			}
			row.PVs.add(d)
			row.Capacity.Add(*d.Spec.Capacity.Storage())
			if !d.Terminating() {
				total++
			}
		}
		rows = append(rows, row)
	}
	return rows, total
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

func shortfall(total, wanted int) string {
	if total > 0 && total < wanted {
		return fmt.Sprintf("the node has %d of %d PVs", total, wanted)
	}
	return "the diskmaker has taken no disk, and gave no warning"
}
