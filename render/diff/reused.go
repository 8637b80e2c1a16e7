package diff

import (
	"maps"
	"reflect"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/functions/reach"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/diff/impact"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas"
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
			o.classes, _ = reach.ClassMap(krm.Text(object.YNode(), "data", reach.ClassMapKey))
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
	fresh *render.Result
	// edited is set if no render could have written the side. current is set if its generated objects are
	// just those that its resources give. Neither is set if an edit, a setting or a retirement may account for the difference.
	edited, current bool
}

func reread(s side) reading {
	if s.Result == nil {
		return reading{}
	}
	in := input.FromNodes(slices.DeleteFunc(slices.Concat(s.Objects, s.Local), func(object *yaml.RNode) bool { return !isResource(object) }))
	// Without the config's release, a field may be refused that the side's own release has.
	in.Report.SetAside(isPast)
	r := reading{outline: outlineOf(s.Objects)}
	fresh, err := render.Options{AllowEmpty: true, Review: true}.Render(in)
	if err != nil || len(r.specs) == 0 {
		return r
	}
	wanted := outlineOf(fresh.Objects)
	r.fresh, r.current, r.edited = fresh, r.sameGenerated(wanted), !reflect.DeepEqual(r.specs, wanted.specs)
	for class := range wanted.classes {
		_, known := r.classes[class]
		r.edited = r.edited || !known
	}
	r.edited = r.edited && s.asSources != nil
	return r
}

// compareSides compares two sides, as sources if one is output whose resources were edited.
func compareSides(before, after side, compare func(before, after *render.Result) (*Change, error)) (*Change, error) {
	var then, now reading
	if before.asSources != nil || after.asSources != nil {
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
	change, err := compare(before.Result, after.Result)
	if err != nil {
		return nil, err
	}
	if after.asSources != nil && !now.current && now.fresh != nil && len(change.Files) > 0 {
		change.allowForRendering(then.fresh, now.fresh)
	}
	return change, change.recall(before, after)
}

func (s side) rendered() (side, error) {
	if s.asSources == nil {
		return s, nil
	}
	return s.asSources()
}

// allowForRendering adds the harm that the change does only if its sides are rendered before they are applied.
func (c *Change) allowForRendering(before, after *render.Result) {
	// These are renders, which can always be read.
	consequences, _ := impact.Predict(before, after)
	type subject struct {
		impact        impact.Impact
		object, class string
	}
	known := map[subject]bool{}
	for _, other := range c.Consequences {
		known[subject{other.Impact, other.Object, other.Class}] = true
	}
	for _, found := range consequences {
		if (found.Impact == impact.Wipe || found.Impact == impact.Strand) && !known[subject{found.Impact, found.Object, found.Class}] {
			found.Certain, found.Message = false, "If this output is rendered again before it is applied: "+found.Message
			c.add(found)
		}
	}
}
