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

// typos keeps a misspelt node or owner from passing for a finished retirement.
// Where a finished one looks the same, it only warns.
func (r *review) typos(request Request) {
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
	if request.Node != "" && !slices.Contains(nodes, request.Node) {
		unknown := fmt.Sprintf("--node %s matches no Node and no PV; see kubectl get nodes", request.Node)
		if r.mode == Gone {
			r.warn("%s", unknown)
		} else {
			r.refusal = append(r.refusal, unknown)
		}
	}
	if owner := request.Owner; owner != (cluster.Owner{}) && r.Find(owner) == nil && !slices.Contains(owners, owner.String()) {
		r.warn("%s does not exist and has no PV; the owners that have PVs: %s", owner, cmp.Or(strings.Join(schemas.Sorted(owners), ", "), "none"))
	}
}
