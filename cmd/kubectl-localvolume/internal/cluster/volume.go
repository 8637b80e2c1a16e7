package cluster

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/placement"
)

// Volume is a LocalVolume or LocalVolumeSet in the cluster.
type Volume struct {
	state.Resource
	Object *Object
	// Requests is what its diskmaker reads in it.
	Requests []*survey.Request

	selector *placement.Selector
}

func (s *Snapshot) readVolumes(ctx context.Context, c *Client) error {
	for _, kind := range []Kind{Volumes, Sets} {
		objects, err := c.List(ctx, kind, metav1.ListOptions{})
		if err != nil {
			return err
		}
		for _, object := range objects {
			if record := readRetirement(object); record != nil && object.GetName() == TempOwnerName(record.UID) {
				s.TempOwners = append(s.TempOwners, &TempOwner{object, record})
				continue
			}
			volume, err := newVolume(kind, object, s.Diskmaker)
			if err != nil {
				return err
			}
			s.Volumes = append(s.Volumes, volume)
		}
	}
	return nil
}

func newVolume(kind Kind, object *Object, diskmaker *survey.Diskmaker) (v *Volume, err error) {
	v = &Volume{Resource: state.Resource{Kind: kind.Name}, Object: object}
	if kind == Volumes {
		if v.Volume, err = As[schemas.LocalVolume](object); err != nil {
			return nil, err
		}
		v.Meta, v.Placement = &v.Volume.ObjectMeta, &v.Volume.Spec.Placement
	} else {
		if v.Set, err = As[schemas.LocalVolumeSet](object); err != nil {
			return nil, err
		}
		v.Meta, v.Placement = &v.Set.ObjectMeta, &v.Set.Spec.Placement
	}
	v.Requests, v.selector = survey.Requests(&v.Resource, diskmaker), placement.NewSelector(v.Placement.NodeSelector)
	return v, nil
}

// Owner returns the volume's name as its PVs give it.
func (v *Volume) Owner() Owner { return Owner{v.Kind, v.Meta.Name} }

// Terminating reports whether the volume is being deleted, and so makes no PV.
func (v *Volume) Terminating() bool { return v.Meta.DeletionTimestamp != nil }

// Selects reports whether the volume applies on a node, which may be nil.
func (v *Volume) Selects(node *corev1.Node) bool { return v.selector.Selects(node) }

// ClassNames returns the volume's classes, sorted.
func (v *Volume) ClassNames() []string {
	var names []string
	for _, use := range v.Classes() {
		names = append(names, use.StorageClassName)
	}
	return schemas.Sorted(names)
}

// Find returns a volume or set, or nil.
func (s *Snapshot) Find(owner Owner) *Volume {
	for _, v := range s.Volumes {
		if v.Owner() == owner {
			return v
		}
	}
	return nil
}
