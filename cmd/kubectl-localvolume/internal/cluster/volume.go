package cluster

import (
	appsv1 "k8s.io/api/apps/v1"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/placement"
)

// Volume is a LocalVolume or LocalVolumeSet in the cluster.
type Volume struct {
	*state.Resource
	Object *Object
	// Requests is what its diskmaker reads in it.
	Requests []*survey.Request

	selector *placement.Selector
}

func (s *Snapshot) readVolumes(r *Reader) {
	for _, object := range append(r.List(Volumes, All), r.List(Sets, All)...) {
		if record := readRetirement(object); record != nil && object.GetName() == TempOwnerName(record.UID) {
			s.TempOwners = append(s.TempOwners, record)
		} else {
			s.Volumes = append(s.Volumes, newVolume(r, object, s.Diskmaker))
		}
	}
}

// Neighbours returns the volumes and sets of all other namespaces that have a diskmaker.
func (r *Reader) Neighbours() (neighbours []*Volume) {
	diskmakers := map[string]*survey.Diskmaker{}
	for _, manager := range ListAs[appsv1.DaemonSet](r, DaemonSets.everywhere(), metav1.ListOptions{FieldSelector: "metadata.name=" + schemas.ManagerDaemonSet}) {
		diskmakers[manager.Namespace] = Placement(manager)
	}
	others := metav1.ListOptions{FieldSelector: "metadata.namespace!=" + r.client.Namespace}
	for _, object := range append(r.List(Volumes.everywhere(), others), r.List(Sets.everywhere(), others)...) {
		if diskmaker := diskmakers[object.GetNamespace()]; diskmaker != nil {
			neighbours = append(neighbours, newVolume(r, object, diskmaker))
		}
	}
	return neighbours
}

func newVolume(r *Reader, object *Object, diskmaker *survey.Diskmaker) *Volume {
	resource, typed := state.NewResource(object.GetKind())
	r.decode(object, typed)
	return &Volume{resource, object, survey.Requests(resource, diskmaker), placement.NewSelector(resource.Placement.NodeSelector)}
}

// Owner returns the volume's name as its PVs give it.
func (v *Volume) Owner() Owner { return Owner{v.Kind, v.Meta.Name} }

// Terminating reports whether the volume is being deleted, and so makes no PV.
func (v *Volume) Terminating() bool { return v.Meta.DeletionTimestamp != nil }

// Selects reports whether the volume applies on a node, which may be nil.
func (v *Volume) Selects(node *corev1.Node) bool { return v.selector.Selects(node) }

// Find returns a volume or set, or nil.
func (s *Snapshot) Find(owner Owner) *Volume {
	for _, v := range s.Volumes {
		if v.Owner() == owner {
			return v
		}
	}
	return nil
}
