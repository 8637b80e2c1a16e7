package retire

import (
	"context"
	"fmt"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

const tempOwnerFinalizer = "lvrender.dev/retiring"

// makeTempOwner creates the PV's temporary owner, deletes it, which its finalizer holds up, and only then lets it
// select the node. In any other order, a diskmaker whose cache lags could see a live owner, and would keep the symlink.
func (p *Plan) makeTempOwner(ctx context.Context, t *target) error {
	here := corev1.NodeSelectorRequirement{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpIn, Values: []string{t.Node}}
	elsewhere := here
	elsewhere.Operator = corev1.NodeSelectorOpNotIn
	dormant, err := newTempOwner(t, here, elsewhere)
	if err != nil {
		return err
	}
	awake, err := newTempOwner(t, here)
	if err != nil {
		return err
	}
	owner, err := p.client.Get(ctx, cluster.Volumes, dormant.GetName())
	if err == nil && owner == nil {
		owner, err = p.client.For(cluster.Volumes).Create(ctx, dormant, metav1.CreateOptions{FieldManager: cluster.FieldManager})
	}
	if err == nil && owner.GetDeletionTimestamp() == nil {
		err = p.client.Guarded(ctx, cluster.Volumes, owner, func(owner *cluster.Object) error {
			return p.client.Delete(ctx, cluster.Volumes, owner)
		})
	}
	if err == nil {
		err = p.client.Guarded(ctx, cluster.Volumes, owner, func(owner *cluster.Object) error {
			before := owner.DeepCopy()
			owner.Object["spec"] = awake.Object["spec"]
			if err := t.Mark(owner); err != nil || reflect.DeepEqual(before, owner) {
				return err
			}
			return p.client.Update(ctx, cluster.Volumes, owner)
		})
	}
	if err != nil {
		// Not wrapped: a temporary owner that is gone must not pass for a PV that is gone.
		return fmt.Errorf("making the temporary owner of %s: %s", t.PV, err.Error())
	}
	return nil
}

func newTempOwner(t *target, node ...corev1.NodeSelectorRequirement) (*cluster.Object, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&schemas.LocalVolume{
		TypeMeta:   metav1.TypeMeta{APIVersion: schemas.StorageV1, Kind: schemas.VolumeKind},
		ObjectMeta: metav1.ObjectMeta{Name: cluster.TempOwnerName(t.UID), Finalizers: []string{tempOwnerFinalizer}},
		Spec: schemas.LocalVolumeSpec{Placement: schemas.Placement{
			NodeSelector: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchFields: node}}},
		}},
	})
	if err != nil {
		return nil, err
	}
	owner := &cluster.Object{Object: fields}
	return owner, t.Mark(owner)
}

// removeTempOwner removes the PV's temporary owner, if it has one. The finalizer goes last, so that a temporary owner never exists without it.
func (p *Plan) removeTempOwner(ctx context.Context, t *target) error {
	owner, err := p.client.Get(ctx, cluster.Volumes, cluster.TempOwnerName(t.UID))
	if owner == nil {
		return err
	}
	if owner.GetDeletionTimestamp() == nil {
		err = p.client.Guarded(ctx, cluster.Volumes, owner, func(owner *cluster.Object) error {
			return p.client.Delete(ctx, cluster.Volumes, owner)
		})
	}
	if err == nil {
		err = p.client.Guarded(ctx, cluster.Volumes, owner, func(owner *cluster.Object) error {
			cluster.DropFinalizer(owner, tempOwnerFinalizer)
			return p.client.Update(ctx, cluster.Volumes, owner)
		})
	}
	return cluster.UnlessGone(err)
}
