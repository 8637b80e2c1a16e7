package status

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

func (r *Report) addNotices(c *check, claims []*corev1.PersistentVolumeClaim) {
	s, options := c.Snapshot, c.Options
	leaving := map[types.UID]bool{}
	for _, claim := range claims {
		leaving[claim.UID] = claim.DeletionTimestamp != nil
	}
	r.Stranded, r.DueForWipe, r.Mismatched, r.Retiring = []Notice{}, []Notice{}, []Notice{}, []Notice{}
	for _, d := range s.Own() {
		if !options.covers(d.Owner()) {
			continue
		}
		note := func(list *[]Notice, reason string) {
			if reason != "" {
				*list = append(*list, Notice{d.Name, d.Owner().String(), d.Node, reason})
			}
		}
		if d.Retirement != nil {
			note(&r.Retiring, resume(d.Retirement))
		} else {
			note(&r.Stranded, c.stranded(d))
		}
		note(&r.DueForWipe, wipe(s, d, leaving))
		note(&r.Mismatched, mismatch(s, d))
	}
	for _, h := range s.TempOwners {
		if options.covers(h.Owner) && !slices.ContainsFunc(r.Retiring, func(n Notice) bool { return n.PV == h.PV }) {
			r.Retiring = append(r.Retiring, Notice{h.PV, h.Owner.String(), h.Node, resume(h.Retirement)})
		}
	}
}

func resume(r *cluster.Retirement) string {
	return "to finish, run: " + shellescape.QuoteCommand([]string{"kubectl", "localvolume", "retire", "--pv", r.PV, "--" + string(r.Mode)})
}

// stranded says why the PV would not come back after its next release, or returns "".
func (c *check) stranded(d *cluster.Disk) string {
	owner, node := c.Find(d.Owner()), c.Nodes[d.Node]
	_, configured := c.Configured[d.Spec.StorageClassName]
	switch {
	case node == nil:
		return "its node is not in the cluster"
	case owner == nil:
		return "its owner does not exist"
	case !configured:
		return "its class is missing from ConfigMap/" + schemas.ProvisionerConfig
	case !owner.Selects(node):
		return "its owner no longer selects its node"
	case !slices.Contains(owner.ClassNames(), d.Spec.StorageClassName):
		return "its owner no longer has its class"
	}
	return c.unwanted[d]
}

// wipe says when the PV's disk is erased. leaving is the claims that are being deleted.
func wipe(s *cluster.Snapshot, d *cluster.Disk, leaving map[types.UID]bool) string {
	if claim := d.Spec.ClaimRef; claim != nil && leaving[claim.UID] && d.Disposable() {
		return fmt.Sprintf("its claim %s/%s is being deleted; wiped once that is gone", claim.Namespace, claim.Name)
	}
	if d.WipePaused() {
		return "a retirement has paused its wipe; it is wiped if the retirement is called off, or is finished with --erase"
	}
	if !d.DueForWipe() {
		return ""
	}
	when := "as soon as the diskmaker next works on its node"
	if _, ok := s.Configured[d.Spec.StorageClassName]; !ok {
		when = "once its class is back in the ConfigMap"
	} else if s.NoDiskmaker(d.Node) != "" {
		when = "once a diskmaker runs on its node"
	}
	if claim := d.Spec.ClaimRef; claim != nil {
		return fmt.Sprintf("released by claim %s/%s; wiped %s", claim.Namespace, claim.Name, when)
	}
	return "wiped " + when
}

// mismatch compares what was fixed when the PV was made with what its class says now.
func mismatch(s *cluster.Snapshot, d *cluster.Disk) string {
	var differences []string
	if config, ok := s.Configured[d.Spec.StorageClassName]; ok && d.Spec.VolumeMode != nil {
		if mode := cmp.Or(config.VolumeMode, corev1.PersistentVolumeFilesystem); mode != *d.Spec.VolumeMode {
			differences = append(differences, fmt.Sprintf("its mode is %s, its class's %s", *d.Spec.VolumeMode, mode))
		}
	}
	policy := d.Spec.PersistentVolumeReclaimPolicy
	if class := s.Classes[d.Spec.StorageClassName]; class != nil && class.ReclaimPolicy != nil && *class.ReclaimPolicy != policy {
		differences = append(differences, fmt.Sprintf("its reclaim policy is %s, its class's %s", policy, *class.ReclaimPolicy))
	}
	return strings.Join(differences, "; ")
}
