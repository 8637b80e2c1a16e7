package cluster

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas"
)

// Neighbour is a volume or set of another namespace that has a diskmaker.
type Neighbour struct {
	*Volume

	diskmaker *survey.Diskmaker
}

// Reaches reports whether its namespace's diskmaker belongs on a node, which may be nil. No other diskmaker heeds it.
func (n Neighbour) Reaches(node *corev1.Node) bool { return n.diskmaker.Selects(node) }

// Neighbours returns those of all other namespaces.
func (c *Client) Neighbours(ctx context.Context) ([]Neighbour, error) {
	managers, err := ListAs[appsv1.DaemonSet](ctx, c, DaemonSets.everywhere(), metav1.ListOptions{FieldSelector: "metadata.name=" + schemas.ManagerDaemonSet})
	if err != nil {
		return nil, err
	}
	var neighbours []Neighbour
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
			diskmaker := survey.NewDiskmaker(&managers[i].Spec.Template.Spec)
			volume, err := newVolume(kind, object, diskmaker)
			if err != nil {
				return nil, err
			}
			neighbours = append(neighbours, Neighbour{volume, diskmaker})
		}
	}
	return neighbours, nil
}

func (k Kind) everywhere() Kind {
	k.global = true
	return k
}
