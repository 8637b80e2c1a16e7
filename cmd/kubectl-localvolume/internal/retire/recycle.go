package retire

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
)

// The modes that put a PV back into service. Each makes one write and then waits, so it has no progress to record.
const (
	// renew has the diskmaker wipe the disk, delete the PV and make it again from its class.
	renew Mode = "renew"
	// rebind reserves the PV for one claim.
	rebind Mode = "rebind"
)

// Recycling returns the request to reserve PVs for a claim, or to erase them if it has no name.
func Recycling(pvs []string, claim types.NamespacedName) Request {
	if claim.Name == "" {
		return Request{PVs: pvs, Mode: renew}
	}
	return Request{PVs: pvs, Mode: rebind, For: claim}
}

func (p *work) recycles() bool { return p.Mode == renew || p.Mode == rebind }

// inherited reports whether the PV's claim is the one that the plan is for.
func (p *work) inherited(d *cluster.Disk) bool {
	return p.Mode == rebind && d.Claim() == p.For.String()
}

// wipeClaim names the made-up claim that releases an Available PV for its wipe.
func wipeClaim(d *cluster.Disk) string { return "recycle-" + string(d.UID) }

// renewing reports whether an earlier run has asked for the wipe in that way. Kubernetes may not have marked the PV Released yet.
func renewing(d *cluster.Disk) bool {
	return d.Spec.ClaimRef != nil && d.Spec.ClaimRef.Name == wipeClaim(d) && d.Disposable()
}

// recycle checks one PV.
func (r *review) recycle(t *target) {
	switch d := t.disk; {
	case t.begun:
		r.refuse(t.PV, "its retirement has begun; finish that or call it off, as lvrender explain retire describes")
	case d.Terminating():
		r.refuse(t.PV, "it is being deleted. Unless the diskmaker has just wiped it, it comes back Available with its data; run this again then")
	case r.Mode == renew:
		r.renewable(t)
	default:
		r.rebindable(t)
	}
}

// renewable checks that the wipe hits the PV's own disk, and that the PV comes back.
func (r *review) renewable(t *target) {
	d, f := t.disk, t.disk.Fate
	if claimed := r.claimant(t); claimed != "" && !renewing(d) {
		r.refuseClaimed(t, claimed)
	}
	r.erasable(d)
	r.diskmaker(d)
	unstable := slices.ContainsFunc(d.Report.Unstable(), func(u survey.Unstable) bool { return u.Fate == f })
	switch {
	case f.Faulty():
	case f.Outcome == survey.Strand:
		r.refuse(t.PV, "it is stranded, and so would not come back: "+f.Reason+"; ask for its disk in Git again, or use retire --erase")
	case d.Status.Phase == corev1.VolumeFailed:
		r.refuse(t.PV, "its phase is Failed, which the diskmaker ignores; see kubectl describe pv")
	case r.Classes[d.Spec.StorageClassName] == nil:
		r.refuse(t.PV, "StorageClass/"+d.Spec.StorageClassName+" is missing, so the PV would not come back; sync first")
	case unstable || d.ByKernelName():
		r.refuse(t.PV, fmt.Sprintf("its symlink %s rests on a name that may mean another disk since a reboot; "+
			"check on node %s where it leads, and then set the policy of the Released PV to Delete yourself", d.Path(), t.Node))
	}
}

// rebindable asks nothing of the diskmaker or the owner, so that data can be saved while both are missing.
func (r *review) rebindable(t *target) {
	d := t.disk
	r.intact(d, "the claim's pod")
	switch ref := d.Spec.ClaimRef; {
	case r.inherited(d):
	case d.Claim() != "" && ref.UID == "":
		r.warn("%s: this ends its reservation for claim %s", t.PV, d.Claim())
	case d.DueForWipe() || renewing(d):
		r.refuse(t.PV, "it is due to be wiped, and that may have begun; to save what is left, first run: "+survey.RetainCommand(t.PV))
	case t.claimed(d) != "":
		r.refuseClaimed(t, t.claimed(d))
	}
	if d.Disposable() {
		r.warn("%s: its reclaim policy is Delete, so it is wiped when claim %s is deleted", t.PV, r.For)
	}
	for _, other := range r.Disks {
		if other != d && r.inherited(other) && other.Spec.ClaimRef.UID == "" {
			r.refuse(t.PV, fmt.Sprintf("%s is reserved for claim %s already, which could bind either; reserve that for another claim first", other.Name, r.For))
		}
	}
	i := slices.IndexFunc(r.Claims, func(c *corev1.PersistentVolumeClaim) bool {
		return c.Namespace == r.For.Namespace && c.Name == r.For.Name
	})
	if t.heirExists = i >= 0; t.heirExists {
		if t.obstacle = obstacle(r.Claims[i], d); t.obstacle != "" {
			r.warn("%s: claim %s exists and cannot bind: %s", t.PV, r.For, t.obstacle)
		}
	}
}

// obstacle says why Kubernetes would not bind a claim to a PV that is reserved for it. It ignores the class and the selector of such a claim.
func obstacle(claim *corev1.PersistentVolumeClaim, d *cluster.Disk) string {
	const again = "; make the claim again"
	files := new(corev1.PersistentVolumeFilesystem)
	wanted, offered := *cmp.Or(claim.Spec.VolumeMode, files), *cmp.Or(d.Spec.VolumeMode, files)
	lacks := func(m corev1.PersistentVolumeAccessMode) bool { return !slices.Contains(d.Spec.AccessModes, m) }
	switch spec := claim.Spec; {
	case claim.DeletionTimestamp != nil:
		return "it is being deleted" + again
	case claim.Status.Phase == corev1.ClaimLost:
		return "its phase is Lost" + again
	case spec.VolumeName != "" && spec.VolumeName != d.Name:
		return "it has the PV " + spec.VolumeName + again + " if that PV's data may go"
	case spec.VolumeName != "":
	case wanted != offered:
		return fmt.Sprintf("its volume mode is %s, and the PV's is %s%s", wanted, offered, again)
	case spec.Resources.Requests.Storage().Cmp(*d.Spec.Capacity.Storage()) > 0:
		return fmt.Sprintf("it asks for %s, and the PV has %s%s", spec.Resources.Requests.Storage(), d.Size(), again)
	case slices.ContainsFunc(spec.AccessModes, lacks):
		return "it asks for an access mode that the PV lacks" + again
	}
	return ""
}
