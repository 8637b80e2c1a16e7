package impact

import (
	"cmp"
	"maps"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// bindings is the hub's kinds that can only decide where and when a Policy acts.
var bindings = []string{"Placement", "PlacementRule", "PlacementBinding", "PolicySet", "ClusterGroupUpgrade",
	"ManagedCluster", "ManagedClusterSet", "ManagedClusterSetBinding", "Namespace"}

// placing is the fields of a Policy and its ConfigurationPolicy of which the same is true.
var placing = []string{"metadata", "remediationAction", "disabled", "namespaceSelector"}

// policyStakes returns the doubts about the Policy itself. spread is what is at stake if it only acts in other places.
func (c *comparison) policyStakes(spread, anything stake) []stake {
	before, after := c.delivery.before.Policy, c.delivery.after.Policy
	without := func(spared func(krm.ID, *yaml.Node) bool) stake {
		s := stake{applies: anything.applies, deletes: maps.Clone(anything.deletes)}
		maps.DeleteFunc(s.deletes, spared)
		return s
	}
	switch {
	case before == nil && after == nil, len(c.after.objects) == 0:
		return nil
	case before == nil:
		return []stake{without(func(_ krm.ID, object *yaml.Node) bool { return protected(object) }).of(PolicyOn, krm.Identify(after))}
	case after == nil:
		// Until the Policy is gone, it and the new sync undo each other's volumes. Only one that prunes deletes claims.
		return []stake{without(func(id krm.ID, _ *yaml.Node) bool { return !hasPVs(id) && !c.delivery.before.Prunes }).of(PolicyOff, krm.Identify(before))}
	}
	var stakes []stake
	var fields []string
	id := krm.Identify(after)
	ours, ourTemplates := envelope(before)
	theirs, theirTemplates := envelope(after)
	for i := range ours {
		fields = append(fields, changedKeys(ours[i], theirs[i])...)
	}
	slices.Sort(fields)
	if fields = slices.Compact(fields); slices.ContainsFunc(fields, func(field string) bool { return !slices.Contains(placing, field) }) {
		stakes = append(stakes, anything.of(Envelope, id, fields...))
	} else if len(fields) > 0 {
		stakes = append(stakes, spread.of(Envelope, id, fields...))
	}
	// An object that the Policy newly deletes is no doubt if the edits or the retirements tell of it.
	some := objects{}
	for held, object := range c.before.objects {
		if c.after.objects[held] != nil && !same(ourTemplates[held], theirTemplates[held]) {
			some[held] = object
		}
	}
	for gone, object := range c.delivery.removed() {
		was := c.before.objects[gone]
		if !c.after.retired[gone] && (ourTemplates[gone] == nil || protected(was)) && (hasPVs(gone) || deletion(gone, cmp.Or(was, object), "") != nil) {
			some[gone] = cmp.Or(was, object)
		}
	}
	if len(some) > 0 {
		stakes = append(stakes, stake{applies: some, deletes: some}.of(Envelope, id, "object-templates"))
	}
	return stakes
}

// envelope takes a Policy that Unwrap has read apart. It returns the Policy's mappings, each without the
// one inside it, and each object's template without the object. The hash is left out, as it follows from the objects.
func envelope(policy *yaml.RNode) (layers []*yaml.Node, templates objects) {
	node := policy.Copy().YNode()
	krm.Delete(node, "metadata", "annotations", schemas.SpecHashAnnotation)
	for _, key := range []string{"spec", "policy-templates", "objectDefinition", "spec", "object-templates"} {
		if node.Kind == yaml.SequenceNode {
			node = node.Content[0]
		}
		inner := krm.Get(node, key)
		krm.Delete(node, key)
		layers, node = append(layers, node), inner
	}
	templates = objects{}
	for _, template := range node.Content {
		templates[krm.Identify(yaml.NewRNode(krm.Get(template, "objectDefinition")))] = template
		krm.Delete(template, "objectDefinition")
	}
	return layers, templates
}
