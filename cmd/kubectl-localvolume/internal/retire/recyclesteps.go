package retire

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
)

// once makes a recycling's one write, unless the PV has changed in a way that the plan depends on.
func (p *work) once(ctx context.Context, t *target, act action) error {
	err := p.edit(ctx, t, func(d *cluster.Disk, pv *cluster.Object) error {
		if d.Leaving() || !reflect.DeepEqual(d.Spec, t.disk.Spec) || d.Labelled() != t.Owner {
			return cluster.ErrGone
		}
		return act(d, pv)
	})
	if errors.Is(err, cluster.ErrGone) {
		t.outcome = "not recycled: it has changed since the plan was made; see kubectl localvolume status"
	}
	return cluster.UnlessGone(err)
}

// wipe has the diskmaker erase the disk.
func (p *work) wipe(ctx context.Context, t *target) error {
	return p.once(ctx, t, func(d *cluster.Disk, pv *cluster.Object) error { return p.askForWipe(d, pv, wipeClaim(d)) })
}

// awaitSuccessor waits for the PV that the diskmaker makes after the wipe, which has the same name.
func (p *work) awaitSuccessor(ctx context.Context, t *target) error {
	d, err := p.current(ctx, t)
	switch {
	case err != nil:
		return err
	case d.UID == t.UID && !d.Disposable():
		t.outcome = "stopped: " + retainedMeanwhile + "; the wipe may have begun"
	case d.UID != t.UID && (d.Status.Phase == corev1.VolumeAvailable || d.Status.Phase == corev1.VolumeBound):
		t.outcome, t.done = fmt.Sprintf("%s: %s, with the policy %s", wording[renew].outcome, d.Status.Phase, d.Spec.PersistentVolumeReclaimPolicy), true
	default:
		return errWait
	}
	return nil
}

// promise replaces the PV's claim in one write, so there is no moment at which it is free.
func (p *work) promise(ctx context.Context, t *target) error {
	return p.once(ctx, t, func(d *cluster.Disk, pv *cluster.Object) error {
		if p.inherited(d) {
			return nil
		}
		// With this annotation Kubernetes takes the reservation for its own, and may drop it.
		unstructured.RemoveNestedField(pv.Object, "metadata", "annotations", "pv.kubernetes.io/bound-by-controller")
		return setClaim(pv, &corev1.ObjectReference{Namespace: p.For.Namespace, Name: p.For.Name})
	})
}

// awaitClaim waits until Kubernetes has seen the reservation, and has bound the claim if it can.
func (p *work) awaitClaim(ctx context.Context, t *target) error {
	d, err := p.current(ctx, t)
	if err != nil {
		return err
	}
	reserved := wording[rebind].outcome + p.For.String()
	switch ref := d.Spec.ClaimRef; {
	case ref == nil || ref.Namespace != p.For.Namespace || ref.Name != p.For.Name:
		t.outcome = "not reserved any more: something else has changed it; see kubectl localvolume status"
	case t.obstacle != "":
		t.outcome = reserved + ", which cannot bind: " + t.obstacle
	case d.Status.Phase == corev1.VolumeBound:
		t.outcome, t.done = reserved+", and Bound to it", true
	case d.Status.Phase == corev1.VolumeAvailable && !t.heirExists:
		t.outcome, t.done = reserved+", which does not exist yet", true
	default:
		return errWait
	}
	return nil
}

// current returns whichever PV has the target's name now. If none has, the error is errWait.
func (p *work) current(ctx context.Context, t *target) (*cluster.Disk, error) {
	read := p.client.Reader(ctx)
	pv := cluster.GetAs[corev1.PersistentVolume](read, cluster.PVs, t.PV)
	if pv == nil || read.Err != nil {
		return nil, cmp.Or(read.Err, errWait)
	}
	return cluster.NewDisk(pv), nil
}
