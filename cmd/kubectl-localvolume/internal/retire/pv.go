package retire

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

// action gets one version of a PV twice: as d to read it, and as pv to change it.
type action func(d *cluster.Disk, pv *cluster.Object) error

// edit runs an action on the current PV, and writes what it changed.
func (p *work) edit(ctx context.Context, t *target, act action) error {
	return p.client.Edit(ctx, cluster.PVs, t.disk, func(pv *cluster.Object) error {
		read := p.client.Reader(ctx)
		d := cluster.NewDisk(cluster.As[corev1.PersistentVolume](read, pv))
		if read.Err != nil {
			return read.Err
		}
		return act(d, pv)
	})
}

// checked is edit, but first checks again that the PV may be retired. If it may not, the error is a spare, which says why.
func (p *work) checked(ctx context.Context, t *target, act action) error {
	return p.edit(ctx, t, func(d *cluster.Disk, pv *cluster.Object) error {
		if claimed := t.claimed(d); claimed != "" {
			return spare(claimed)
		}
		if reasons := t.unfit(d); len(reasons) > 0 {
			return spare(reasons[0])
		}
		return act(d, pv)
	})
}

// reserve records the retirement on the PV, and points its claimRef at a claim that does not exist.
// That reference has no UID, so Kubernetes shows the PV as Available, but lets no other claim bind to it.
//
// With --erase, a PV that is already Released is reserved too, which pauses its wipe. There are two reasons:
//
//   - If the wipe ended while the PV still had its old owner, the diskmaker would delete the PV and leave its symlink.
//   - The diskmaker caches the PVs of sets apart from those of volumes, and does not notice that a PV's labels have
//     moved it from one to the other. Had it last seen a set's PV as Released, it would go on wiping that path until it restarts.
func (p *work) reserve(ctx context.Context, t *target) error {
	return p.checked(ctx, t, func(d *cluster.Disk, pv *cluster.Object) error {
		// An old release made PVs without the finalizer, which would leave their symlinks behind.
		if p.Mode != Gone && !d.Terminating() && !slices.Contains(d.Finalizers, cluster.SymlinkFinalizer) {
			pv.SetFinalizers(append(d.Finalizers, cluster.SymlinkFinalizer))
		}
		t.Mark(pv)
		pause := p.Mode == Erase && d.Status.Phase == corev1.VolumeReleased && !d.HandedOver() && (!d.Terminating() || t.Owner.Kind == cluster.Sets.Name)
		if d.Spec.ClaimRef == nil || pause {
			return setClaim(pv, &corev1.ObjectReference{Namespace: p.client.Namespace, Name: cluster.TempOwnerName(d.UID)})
		}
		return nil
	})
}

// settle waits until the PV controller has seen the reservation.
func (p *work) settle(ctx context.Context, t *target) error {
	return p.checked(ctx, t, func(d *cluster.Disk, _ *cluster.Object) error {
		if reserved(d) && !released(d) && d.Status.Phase != corev1.VolumeAvailable {
			return errWait
		}
		return nil
	})
}

// handOver labels the PV as its temporary owner's. With --erase, the same write asks for the wipe.
func (p *work) handOver(ctx context.Context, t *target) error {
	err := p.checked(ctx, t, func(d *cluster.Disk, pv *cluster.Object) error {
		owner := cluster.TempOwnerName(d.UID)
		t.late = d.Terminating() && !d.HandedOver()
		setOwner(pv, cluster.Owner{Kind: cluster.Volumes.Name, Name: owner})
		if p.Mode == Erase {
			return p.askForWipe(d, pv, owner)
		}
		return nil
	})
	t.underway, t.overrides = err == nil, false
	return err
}

// askForWipe makes a PV Released under the policy Delete, which is what the diskmaker wipes.
// A PV that no claim has released gets a made-up claim with a UID, which Kubernetes takes for a deleted one.
func (p *work) askForWipe(d *cluster.Disk, pv *cluster.Object, claim string) error {
	used := d.Spec.ClaimRef != nil && d.Spec.ClaimRef.UID != ""
	if used && d.Disposable() {
		return nil
	}
	// This must be in the write that makes the wipe due. After it, the diskmakers of other nodes that
	// had matched the PV by mistake keep its last state in their caches, and no wipe must be due in that.
	cluster.Confine(pv)
	err := unstructured.SetNestedField(pv.Object, string(corev1.PersistentVolumeReclaimDelete), "spec", "persistentVolumeReclaimPolicy")
	if err != nil || used {
		return err
	}
	return setClaim(pv, &corev1.ObjectReference{Namespace: p.client.Namespace, Name: claim, UID: uuid.NewUUID()})
}

// remove deletes the PV, which stays until its finalizer is removed.
func (p *work) remove(ctx context.Context, t *target) error {
	return p.checked(ctx, t, func(_ *cluster.Disk, pv *cluster.Object) error { return p.client.Delete(ctx, cluster.PVs, pv) })
}

// unfinalize removes the diskmaker's finalizer. It is for --gone, where no diskmaker can clean up.
func (p *work) unfinalize(ctx context.Context, t *target) error {
	return p.checked(ctx, t, func(_ *cluster.Disk, pv *cluster.Object) error {
		cluster.DropFinalizer(pv, cluster.SymlinkFinalizer)
		return nil
	})
}

// await waits until the PV no longer exists, which edit reports as cluster.ErrGone.
func (p *work) await(ctx context.Context, t *target) error {
	return p.checked(ctx, t, func(*cluster.Disk, *cluster.Object) error { return errWait })
}

// handBack returns the PV to its owner. It undoes only what the retirement changed, so a claim that has bound meanwhile stays.
func (p *work) handBack(ctx context.Context, t *target) error {
	outcome := "not retired, and left with " + t.Owner.String() + ": " + t.spared
	err := p.edit(ctx, t, func(d *cluster.Disk, pv *cluster.Object) error {
		if committed(d) && t.claimed(d) == "" {
			// The wipe or the deletion has begun, so the PV must not be offered to a claim again.
			return spare(t.spared)
		}
		if d.HandedOver() {
			setOwner(pv, t.Owner)
		}
		unstructured.RemoveNestedField(pv.Object, "metadata", "annotations", cluster.RetirementAnnotation)
		if reserved(d) && d.Spec.ClaimRef.UID == "" {
			return setClaim(pv, t.Claim)
		}
		return nil
	})
	if _, stuck := errors.AsType[spare](err); stuck {
		t.outcome = "stopped halfway: " + t.spared
		return nil
	}
	if err := cluster.UnlessGone(err); err != nil {
		return err
	}
	t.outcome = outcome
	return p.removeTempOwner(ctx, t)
}

func setOwner(pv *cluster.Object, owner cluster.Owner) {
	labels := pv.GetLabels()
	labels[schemas.OwnerKindLabel], labels[schemas.OwnerNameLabel] = owner.Kind, owner.Name
	pv.SetLabels(labels)
}

func setClaim(pv *cluster.Object, claim *corev1.ObjectReference) error {
	if claim == nil {
		unstructured.RemoveNestedField(pv.Object, "spec", "claimRef")
		return nil
	}
	return unstructured.SetNestedMap(pv.Object, cluster.Fields(claim), "spec", "claimRef")
}
