// Package decode is the first stage: it takes lvrender's own kinds out of the
// stream and decodes them strictly. Other objects stay in the stream.
package decode

import (
	"fmt"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Filter fills the State. Problems go to its report, and decoding goes on,
// so that one run shows them all.
type Filter struct {
	State *state.State
}

// Filter returns the objects that pass through.
func (f Filter) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	st := f.State
	var resources, configs, others []*yaml.RNode
	for _, item := range Objects(items, st.Report) {
		switch kind := recognise(item, st.Report); {
		case kind == schemas.ConfigKind:
			configs = append(configs, item)
		case kind != "":
			resources = append(resources, item)
		case krm.Generated(item):
			st.Earlier = append(st.Earlier, item)
		default:
			others = append(others, item)
		}
	}
	var err error
	st.Resources, err = krm.Parallel(resources, f.resource)
	if err != nil {
		return nil, err
	}
	if err := f.config(configs); err != nil {
		return nil, err
	}
	f.namespace()
	f.duplicates(append(resources, others...))
	return f.takeCustomised(others)
}

func (f Filter) resource(item *yaml.RNode) (_ *state.Resource, err error) {
	r, object := state.NewResource(krm.Identify(item).Kind)
	r.Input, err = f.export(item, object)
	return r, err
}

// export decodes an object that may have come out of a cluster.
func (f Filter) export(item *yaml.RNode, target any) (state.Input, error) {
	krm.StripExport(item)
	dropped, err := Strict(item, target, f.State.Report)
	return state.Input{Source: item, Dropped: dropped}, err
}

// config takes the first config. The same one may come twice: from --config and
// from its directory, or from kustomize as both config and item.
func (f Filter) config(items []*yaml.RNode) error {
	st := f.State
	for i, item := range items {
		var config state.Decoded[schemas.RenderConfig]
		var err error
		if config.Input, err = f.export(item, &config.Object); err != nil {
			return err
		}
		if i == 0 {
			st.Config = config
		} else if !reflect.DeepEqual(config.Object.Spec, st.Config.Object.Spec) {
			first := st.Report.Locate(items[0], "")
			st.Report.Add("duplicate-config", item, "", "differs from "+first.Source(), "keep one, since configs never merge", first.Subject())
		}
	}
	return nil
}

// namespace settles the namespace: the config's, else the one that the resources name.
func (f Filter) namespace() {
	st := f.State
	var decider *yaml.RNode
	field := "spec.namespace"
	if st.Namespace = st.Config.Object.Spec.Namespace; st.Namespace != "" {
		decider = st.Config.Source
	}
	for _, r := range st.Resources {
		switch {
		case r.Meta.Namespace == "" || r.Meta.Namespace == st.Namespace:
		case decider == nil:
			st.Namespace, decider, field = r.Meta.Namespace, r.Source, "metadata.namespace"
		default:
			other := st.Report.Locate(decider, field)
			st.Report.Add("namespace-conflict", r.Source, "metadata.namespace", fmt.Sprintf("is %q, but %s names %q", r.Meta.Namespace, other.Source(), st.Namespace),
				"use one namespace for the whole render", other.Subject())
		}
	}
	if st.Namespace == "" {
		st.Namespace = schemas.DefaultNamespace
	}
}

func (f Filter) duplicates(items []*yaml.RNode) {
	Unique(items, f.State.Report, func(id krm.ID) krm.ID {
		// These get the render's namespace or have none, so what they say of it does not set them apart.
		if id.Group == schemas.StorageGroup || isClass(id) || isNamespace(id) {
			id.Namespace = ""
		}
		return id
	})
}

// Unique reports each object whose ID, as key gives it, came before.
func Unique(items []*yaml.RNode, report *finding.Report, key func(krm.ID) krm.ID) {
	seen := make(map[krm.ID]*yaml.RNode, len(items))
	for _, item := range items {
		id := key(krm.Identify(item))
		if first, ok := seen[id]; ok && id.Name != "" {
			place := report.Locate(first, "")
			message, remedy := "is already given as "+place.Source(), "rename or remove one; if one is a patch, list it under patches in a kustomization"
			if place.Line > 0 && place == report.Locate(item, "") {
				message, remedy = "is read twice, through two kustomizations or entries", "give one kustomization, or take each as a cluster with --each"
			}
			report.Add("duplicate-object", item, "", message, remedy, place.Subject())
		} else {
			seen[id] = item
		}
	}
}

// takeCustomised takes the user's Namespace and StorageClasses that stand in for generated ones.
func (f Filter) takeCustomised(items []*yaml.RNode) (others []*yaml.RNode, err error) {
	st := f.State
	used := map[string]bool{}
	for _, use := range st.Uses() {
		used[use.StorageClassName] = true
	}
	st.OwnClasses = map[string]*state.Decoded[storagev1.StorageClass]{}
	for _, item := range items {
		id := krm.Identify(item)
		if id.Kind != "StorageClass" && id.Group == storagev1.GroupName && finding.Closest(id.Kind, []string{"StorageClass"}) != "" {
			st.Report.Add("wrong-api-version", item, "kind", fmt.Sprintf("unknown kind %q", id.Kind), "did you mean StorageClass?")
		}
		switch {
		case isClass(id) && used[id.Name]:
			class := &state.Decoded[storagev1.StorageClass]{}
			f.expectVersion(item, storagev1.SchemeGroupVersion.String())
			class.Input, err = f.export(item, &class.Object)
			st.OwnClasses[id.Name] = class
		case isNamespace(id) && id.Name == st.Namespace:
			st.OwnNamespace = &state.Decoded[corev1.Namespace]{}
			f.expectVersion(item, corev1.SchemeGroupVersion.String())
			st.OwnNamespace.Input, err = f.export(item, &st.OwnNamespace.Object)
		default:
			others = append(others, item)
		}
		if err != nil {
			return nil, err
		}
	}
	return others, nil
}

func (f Filter) expectVersion(item *yaml.RNode, want string) {
	if got := krm.Text(item.YNode(), "apiVersion"); got != want {
		f.State.Report.Add("wrong-api-version", item, "apiVersion", fmt.Sprintf("%q does not serve this kind", got), "write "+want)
	}
}

// A StorageClass under a mistyped group still counts, since its Retain must not be lost.
func isClass(id krm.ID) bool {
	return id.Kind == "StorageClass" && (id.Group == "" || finding.Closest(id.Group, []string{storagev1.GroupName}) != "")
}

func isNamespace(id krm.ID) bool { return id.Kind == "Namespace" && id.Group == "" }
