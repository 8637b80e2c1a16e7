package load

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Output may be reused as input: a generated file is copied among the sources, or someone edits
// the volumes in a saved render. "lvrender render" then replaces the generated objects, and so must
// the diff. But true output has no config beside it, so rendering it again would lose its settings.

func isResource(object *yaml.RNode) bool { return krm.Identify(object).Group == schemas.StorageGroup }

// isWholeOutput reports whether objects could be applied as they are.
func isWholeOutput(objects []*yaml.RNode, allowEmpty bool) bool {
	needed := map[string]bool{}
	for _, object := range objects {
		if isResource(object) && !krm.LocalConfig(object) {
			daemonSet := schemas.ManagerDaemonSet
			if krm.Identify(object).Kind == schemas.DiscoveryKind {
				daemonSet = schemas.DiscoveryDaemonSet
			}
			needed["DaemonSet/"+daemonSet] = true
		}
	}
	// A Policy holds its resources. Generated objects with none have nothing to render, unless that is allowed.
	if len(needed) == 0 && (!allowEmpty || slices.ContainsFunc(objects, policy.Is)) {
		return true
	}
	needed["ConfigMap/"+schemas.ProvisionerConfig] = true
	for _, object := range objects {
		if krm.Generated(object) {
			delete(needed, krm.Identify(object).String())
		}
	}
	return len(needed) == 0
}

// outline is the part of a render that follows from its resources.
type outline struct {
	// specs has those of the resources, and placements the affinity and tolerations of each DaemonSet.
	specs, placements map[string]any
	classes           map[string]schemas.ClassConfig
}

func outlineOf(objects []*yaml.RNode) outline {
	o := outline{specs: map[string]any{}, placements: map[string]any{}}
	value := func(object *yaml.RNode, keys ...string) (value any) {
		if node := krm.Get(object.YNode(), keys...); node != nil {
			// What cannot be read differs from every render.
			value, _ = krm.Value(node)
		}
		return value
	}
	for _, object := range objects {
		switch id := krm.Identify(object); {
		case isResource(object):
			o.specs[id.String()] = value(object, "spec")
		case !krm.Generated(object):
		case id.Kind == "DaemonSet":
			o.placements[id.Name] = []any{value(object, "spec", "template", "spec", "affinity"), value(object, "spec", "template", "spec", "tolerations")}
		case id.Kind == "ConfigMap":
			o.classes, _ = schemas.ClassMap(krm.Text(object.YNode(), "data", schemas.ClassMapKey))
		}
	}
	return o
}

// sameGenerated reports whether the generated objects agree.
func (o outline) sameGenerated(other outline) bool {
	return reflect.DeepEqual(o.placements, other.placements) && (len(o.classes)+len(other.classes) == 0 || reflect.DeepEqual(o.classes, other.classes))
}

// reading is a side beside a fresh render of its resources alone, with no config.
type reading struct {
	outline
	fresh *Side
	// edited is set if no render could have written the side. current is set if its generated objects are
	// just those that its resources give. Neither is set if an edit, a setting or a retirement may account for the difference.
	edited, current bool
}

func reread(s *Side) reading {
	if s.Absent {
		return reading{}
	}
	in := input.FromNodes(slices.DeleteFunc(slices.Concat(s.Objects, s.Local), func(object *yaml.RNode) bool { return !isResource(object) }))
	// Without the config's release, a field may be refused that the side's own release has.
	in.Report.SetAside(isPast)
	r := reading{outline: outlineOf(s.Objects)}
	result, err := render.Options{AllowEmpty: true, Review: true}.Render(in)
	if err != nil || len(r.specs) == 0 {
		return r
	}
	// With no Policy and no hardware, this cannot fail.
	fresh, _ := NewSide(result, nil)
	wanted := outlineOf(fresh.Objects)
	r.fresh, r.current, r.edited = fresh, r.sameGenerated(wanted), !reflect.DeepEqual(r.specs, wanted.specs)
	for class := range wanted.classes {
		_, known := r.classes[class]
		r.edited = r.edited || !known
	}
	r.edited = r.edited && s.asSources != nil
	return r
}

func (s *Side) rendered() (*Side, error) {
	if s.asSources == nil {
		return s, nil
	}
	return s.asSources()
}

// newPair pairs two sides, as sources if one is output whose resources were edited.
func newPair(before, after *Side) Pair {
	var then, now reading
	if before != after && (before.asSources != nil || after.asSources != nil) {
		then, now = reread(before), reread(after)
	}
	// The generated objects follow the resources on one side, and have stayed behind on the other. Retiring does that too.
	stale := (then.current && !now.current && after.asSources != nil || now.current && !then.current && before.asSources != nil) &&
		then.sameGenerated(now.outline) && slices.Equal(slices.Sorted(maps.Keys(then.specs)), slices.Sorted(maps.Keys(now.specs)))
	if then.edited || now.edited || stale {
		// What lvrender would refuse to render can only be applied as it is.
		renderedBefore, errBefore := before.rendered()
		if renderedAfter, errAfter := after.rendered(); errBefore == nil && errAfter == nil {
			before, after = renderedBefore, renderedAfter
		}
	}
	pair := Pair{Before: before, After: after}
	if after.asSources != nil && !now.current && now.fresh != nil {
		nothing, _ := NewSide(nil, nil)
		pair.Rendered = &Pair{Before: cmp.Or(then.fresh, nothing), After: now.fresh}
	}
	return pair
}
