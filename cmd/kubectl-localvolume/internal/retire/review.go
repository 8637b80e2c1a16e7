package retire

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

// review collects every reason to refuse a plan, and its warnings.
type review struct {
	*Plan
	*cluster.Snapshot
	claims     []*corev1.PersistentVolumeClaim
	neighbours []cluster.Neighbour
	refusal    cluster.Refusal
	// prospects caches afterwards by node.
	prospects map[string]*prospect
}

func (r *review) refuse(pv, reason string) { r.refusal = append(r.refusal, pv+": "+reason) }

func (r *review) chosen(d *cluster.Disk) bool {
	return slices.ContainsFunc(r.targets, func(t *target) bool { return t.UID == d.UID })
}

// names checks each --pv. One that does not exist is no fault, since an earlier run may have removed it.
func (r *review) names(ctx context.Context, request Request) error {
	for _, name := range schemas.Sorted(request.PVs) {
		if slices.ContainsFunc(r.targets, func(t *target) bool { return t.PV == name }) {
			continue
		}
		if i := slices.IndexFunc(r.Disks, func(d *cluster.Disk) bool { return d.Name == name }); i >= 0 {
			d := r.Disks[i]
			r.refuse(name, fmt.Sprintf("it belongs to %s in namespace %s, on node %s, which the other arguments rule out", d.Owner(), d.OwnerNamespace(), d.Node))
			continue
		}
		switch pv, err := r.client.Get(ctx, cluster.PVs, name); {
		case err != nil:
			return err
		case pv != nil:
			r.refuse(name, "no diskmaker made it: it is not a local PV with the label "+schemas.OwnerKindLabel)
		default:
			r.warn("%s: there is no such PV", name)
		}
	}
	return nil
}

func (r *review) all() {
	if len(r.Operator.Parts) > 0 {
		// The operator wipes the Available PVs of any volume that is being deleted, and a temporary owner is such a volume.
		r.refusal = append(r.refusal, "the operator is running ("+r.Operator.Parts[0].Object+"); see kubectl localvolume adopt")
	}
	var nodes []string
	for _, t := range r.targets {
		if t.disk == nil {
			if Mode(t.Mode) != r.mode {
				r.warn("%s: a run with --%s has already removed it, so --%s cannot apply to its disk", t.PV, t.Mode, r.mode)
			}
			continue
		}
		if r.one(t); t.spared != "" {
			r.wipedOnReturn(t)
		} else if r.mode != Gone || r.NoDiskmaker(t.Node) == "" {
			// Any write to a PV wakes its diskmaker.
			nodes = append(nodes, t.Node)
		}
	}
	for _, node := range schemas.Sorted(nodes) {
		for _, d := range r.On(node) {
			if r.wipeable(d) && !r.chosen(d) {
				r.wipes = append(r.wipes, d)
			}
		}
	}
}

// wipeable reports whether a reconcile on its node erases the disk.
func (r *review) wipeable(d *cluster.Disk) bool {
	_, configured := r.Configured[d.Spec.StorageClassName]
	return configured && d.DueForWipe()
}

// wipedOnReturn checks a PV that is handed back. If it was Released before its retirement, it is so again, and the diskmaker wipes it.
func (r *review) wipedOnReturn(t *target) {
	switch {
	case !t.disk.WipePaused() && !t.disk.DueForWipe():
	case r.mode == Erase:
		r.wipes = append(r.wipes, t.disk)
	default:
		r.refuse(t.PV, t.spared+", so it would be handed back Released, and be wiped; to save what is left, first run: "+cluster.KeepCommand(t.PV))
	}
}

func (r *review) one(t *target) {
	d := t.disk
	claimed, listed := r.claimant(t), r.listed(t)
	switch {
	case t.begun && claimed != "":
		t.spared = claimed
		return
	case t.begun && listed != "" && !committed(d):
		t.spared = listed
		return
	case t.begun && listed != "":
		r.warn("%s: %s, so its disk gets a new PV; it is too late to keep this one", t.PV, listed)
	case listed != "":
		r.refuse(t.PV, listed+"; remove the path in Git, or annotate the whole volume "+schemas.RetireAnnotation+`: "true", and sync with pruning`)
	}
	if claimed != "" {
		r.refuse(t.PV, claimed+"; delete the claim, or the reservation, first")
	}
	for _, reason := range t.unfit(d) {
		r.refuse(t.PV, reason)
	}
	if r.mode == KeepData {
		r.forceWipe(t)
	}
	if r.mode != Gone {
		r.diskmaker(d)
	}
	r.sets(t)
	r.cautions(t)
}

// claimant also finds a claim that asks for the PV by name, which the PV does not show.
func (r *review) claimant(t *target) string {
	if claimed := t.claimed(t.disk); claimed != "" || committed(t.disk) {
		return claimed
	}
	for _, claim := range r.claims {
		if claim.Spec.VolumeName == t.PV || t.Claim != nil && t.Claim.UID == claim.UID {
			return fmt.Sprintf("it is reserved for claim %s/%s", claim.Namespace, claim.Name)
		}
	}
	return ""
}

// listed names a live volume that would make the PV again, and perhaps force-wipe its disk.
func (r *review) listed(t *target) string {
	leaving := func(d *cluster.Disk) bool { return d.Retirement != nil || r.chosen(d) }
	for _, v := range r.live(t.Node) {
		match := r.MatchPaths(v, t.disk, leaving)
		untraced := fmt.Sprintf("%s lists %s for node %s", r.title(v), strings.Join(match.Untraced, ", "), t.Node)
		switch {
		case match.Path != "":
			return fmt.Sprintf("%s still lists %s for node %s", r.title(v), match.Path, t.Node)
		case match.Outnumbered && v == r.Find(t.Owner):
			return untraced + ". A PV does not record such a path, and the volume has too few other PVs there to explain each, so one may be this disk"
		case len(match.Untraced) > 0:
			r.warn("%s: %s; the cluster cannot show where that leads, so check on the node that it is another disk", t.PV, untraced)
		}
	}
	return ""
}

// forceWipe refuses to free a disk that a live volume may list under another name. Only the PV's symlink keeps force wipe from erasing it.
func (r *review) forceWipe(t *target) {
	for _, v := range r.live(t.Node) {
		if forced := r.ForceWipes(v, t.disk); len(forced) > 0 {
			r.refuse(t.PV, fmt.Sprintf("%s has force wipe for %s on node %s, which may be this disk, and would erase it once it is freed; remove the force wipe in Git, and sync",
				r.title(v), strings.Join(forced, ", "), t.Node))
		}
	}
}

// live returns the volumes and sets that can take a disk on a node. All namespaces share its symlinks.
func (r *review) live(node string) []*cluster.Volume {
	live := slices.Clone(r.Volumes)
	for _, other := range r.neighbours {
		if other.Reaches(r.Nodes[node]) {
			live = append(live, other.Volume)
		}
	}
	return slices.DeleteFunc(live, func(v *cluster.Volume) bool { return v.Terminating() || !v.Selects(r.Nodes[node]) })
}

func (r *review) title(v *cluster.Volume) string {
	if v.Meta.Namespace != r.Namespace {
		return v.Owner().String() + " in namespace " + v.Meta.Namespace
	}
	return v.Owner().String()
}

// diskmaker checks that there is one to do the work.
func (r *review) diskmaker(d *cluster.Disk) {
	if _, ok := r.Configured[d.Spec.StorageClassName]; !ok {
		r.refuse(d.Name, fmt.Sprintf(`its class %s is missing from ConfigMap/%s; put %s back in Git with the annotation %s: "true"`,
			d.Spec.StorageClassName, schemas.ProvisionerConfig, d.Owner(), schemas.RetireAnnotation))
	}
	if why := r.NoDiskmaker(d.Node); why != "" {
		r.refuse(d.Name, fmt.Sprintf("node %s has no ready diskmaker: %s; bring it back, or use --gone if the node is dead", d.Node, why))
	} else if d.Provisioner() != d.Node {
		r.refuse(d.Name, fmt.Sprintf("the diskmaker of node %s did not make it, and ignores it; use --gone", d.Node))
	}
}

func (r *review) cautions(t *target) {
	d := t.disk
	if r.mode != Gone && d.Terminating() && !d.HandedOver() && t.Owner.Kind == schemas.SetKind {
		// The diskmaker's cache keeps the deleted PV, and every pass over a set of that name would fail on it.
		r.warn("%s: after this run, restart the diskmaker on node %s before you create %s again, or that set makes no PV there: %s", t.PV, t.Node, t.Owner, r.RestartCommand(t.Node))
	}
	if r.mode != Gone && t.Owner.Kind == schemas.SetKind && (d.WipePaused() || d.DueForWipe() && !d.HandedOver()) {
		// The diskmaker remembers a finished wipe by the PV's name, and the disk's next PV has the same name.
		r.warn("%s: after this run, restart the diskmaker on node %s before a set takes the disk again, or it may skip the disk's next wipe: %s", t.PV, t.Node, r.RestartCommand(t.Node))
	}
	if r.mode == Gone && r.wipeable(d) && r.NoDiskmaker(t.Node) == "" {
		t.exposed, r.wipes = true, append(r.wipes, d)
		r.warn("%s: it is Released and node %s has a ready diskmaker, which this run wakes; if the disk still works, it may be wiped", t.PV, t.Node)
	}
	if r.mode == Erase && d.ByKernelName() {
		r.warn("%s: its symlink %s leads to a kernel name, which may be another disk since a reboot; check on node %s before you erase it", t.PV, d.Spec.Local.Path, t.Node)
	}
	switch {
	case r.mode == Erase && d.Terminating() && !released(d):
		r.warn("%s: it is already being deleted. If the diskmaker deleted it, the disk has been wiped; if someone else did, the data may remain", t.PV)
	case r.mode == KeepData && (released(d) || reserved(d) && t.Claim != nil && d.Disposable()):
		r.warn("%s: it has been due for a wipe, so the data may be gone already", t.PV)
	case r.mode == Gone && r.NoDiskmaker(t.Node) == "":
		r.warn("%s: node %s is alive, so the symlink %s stays there; remove it by hand", t.PV, t.Node, d.Spec.Local.Path)
	}
}
