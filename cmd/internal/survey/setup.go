package survey

import (
	"cmp"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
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
	if err := each(objects, s.readDiskmaker); err != nil {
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
	err := each(objects, withResource(func(id krm.ID, r *state.Resource) {
		diskmaker := cmp.Or(s.Diskmakers[id.Namespace], missing)
		if id.Namespace == "" {
			diskmaker = usual
		}
		s.Requests, s.Live[id] = append(s.Requests, Requests(r, diskmaker)...), true
	}))
	if err != nil {
		return nil, err
	}
	return s, each(local, withResource(func(id krm.ID, r *state.Resource) {
		if s.Unapplied = append(s.Unapplied, Requests(r, missing)...); r.Retired() {
			s.Retired = append(s.Retired, id)
		}
	}))
}

// AssumeDiskmaker takes a diskmaker to run on every node. That is right for objects whose diskmaker is deployed from elsewhere.
func (s *Setup) AssumeDiskmaker() {
	everywhere := &Diskmaker{Selector: placement.NewSelector(nil), assumed: true}
	for _, r := range s.Requests {
		r.Diskmaker = everywhere
	}
}

func each(objects []*yaml.RNode, read func(krm.ID, *yaml.Node) error) error {
	for _, object := range objects {
		id := krm.Identify(object)
		if err := read(id, object.YNode()); err != nil {
			return fmt.Errorf("%s cannot be read: %w; render it again", id, err)
		}
	}
	return nil
}

func (s *Setup) readDiskmaker(id krm.ID, object *yaml.Node) error {
	switch {
	case id.Group == appsv1.GroupName && id.Kind == "DaemonSet" && id.Name == schemas.ManagerDaemonSet:
		var set appsv1.DaemonSet
		err := krm.Decode(object, &set)
		s.Diskmakers[id.Namespace] = NewDiskmaker(&set.Spec.Template.Spec)
		return err
	case id.Group == "" && id.Kind == "ConfigMap" && id.Name == schemas.ProvisionerConfig:
		classes, err := schemas.ClassMap(krm.Text(object, "data", schemas.ClassMapKey))
		s.Configure(id.Namespace, classes)
		return err
	}
	return nil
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

// withResource decodes the volumes and sets, and passes over other objects.
func withResource(use func(krm.ID, *state.Resource)) func(krm.ID, *yaml.Node) error {
	return func(id krm.ID, object *yaml.Node) (err error) {
		r := &state.Resource{Kind: id.Kind}
		switch {
		case id.Group == schemas.StorageGroup && id.Kind == schemas.VolumeKind:
			r.Volume = &schemas.LocalVolume{}
			r.Meta, r.Placement, err = &r.Volume.ObjectMeta, &r.Volume.Spec.Placement, krm.Decode(object, r.Volume)
		case id.Group == schemas.StorageGroup && id.Kind == schemas.SetKind:
			r.Set = &schemas.LocalVolumeSet{}
			r.Meta, r.Placement, err = &r.Set.ObjectMeta, &r.Set.Spec.Placement, krm.Decode(object, r.Set)
		default:
			return nil
		}
		use(id, r)
		return err
	}
}
