package retire

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
)

// These checks need only the PV. They run for the plan, and again on the version that each write replaces.

const retainedMeanwhile = "its reclaim policy is Retain now, which the plan did not show"

// claimed names the claim that has the PV, or that has had it since the retirement was planned.
func (t *target) claimed(d *cluster.Disk) string {
	claim, phase := d.Spec.ClaimRef, d.Status.Phase
	switch {
	case claim == nil && phase == corev1.VolumeBound:
		return "it is Bound"
	case claim == nil:
		return ""
	case phase == corev1.VolumeBound:
		return fmt.Sprintf("it is Bound to claim %s/%s", claim.Namespace, claim.Name)
	case reserved(d):
		return ""
	case claim.UID == "" || phase != corev1.VolumeReleased && phase != corev1.VolumeFailed:
		// If the reference has a UID, Kubernetes is in the middle of binding the claim.
		return fmt.Sprintf("it is reserved for claim %s/%s", claim.Namespace, claim.Name)
	case t.Claim == nil || t.Claim.UID != claim.UID:
		return fmt.Sprintf("claim %s/%s has used it meanwhile", claim.Namespace, claim.Name)
	}
	return ""
}

// reserved reports whether the PV's claim is the made-up one of its retirement.
func reserved(d *cluster.Disk) bool {
	claim := d.Spec.ClaimRef
	return claim != nil && claim.Name == cluster.TempOwnerName(d.UID) && claim.Namespace == d.OwnerNamespace()
}

// released reports whether the retirement has asked for the wipe, which it does by giving its made-up claim a UID.
func released(d *cluster.Disk) bool { return reserved(d) && d.Spec.ClaimRef.UID != "" }

// committed reports whether it is too late to hand the PV back as it was.
func committed(d *cluster.Disk) bool { return released(d) || d.HandedOver() && d.Terminating() }

// unfit says why the mode cannot keep its promise for the PV.
func (t *target) unfit(d *cluster.Disk) []string {
	mode := Mode(t.Mode)
	var reasons []string
	for _, rule := range []struct {
		applies bool
		reason  string
	}{
		{mode == Erase && !d.Disposable() && !t.overrides, retainedMeanwhile},
		{mode == Erase && d.Terminating() && (t.Claim == nil || !d.Disposable()) && !released(d),
			"it is already being deleted, so the diskmaker would drop it before any wipe; use --keep-data, and wipe the disk by hand"},
		{mode == KeepData && released(d) && d.Disposable(),
			"a run with --erase has released it, and the wipe may have begun; finish with --erase"},
		{mode == KeepData && !released(d) && d.DueForWipe(),
			"it is Released and due to be wiped; to save what is left, first run: " + survey.RetainCommand(d.Name)},
		{mode != Gone && d.Status.Phase == corev1.VolumeFailed,
			"its phase is Failed, which the diskmaker ignores; use --gone"},
		{d.Labelled() != t.Owner && !d.HandedOver(),
			fmt.Sprintf("its labels have been changed from %s to %s; change them back", t.Owner, d.Labelled())},
	} {
		if rule.applies {
			reasons = append(reasons, rule.reason)
		}
	}
	return reasons
}
