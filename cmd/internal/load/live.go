package load

import (
	"reflect"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/canonical"
	"github.com/lvrender/lvrender/functions/defaults"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// marksDump reports whether an object shows that its side was read from a cluster.
// Volumes and classes do not, since users export those to make their sources.
func marksDump(object *yaml.RNode) bool {
	id := krm.Identify(object).String()
	return krm.Text(object.YNode(), "metadata", "uid") != "" &&
		(id == "DaemonSet/"+schemas.ManagerDaemonSet || id == "DaemonSet/"+schemas.DiscoveryDaemonSet || id == "ConfigMap/"+schemas.ProvisionerConfig)
}

// Delivered returns the side as a cluster gets it. Of a side with a Policy, that is what the Policy holds.
func (s *Side) Delivered() *Side {
	if s.Applied.Policy == nil {
		return s
	}
	plain := *s
	plain.Result = new(*s.Result)
	plain.Objects = slices.DeleteFunc(slices.Clone(s.Applied.Objects), func(object *yaml.RNode) bool { return !s.Applied.Held[krm.Identify(object)] })
	plain.Applied = &policy.Plain{Objects: plain.Objects}
	return &plain
}

// Live makes a side of objects that were read from a cluster, to be compared with the wanted side.
// It differs from that only in what someone has declared, and not in what the cluster adds.
func Live(stored []*yaml.RNode, wanted *Side) (*Side, error) {
	result := &render.Result{}
	unseen := slices.Clone(wanted.Objects)
	for _, object := range stored {
		id := krm.Identify(object)
		i := slices.IndexFunc(unseen, func(other *yaml.RNode) bool { return sameObject(id, krm.Identify(other)) })
		switch {
		case i >= 0:
			result.Objects = append(result.Objects, beside(object, unseen[i]))
			unseen = slices.Delete(unseen, i, i+1)
		case id.IsGate() && krm.Get(object.YNode(), "status", "completionTime") != nil:
		// A cluster that is its own hub has the Policy beside what that holds.
		case isOurs(object) && !policy.Is(object):
			result.Objects = append(result.Objects, declared(object, nil))
		}
	}
	// A gate's Job may be deleted once it has done its work.
	result.Objects = append(result.Objects, slices.DeleteFunc(unseen, func(object *yaml.RNode) bool { return !krm.Identify(object).IsGate() })...)
	return NewSide(Sorted(result), wanted.Hardware())
}

// isOurs tells what asks for disks, or was rendered, from all else that a cluster holds.
func isOurs(object *yaml.RNode) bool {
	kinds := []string{schemas.VolumeKind, schemas.SetKind, schemas.DiscoveryKind}
	return krm.Generated(object) || marksDump(object) || isResource(object) && slices.Contains(kinds, krm.Identify(object).Kind)
}

// sameObject allows for a manifest that leaves its namespace to the sync, or gives one to a kind that has none.
func sameObject(a, b krm.ID) bool {
	if a.Namespace == "" || b.Namespace == "" {
		a.Namespace = b.Namespace
	}
	return a == b
}

// beside returns the manifest itself if the stored object means the same, and otherwise what that declares.
func beside(stored, manifest *yaml.RNode) *yaml.RNode {
	object := declared(stored, manifest.YNode())
	if krm.Delete(object.YNode(), "metadata", "namespace"); krm.Identify(manifest).Namespace != "" {
		krm.Set(object.YNode(), krm.String(krm.Identify(manifest).Namespace), "metadata", "namespace")
	}
	has, err := meaning(object)
	if wants, _ := meaning(declared(manifest, manifest.YNode())); err == nil && reflect.DeepEqual(has, wants) {
		return manifest
	}
	return object
}

// meaning returns an object's value with its defaults filled and its sets sorted.
func meaning(object *yaml.RNode) (any, error) {
	objects := []*yaml.RNode{object.Copy()}
	// Neither filter can fail.
	_, _ = defaults.Filter{}.Filter(objects)
	_, _ = canonical.Sets{Immutable: true}.Filter(objects)
	return krm.Value(objects[0].YNode())
}

// livePair makes two sides comparable, of which one or both are dumps.
func livePair(before, after *Side) (_, _ *Side, err error) {
	if !before.dump {
		after, before, err = livePair(after, before)
		return before, after, err
	}
	if after.dump {
		// No manifest tells which objects count, so all do.
		if before, err = before.declared(); err == nil {
			after, err = after.declared()
		}
		return before, after, err
	}
	// What a cluster holds is no source, so neither side is rendered again.
	after = new(*after.Delivered())
	after.asSources = nil
	before, err = Live(before.Objects, after)
	return before, after, err
}

func (s *Side) declared() (*Side, error) {
	result := &render.Result{}
	for _, object := range s.Objects {
		result.Objects = append(result.Objects, declared(object, nil))
	}
	return NewSide(result, nil)
}
