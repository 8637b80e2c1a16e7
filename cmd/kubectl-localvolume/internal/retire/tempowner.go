package retire

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

const tempOwnerFinalizer = "lvrender.dev/retiring"

// makeTempOwner creates the PV's temporary owner, deletes it, which its finalizer holds up, and only then lets it
// select the node. In any other order, a diskmaker whose cache lags could see a live owner, and would keep the symlink.
func (p *work) makeTempOwner(ctx context.Context, t *target) error {
	here := corev1.NodeSelectorRequirement{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpIn, Values: []string{t.Node}}
	elsewhere := here
	elsewhere.Operator = corev1.NodeSelectorOpNotIn
	dormant := newTempOwner(t, here, elsewhere)
	owner, err := p.client.Get(ctx, cluster.Volumes, dormant.GetName())
	if err == nil && owner == nil {
		owner, err = p.client.For(cluster.Volumes).Create(ctx, dormant, metav1.CreateOptions{FieldManager: cluster.FieldManager})
	}
	if err == nil {
		err = p.deleteAndEdit(ctx, owner, func(owner *cluster.Object) {
			owner.Object["spec"] = newTempOwner(t, here).Object["spec"]
			t.Mark(owner)
		})
	}
	if err != nil {
		// Not wrapped: a temporary owner that is gone must not pass for a PV that is gone.
		return fmt.Errorf("making the temporary owner of %s: %s", t.PV, err.Error())
	}
	return nil
}

func newTempOwner(t *target, node ...corev1.NodeSelectorRequirement) *cluster.Object {
	owner := &cluster.Object{Object: cluster.Fields(&schemas.LocalVolume{
		TypeMeta:   metav1.TypeMeta{APIVersion: schemas.StorageV1, Kind: schemas.VolumeKind},
		ObjectMeta: metav1.ObjectMeta{Name: cluster.TempOwnerName(t.UID), Finalizers: []string{tempOwnerFinalizer}},
		Spec: schemas.LocalVolumeSpec{Placement: schemas.Placement{
			NodeSelector: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchFields: node}}},
		}},
	})}
	t.Mark(owner)
	return owner
}

// removeTempOwner removes the PV's temporary owner, if it has one. The finalizer goes last, so that a temporary owner never exists without it.
func (p *work) removeTempOwner(ctx context.Context, t *target) error {
	owner, err := p.client.Get(ctx, cluster.Volumes, cluster.TempOwnerName(t.UID))
	if owner == nil {
		return err
	}
	return cluster.UnlessGone(p.deleteAndEdit(ctx, owner, func(owner *cluster.Object) { cluster.DropFinalizer(owner, tempOwnerFinalizer) }))
}

// deleteAndEdit changes a temporary owner only once it is being deleted.
func (p *work) deleteAndEdit(ctx context.Context, owner *cluster.Object, change func(*cluster.Object)) error {
	err := p.client.Guarded(ctx, cluster.Volumes, owner, func(owner *cluster.Object) error {
		return p.client.Delete(ctx, cluster.Volumes, owner)
	})
	if err != nil {
		return err
	}
	return p.client.Edit(ctx, cluster.Volumes, owner, func(owner *cluster.Object) error {
		change(owner)
		return nil
	})
}
