package retire

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

// names checks each --pv. One that does not exist is no fault in a retirement, since an earlier run may have removed it.
func (r *review) names(read *cluster.Reader) {
	for _, name := range schemas.Sorted(r.PVs) {
		switch i := slices.IndexFunc(r.Disks, func(d *cluster.Disk) bool { return d.Name == name }); {
		case slices.ContainsFunc(r.targets, func(t *target) bool { return t.PV == name }):
		case i >= 0:
			d := r.Disks[i]
			r.refuse(name, fmt.Sprintf("it belongs to %s in namespace %s, on node %s, which the other arguments rule out", d.Owner(), d.OwnerNamespace(), d.Node))
		case len(read.Get(cluster.PVs, name)) > 0:
			r.refuse(name, "no diskmaker made it: it is not a local PV with the label "+schemas.OwnerKindLabel)
		case r.recycles():
			r.refuse(name, "there is no such PV; if its disk has just been wiped, it is back within a minute")
		default:
			r.warn("%s: there is no such PV", name)
		}
	}
}

// typos keeps a misspelt node or owner from passing for a finished retirement.
// Where a finished one looks the same, it only warns.
func (r *review) typos() {
	var nodes, owners []string
	for name, node := range r.Nodes {
		nodes = append(nodes, name, node.Labels[corev1.LabelHostname])
	}
	for _, d := range r.Own() {
		nodes, owners = append(nodes, d.Node, d.Labels[corev1.LabelHostname]), append(owners, d.Owner().String())
	}
	for _, h := range r.TempOwners {
		nodes, owners = append(nodes, h.Node), append(owners, h.Owner.String())
	}
	if r.Node != "" && !slices.Contains(nodes, r.Node) {
		unknown := fmt.Sprintf("--node %s matches no Node and no PV; see kubectl get nodes", r.Node)
		if r.Mode == Gone {
			r.warn("%s", unknown)
		} else {
			r.refusal = append(r.refusal, unknown)
		}
	}
	if owner := r.Owner; owner != (cluster.Owner{}) && r.Find(owner) == nil && !slices.Contains(owners, owner.String()) {
		r.warn("%s does not exist and has no PV; the owners that have PVs: %s", owner, cmp.Or(strings.Join(schemas.Sorted(owners), ", "), "none"))
	}
}
