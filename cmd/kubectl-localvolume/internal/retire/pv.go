package retire

import (
	"context"
	"errors"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/functions/reach"
)

// action reads a PV as d, and may change it as pv.
type action func(d *cluster.Disk, pv *cluster.Object) error

// edit runs an action on the current PV, and writes what it changed.
func (p *Plan) edit(ctx context.Context, t *target, act action) error {
	return p.client.Guarded(ctx, cluster.PVs, t.disk, func(pv *cluster.Object) error {
		typed, err := cluster.As[corev1.PersistentVolume](pv)
		if err != nil {
			return err
		}
		before := pv.DeepCopy()
		if err := act(cluster.NewDisk(typed), pv); err != nil || reflect.DeepEqual(before, pv) {
			return err
		}
		return p.client.Update(ctx, cluster.PVs, pv)
	})
}

// checked is edit for a PV that may still be retired. It spares any other.
func (p *Plan) checked(ctx context.Context, t *target, act action) error {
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

// reserve gives the PV a claim with no UID. It is then Available, but to nobody.
//
// A PV that is due for a wipe gets it too. Its owner could otherwise delete it and
// leave the symlink. And the diskmaker's cache of sets' PVs keeps the last state
// that it saw under a set's label, and would wipe that path until it restarts.
func (p *Plan) reserve(ctx context.Context, t *target) error {
	return p.checked(ctx, t, func(d *cluster.Disk, pv *cluster.Object) error {
		// An old release made PVs without the finalizer, which would leave their symlinks behind.
		if p.mode != Gone && !d.Terminating() && !slices.Contains(d.Finalizers, cluster.SymlinkFinalizer) {
			pv.SetFinalizers(append(d.Finalizers, cluster.SymlinkFinalizer))
		}
		if err := t.Mark(pv); err != nil {
			return err
		}
		pause := p.mode == Erase && d.DueForWipe() && !d.Held() && (!d.Terminating() || t.Owner.Kind == cluster.Sets.Name)
		if d.Spec.ClaimRef == nil || pause {
			return setClaim(pv, &corev1.ObjectReference{Namespace: p.client.Namespace, Name: cluster.HolderName(d.UID)})
		}
		return nil
	})
}

// settle waits until the PV controller has seen the reservation.
func (p *Plan) settle(ctx context.Context, t *target) error {
	return p.checked(ctx, t, func(d *cluster.Disk, _ *cluster.Object) error {
		if reserved(d) && !released(d) && d.Status.Phase != corev1.VolumeAvailable {
			return errWait
		}
		return nil
	})
}

// relabel gives the PV to its Holder. To erase it, the same write releases it.
func (p *Plan) relabel(ctx context.Context, t *target) error {
	err := p.checked(ctx, t, func(d *cluster.Disk, pv *cluster.Object) error {
		holder := cluster.HolderName(d.UID)
		t.late = d.Terminating() && !d.Held()
		setOwner(pv, cluster.Owner{Kind: cluster.Volumes.Name, Name: holder})
		if p.mode == Erase && (d.Spec.ClaimRef == nil || d.Spec.ClaimRef.UID == "") {
			// No earlier: another node's cache keeps the last state that it matched, which must not be Released.
			cluster.Confine(pv)
			return setClaim(pv, &corev1.ObjectReference{Namespace: p.client.Namespace, Name: holder, UID: uuid.NewUUID()})
		}
		return nil
	})
	t.underway = err == nil
	return err
}

func (p *Plan) remove(ctx context.Context, t *target) error {
	return p.checked(ctx, t, func(d *cluster.Disk, pv *cluster.Object) error {
		if d.Terminating() {
			return nil
		}
		return p.client.Delete(ctx, cluster.PVs, pv)
	})
}

// unfinalize does the part of a diskmaker that cannot.
func (p *Plan) unfinalize(ctx context.Context, t *target) error {
	return p.checked(ctx, t, func(_ *cluster.Disk, pv *cluster.Object) error {
		cluster.DropFinalizer(pv, cluster.SymlinkFinalizer)
		return nil
	})
}

func (p *Plan) await(ctx context.Context, t *target) error {
	return p.checked(ctx, t, func(*cluster.Disk, *cluster.Object) error { return errWait })
}

// handBack undoes the retirement's own changes, and no one else's.
func (p *Plan) handBack(ctx context.Context, t *target) error {
	outcome := "not retired, and left with " + t.Owner.String() + ": " + t.spared
	err := p.edit(ctx, t, func(d *cluster.Disk, pv *cluster.Object) error {
		if committed(d) && t.claimed(d) == "" {
			// Half wiped or half deleted, it must not be offered to a claim.
			return spare(t.spared)
		}
		if d.Held() {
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
	return p.letGo(ctx, t)
}

func setOwner(pv *cluster.Object, owner cluster.Owner) {
	labels := pv.GetLabels()
	labels[reach.OwnerKindLabel], labels[reach.OwnerNameLabel] = owner.Kind, owner.Name
	pv.SetLabels(labels)
}

func setClaim(pv *cluster.Object, claim *corev1.ObjectReference) error {
	if claim == nil {
		unstructured.RemoveNestedField(pv.Object, "spec", "claimRef")
		return nil
	}
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(claim)
	if err != nil {
		return err
	}
	return unstructured.SetNestedMap(pv.Object, fields, "spec", "claimRef")
}
