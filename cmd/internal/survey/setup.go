package survey

import (
	"cmp"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/placement"
)

// Setup is what diskmakers are told to do.
type Setup struct {
	// Requests is those of the volumes and sets that are applied, which Live names.
	Requests []*Request
	Live     map[krm.ID]bool
	// Retired is the volumes and sets that are kept in Git but not applied, in the order of the objects.
	Retired []krm.ID
	// Unapplied is the requests of those, and of any other volume or set that is marked local-config.
	Unapplied []*Request
	// Diskmakers has diskmaker-manager by namespace.
	Diskmakers map[string]*Diskmaker
	// Classes is the content of the diskmakers' ConfigMaps. If it is nil, every class is taken to be there.
	Classes map[Class]schemas.ClassConfig
}

// Class is a StorageClass, as the diskmaker of one namespace knows it.
type Class struct{ Namespace, Name string }

// Read returns the setup of a render's objects and of its local-config objects. It reads nothing
// else, so that sources and rendered output give the same answers.
func Read(objects, local []*yaml.RNode) (*Setup, error) {
	s := &Setup{Live: map[krm.ID]bool{}, Diskmakers: map[string]*Diskmaker{}}
	resources, err := s.decode(objects)
	if err != nil {
		return nil, err
	}
	missing := NewDiskmaker(nil)
	// A resource with no namespace is applied to that of the rest.
	usual := missing
	for _, d := range s.Diskmakers {
		if len(s.Diskmakers) == 1 {
			usual = d
		}
	}
	for _, r := range resources {
		diskmaker := cmp.Or(s.Diskmakers[r.Meta.Namespace], missing)
		if r.Meta.Namespace == "" {
			diskmaker = usual
		}
		s.Requests, s.Live[idOf(r)] = append(s.Requests, Requests(r, diskmaker)...), true
	}
	// A diskmaker that is not applied is no part of the setup.
	resources, err = (&Setup{Diskmakers: map[string]*Diskmaker{}}).decode(local)
	for _, r := range resources {
		if s.Unapplied = append(s.Unapplied, Requests(r, missing)...); r.Retired() {
			s.Retired = append(s.Retired, idOf(r))
		}
	}
	return s, err
}

// AssumeDiskmaker takes a diskmaker to run on every node. That is right for objects whose diskmaker is deployed from elsewhere.
func (s *Setup) AssumeDiskmaker() {
	everywhere := &Diskmaker{Selector: placement.NewSelector(nil), tolerated: tolerated([]corev1.Toleration{{Operator: corev1.TolerationOpExists}})}
	for _, r := range s.Requests {
		r.Diskmaker = everywhere
	}
}

// decode adds the diskmakers and their classes to the setup, and returns the volumes and sets.
func (s *Setup) decode(objects []*yaml.RNode) (resources []*state.Resource, err error) {
	for _, object := range objects {
		id, node := krm.Identify(object), object.YNode()
		switch {
		case id.Group == appsv1.GroupName && id.Kind == "DaemonSet" && id.Name == schemas.ManagerDaemonSet:
			var set appsv1.DaemonSet
			err = krm.Decode(node, &set)
			s.Diskmakers[id.Namespace] = NewDiskmaker(&set.Spec.Template.Spec)
		case id.Group == "" && id.Kind == "ConfigMap" && id.Name == schemas.ProvisionerConfig:
			var classes map[string]schemas.ClassConfig
			classes, err = schemas.ClassMap(krm.Text(node, "data", schemas.ClassMapKey))
			s.Configure(id.Namespace, classes)
		case id.MakesPVs():
			r, typed := state.NewResource(id.Kind)
			resources, err = append(resources, r), krm.Decode(node, typed)
		}
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read: %w; render it again", id, err)
		}
	}
	return resources, nil
}

// Configure adds the classes of one namespace's ConfigMap.
func (s *Setup) Configure(namespace string, classes map[string]schemas.ClassConfig) {
	if s.Classes == nil {
		s.Classes = map[Class]schemas.ClassConfig{}
	}
	for name, config := range classes {
		s.Classes[Class{namespace, name}] = config
	}
}
