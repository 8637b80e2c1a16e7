package cluster

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas"
)

// Neighbours returns the volumes and sets of all other namespaces that have a diskmaker.
func (c *Client) Neighbours(ctx context.Context) ([]*Volume, error) {
	managers, err := ListAs[appsv1.DaemonSet](ctx, c, DaemonSets.everywhere(), metav1.ListOptions{FieldSelector: "metadata.name=" + schemas.ManagerDaemonSet})
	if err != nil {
		return nil, err
	}
	var neighbours []*Volume
	for _, kind := range []Kind{Volumes, Sets} {
		objects, err := c.List(ctx, kind.everywhere(), metav1.ListOptions{FieldSelector: "metadata.namespace!=" + c.Namespace})
		if err != nil {
			return nil, err
		}
		for _, object := range objects {
			i := slices.IndexFunc(managers, func(m *appsv1.DaemonSet) bool { return m.Namespace == object.GetNamespace() })
			if i < 0 {
				continue
			}
			volume, err := newVolume(kind, object, survey.NewDiskmaker(&managers[i].Spec.Template.Spec))
			if err != nil {
				return nil, err
			}
			neighbours = append(neighbours, volume)
		}
	}
	return neighbours, nil
}

func (k Kind) everywhere() Kind {
	k.global = true
	return k
}
