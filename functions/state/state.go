// Package state holds the typed input that the stages of one render share,
// so that each resource is decoded once.
package state

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/release"
)

// State is filled by the decode stage and read by the later ones.
type State struct {
	Report *finding.Report
	// Name is what a finding about the whole input calls it.
	Name string
	// AllowEmpty has the effect of allowEmpty in the config.
	AllowEmpty bool
	// Config has a nil Source when none was given.
	Config Decoded[schemas.RenderConfig]
	// Namespace is the one namespace of the render.
	Namespace string
	Resources []*Resource
	// OwnNamespace and OwnClasses are the user's objects that stand in for generated ones.
	OwnNamespace *Decoded[corev1.Namespace]
	OwnClasses   map[string]*Decoded[storagev1.StorageClass]
	// Earlier is the output of an earlier render that was among the inputs.
	Earlier []*yaml.RNode
	// Written has, by an input's node, a copy with the blank keys that a kustomization dropped, if there is one.
	Written map[*yaml.Node]*yaml.RNode
}

// Input is an object as it was written.
type Input struct {
	Source *yaml.RNode
	// Dropped lists the fields that could not be decoded and have been reported.
	Dropped []string
}

// Decoded is an input with its typed form.
type Decoded[T any] struct {
	Input
	Object T
}

// Resource is a volume, set or discovery. Meta and Placement point into the typed object.
type Resource struct {
	Input
	Kind      string
	Meta      *metav1.ObjectMeta
	Placement *schemas.Placement
	// One of these three is set.
	Volume    *schemas.LocalVolume
	Set       *schemas.LocalVolumeSet
	Discovery *schemas.LocalVolumeDiscovery
}

// NewResource returns an empty resource of a kind, and its typed object, into which to decode.
func NewResource(kind string) (r *Resource, object any) {
	switch r = (&Resource{Kind: kind}); kind {
	case schemas.VolumeKind:
		r.Volume = &schemas.LocalVolume{}
		object, r.Meta, r.Placement = r.Volume, &r.Volume.ObjectMeta, &r.Volume.Spec.Placement
	case schemas.SetKind:
		r.Set = &schemas.LocalVolumeSet{}
		object, r.Meta, r.Placement = r.Set, &r.Set.ObjectMeta, &r.Set.Spec.Placement
	default:
		r.Discovery = &schemas.LocalVolumeDiscovery{}
		object, r.Meta, r.Placement = r.Discovery, &r.Discovery.ObjectMeta, &r.Discovery.Spec
	}
	return r, object
}

// Retired reports whether the resource is left out of the output.
func (r *Resource) Retired() bool { return r.Meta.Annotations[schemas.RetireAnnotation] == "true" }

// Use is one mention of a class in a resource.
type Use struct {
	*schemas.Class
	// Field is the path of the mapping that has storageClassName.
	Field string
	Owner *Resource
}

// Classes returns the resource's mentions of a class.
func (r *Resource) Classes() []Use {
	var uses []Use
	if r.Set != nil {
		uses = append(uses, Use{&r.Set.Spec.Class, "spec", r})
	}
	if r.Volume != nil {
		for i := range r.Volume.Spec.StorageClassDevices {
			uses = append(uses, Use{&r.Volume.Spec.StorageClassDevices[i].Class, fmt.Sprintf("spec.storageClassDevices[%d]", i), r})
		}
	}
	return uses
}

// Uses returns every resource's mentions of a class.
func (st *State) Uses() (uses []Use) {
	for _, r := range st.Resources {
		uses = append(uses, r.Classes()...)
	}
	return uses
}

// Mode returns the volume mode, with its default.
func (u Use) Mode() corev1.PersistentVolumeMode {
	return cmp.Or(u.VolumeMode, corev1.PersistentVolumeFilesystem)
}

// OpenShift reports whether the output may depend on OpenShift.
func (st *State) OpenShift() bool { return st.Config.Object.Spec.Platform != schemas.Kubernetes }

// Release returns the configured release, or 0 if it is malformed.
func (st *State) Release() release.Release {
	return release.Parse(cmp.Or(st.Config.Object.Spec.Release, release.Default))
}
