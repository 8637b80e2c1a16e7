package retire

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

// Reviewer has all that decides whether a retirement is safe.
type Reviewer struct {
	*cluster.Snapshot
	// Claims is those of every namespace.
	Claims []*corev1.PersistentVolumeClaim

	neighbours []*cluster.Volume
}

// NewReviewer reads what a snapshot lacks for that.
func NewReviewer(read *cluster.Reader, s *cluster.Snapshot) *Reviewer {
	return &Reviewer{s, cluster.ListAs[corev1.PersistentVolumeClaim](read, cluster.Claims, cluster.All), read.Neighbours()}
}

// Refusal returns why retire would refuse one PV, so that no other command advises what it will not do.
func (r *Reviewer) Refusal(pv string, mode Mode) cluster.Refusal {
	review := r.start(Request{PVs: []string{pv}, Mode: mode})
	review.all()
	return review.refusal
}

func (r *Reviewer) start(request Request) *review {
	return &review{work: work{Request: request, targets: choose(r.Snapshot, request)}, Reviewer: r, prospects: map[string]*prospect{}}
}

// review collects every reason to refuse a plan, and its warnings.
type review struct {
	work
	*Reviewer
	refusal  cluster.Refusal
	warnings []string
	// passing counts the reasons that end when a deleted claim has gone.
	passing int
	// prospects caches afterwards by node.
	prospects map[string]*prospect
}

func (r *review) refuse(pv string, reasons ...string) {
	for _, reason := range reasons {
		r.refusal = append(r.refusal, pv+": "+reason)
	}
}

func (r *review) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

func (r *review) chosen(d *cluster.Disk) bool {
	return slices.ContainsFunc(r.targets, func(t *target) bool { return t.UID == d.UID })
}

func (r *review) all() {
	if len(r.Operator) > 0 && !r.recycles() {
		// The operator wipes the Available PVs of any volume that is being deleted, and a temporary owner is such a volume.
		r.refusal = append(r.refusal, "the operator is running ("+r.Operator[0].Object+"); see kubectl localvolume adopt")
	}
	var nodes []string
	for _, t := range r.targets {
		if r.recycles() {
			r.recycle(t)
			nodes = append(nodes, t.Node)
			continue
		}
		if t.disk == nil {
			if Mode(t.Mode) != r.Mode {
				r.warn("%s: a run with --%s has already removed it, so --%s cannot apply to its disk", t.PV, t.Mode, r.Mode)
			}
			continue
		}
		if r.one(t); t.spared != "" {
			r.wipedOnReturn(t)
		} else if r.Mode != Gone || r.NoDiskmaker(t.Node) == "" {
			// Any write to a PV wakes its diskmaker.
			nodes = append(nodes, t.Node)
		}
	}
	for _, d := range r.Disks {
		if r.wipeable(d) && slices.Contains(nodes, d.Node) && !r.chosen(d) {
			r.wipes = append(r.wipes, d)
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
	case r.Mode == Erase:
		r.wipes = append(r.wipes, t.disk)
	default:
		r.refuse(t.PV, t.spared+", so it would be handed back Released, and be wiped; to save what is left, first run: "+survey.RetainCommand(t.PV))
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
		r.refuseClaimed(t, claimed)
	}
	r.refuse(t.PV, t.unfit(d)...)
	if r.Mode == KeepData {
		r.refuse(t.PV, r.forced(t)...)
	}
	if r.Mode == Erase {
		r.erasable(d)
	}
	if r.Mode != Gone {
		r.diskmaker(d)
	}
	r.sets(t)
	r.cautions(t)
}

// refuseClaimed refuses a PV that a claim has, and notes whether that claim has been deleted already.
func (r *review) refuseClaimed(t *target, claimed string) {
	r.refuse(t.PV, claimed+"; delete the claim, or the reservation, first")
	stays := func(c *corev1.PersistentVolumeClaim) bool {
		return c.Spec.VolumeName == t.PV && c.DeletionTimestamp == nil
	}
	if t.disk.Status.Phase == corev1.VolumeBound && !slices.ContainsFunc(r.Claims, stays) {
		r.passing++
	}
}

// claimant also finds a claim that asks for the PV by name, which the PV does not show.
func (r *review) claimant(t *target) string {
	if claimed := t.claimed(t.disk); claimed != "" || committed(t.disk) {
		return claimed
	}
	for _, claim := range r.Claims {
		if claim.Spec.VolumeName == t.PV || t.Claim != nil && t.Claim.UID == claim.UID {
			return fmt.Sprintf("it is reserved for claim %s/%s", claim.Namespace, claim.Name)
		}
	}
	return ""
}

// listed names a live volume that would make the PV again, and perhaps force-wipe its disk.
func (r *review) listed(t *target) string {
	f := t.disk.Fate
	if r.Mode == Gone && f.Outcome == survey.Lost && f.Astray == nil {
		// No PV is made for a path that leads nowhere, and the symlink stays if force wipe must be kept away.
		r.warn("%s: if its disk comes back while a volume or set asks for it, it gets a new PV that offers its data to any claim", t.PV)
		return ""
	}
	for _, request := range r.live(t.Node) {
		listing, title := t.disk.Report.Listing(request), r.title(request)
		paths := listing.To(f)
		for _, path := range paths {
			if to := listing.Fates[path]; to != nil && to.Disk == f.Disk || listing.Leads[path][f].Sure() {
				return fmt.Sprintf("%s still lists %s for node %s", title, path, t.Node)
			}
		}
		paths = slices.DeleteFunc(paths, func(path string) bool { return !slices.Contains(listing.Untraced, path) })
		staying := slices.DeleteFunc(listing.Spare, func(f *survey.Fate) bool { return r.Of[f].Retirement != nil || r.chosen(r.Of[f]) })
		switch lists := fmt.Sprintf("%s lists %s for node %s", title, strings.Join(paths, ", "), t.Node); {
		case len(paths) == 0:
		case len(paths) > len(staying) && request.Owner.Namespace == r.Namespace && request.Owner.String() == t.Owner.String():
			return lists + ". A PV does not record such a path, and the volume has too few other PVs there to explain each, so one may be this disk"
		default:
			r.warn("%s: %s; the cluster cannot show where that leads, so check on the node that it is another disk", t.PV, lists)
		}
	}
	return ""
}

// forced names each live volume whose force wipe may reach the disk, perhaps under another name. Only the PV's symlink keeps it away.
func (r *review) forced(t *target) (reasons []string) {
	for _, request := range r.live(t.Node) {
		if paths := t.disk.Report.Listing(request).To(t.disk.Fate); request.ForceWipe && len(paths) > 0 {
			reasons = append(reasons, fmt.Sprintf("%s has force wipe for %s on node %s, which may be this disk, and would erase it once it is freed; remove the force wipe in Git, and sync",
				r.title(request), strings.Join(paths, ", "), t.Node))
		}
	}
	return reasons
}

// live returns the requests that can take a disk on a node. All namespaces share its symlinks, but each has a diskmaker of its own.
func (r *review) live(name string) (requests []*survey.Request) {
	node := r.Nodes[name]
	for _, v := range slices.Concat(r.Volumes, r.neighbours) {
		for _, request := range v.Requests {
			if !v.Terminating() && v.Selects(node) && (v.Meta.Namespace == r.Namespace || request.Diskmaker.Selects(node)) {
				requests = append(requests, request)
			}
		}
	}
	return requests
}

func (r *review) title(request *survey.Request) string {
	if request.Owner.Namespace != r.Namespace {
		return request.Owner.String() + " in namespace " + request.Owner.Namespace
	}
	return request.Owner.String()
}

// intact checks that the PV leads to its disk, since something is about to use its path.
func (r *review) intact(d *cluster.Disk, user string) {
	if f := d.Fate; f.Faulty() {
		r.refuse(d.Name, fmt.Sprintf("it is %s, so %s would fail or hit another disk: %s; %s", f.Outcome, user, f.Reason, f.Remedy()))
	}
}

// erasable checks that a wipe hits the PV's own disk, and no other PV's data.
func (r *review) erasable(d *cluster.Disk) {
	const harm = ", so the wipe would destroy that PV's data; retire one of the two with --keep-data"
	r.intact(d, "the wipe")
	twin := func(other *survey.Fate) bool { return other != d.Fate && other.PV != nil && other.Disk == d.Fate.Disk }
	if i := slices.IndexFunc(d.Report.Fates, twin); i >= 0 {
		r.refuse(d.Name, "its disk is also that of "+d.Report.Fates[i].PV.Title()+harm)
	} else if d.Fate.Shared != nil {
		r.refuse(d.Name, "its disk is shared: "+d.Fate.Shared.String()+harm)
	}
}

// diskmaker checks that there is one to do the work.
func (r *review) diskmaker(d *cluster.Disk) {
	if _, ok := r.Configured[d.Spec.StorageClassName]; !ok {
		r.refuse(d.Name, fmt.Sprintf(`its class %s is missing from ConfigMap/%s; put %s back in Git, with the annotation %s: "true" if it is to be retired`,
			d.Spec.StorageClassName, schemas.ProvisionerConfig, d.Owner(), schemas.RetireAnnotation))
	}
	if why := r.NoDiskmaker(d.Node); why != "" {
		r.refuse(d.Name, fmt.Sprintf("node %s has no ready diskmaker: %s; bring it back, or use retire --gone if the node is dead", d.Node, why))
	} else if d.Provisioner() != d.Node {
		r.refuse(d.Name, fmt.Sprintf("the diskmaker of node %s did not make it, and ignores it; use retire --gone", d.Node))
	}
}

func (r *review) cautions(t *target) {
	d := t.disk
	if r.Mode != Gone && d.Terminating() && !d.HandedOver() && t.Owner.Kind == schemas.SetKind {
		// The diskmaker's cache keeps the deleted PV, and every pass over a set of that name would fail on it.
		r.warn("%s: after this run, restart the diskmaker on node %s before you create %s again, or that set makes no PV there: %s", t.PV, t.Node, t.Owner, r.RestartCommand(t.Node))
	}
	if r.Mode != Gone && t.Owner.Kind == schemas.SetKind && (d.WipePaused() || d.DueForWipe() && !d.HandedOver()) {
		// The diskmaker remembers a finished wipe by the PV's name, and the disk's next PV has the same name.
		r.warn("%s: after this run, restart the diskmaker on node %s before a set takes the disk again, or it may skip the disk's next wipe: %s", t.PV, t.Node, r.RestartCommand(t.Node))
	}
	if r.Mode == Gone && r.wipeable(d) && r.NoDiskmaker(t.Node) == "" {
		t.exposed, r.wipes = true, append(r.wipes, d)
		r.warn("%s: it is Released and node %s has a ready diskmaker, which this run wakes; if the disk still works, it may be wiped", t.PV, t.Node)
	}
	if r.Mode == Erase && d.ByKernelName() {
		r.warn("%s: its symlink %s leads to a kernel name, which may be another disk since a reboot; check on node %s before you erase it", t.PV, d.Path(), t.Node)
	}
	switch {
	case r.Mode == Erase && d.Terminating() && !released(d):
		r.warn("%s: it is already being deleted. If the diskmaker deleted it, the disk has been wiped; if someone else did, the data may remain", t.PV)
	case r.Mode == KeepData && (released(d) || reserved(d) && t.Claim != nil && d.Disposable()):
		r.warn("%s: it has been due for a wipe, so the data may be gone already", t.PV)
	case r.Mode == Gone:
		r.symlink(t)
	}
}
