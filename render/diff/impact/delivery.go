package impact

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/schemas"
)

// delivery is the two sides without their ACM Policies, and how each reaches the cluster.
type delivery struct {
	before, after *policy.Plain
	// leftovers is the objects that only the old side has, and that stay in the
	// cluster all the same, since a Policy deletes only what it names.
	leftovers []*yaml.RNode
	stays     map[krm.ID]bool
}

func readDelivery(before, after *render.Result) (d delivery, err error) {
	if d.before, err = policy.Unwrap(before.Objects); err != nil {
		return d, err
	}
	if d.after, err = policy.Unwrap(after.Objects); err != nil {
		return d, err
	}
	if d.before.Policy == nil && d.after.Policy == nil || d.after.Prunes || d.before.Prunes && !d.samePolicy() {
		return d, nil
	}
	named := map[krm.ID]bool{}
	for _, object := range slices.Concat(d.after.Objects, d.after.Removed) {
		named[krm.Identify(object)] = true
	}
	d.stays = map[krm.ID]bool{}
	for _, object := range d.before.Objects {
		// What stands beside a Policy is applied to the hub, and pruned there as usual.
		if id := krm.Identify(object); !named[id] && (d.before.Policy == nil || d.before.Held[id]) {
			d.leftovers, d.stays[id] = append(d.leftovers, object), true
		}
	}
	return d, nil
}

func (d delivery) samePolicy() bool {
	return d.before.Policy != nil && d.after.Policy != nil && krm.Identify(d.before.Policy) == krm.Identify(d.after.Policy)
}

// staying explains a volume or set whose file is deleted under a Policy. next is the request that was meant to take its place, or nil.
func (c *comparison) staying(r, next *request) loss {
	l := loss{nodes: r.where(), sure: !r.idle(), advice: retireLeftover,
		happened: "is no longer rendered, but stays in the cluster and keeps its disks, since a Policy deletes only a retired volume or set"}
	if c.delivery.after.Policy == nil {
		l.happened = "is no longer rendered, but stays in the cluster and keeps its disks, since deleting a Policy deletes nothing"
	}
	if next == nil {
		return l
	}
	successor := next.Owner.String()
	if next.Owner.Namespace != r.Owner.Namespace {
		l.happened, successor = "in namespace "+r.Owner.Namespace+" "+l.happened, successor+" in namespace "+next.Owner.Namespace
	}
	l.happened, l.do, l.command = fmt.Sprintf("%s, and %s cannot take them over", l.happened, successor), restoreName.do, ""
	return l
}

// lateRetirements finds the volumes and sets that return to Git only to be retired, after their files were deleted under a Policy.
func (c *comparison) lateRetirements() (found []Consequence) {
	for _, id := range c.after.Retired {
		if c.delivery.before.Policy != nil && c.delivery.after.Policy != nil && !c.before.Live[id] && !c.before.retired[id] {
			found = append(found, retireNext.on(id, Consequence{
				Message: fmt.Sprintf("%s is retired, so the Policy deletes it from any cluster that still has it. That may strand its PVs.", id)}))
		}
	}
	return found
}

// bindings is the hub's kinds that decide which clusters get a Policy.
var bindings = []string{"Placement", "PlacementRule", "PlacementBinding", "PolicySet"}

// spread says why a Policy may now act where it did not, although it holds the same. It returns "" if there is no such reason.
func (c *comparison) spread() string {
	before, after := c.delivery.before, c.delivery.after
	if before.Policy == nil || after.Policy == nil {
		return ""
	}
	id := krm.Identify(after.Policy)
	if after.Enforced && !before.Enforced {
		return fmt.Sprintf("%s is now enforced", id)
	}
	for _, e := range c.edits {
		binds := e.after != nil && !after.Held[e.id] && slices.Contains(bindings, e.id.Kind)
		if binds && (e.differs("spec") || e.differs("subjects") || e.differs("placementRef") || e.differs("bindingOverrides")) {
			return fmt.Sprintf("%s changes, which may bring %s to more clusters", e.id, id)
		}
	}
	return ""
}

// spreadWipes finds the force wipe that a Policy may now carry out. Which nodes have had it is known only to the hub.
func (c *comparison) spreadWipes() (found []Consequence) {
	why := c.spread()
	for _, r := range c.after.requests {
		if why != "" && r.ForceWipe && !r.idle() && len(r.paths) > 0 && !c.delivery.stays[r.Owner] {
			message := fmt.Sprintf("Force wipe in %s may now reach %s, of class %s, on %s, since %s.", r.Owner, few(r.paths), r.Class, r.where(), why)
			found = append(found, checkWipe.on(r.Owner, Consequence{Class: r.Class, Devices: r.paths, Nodes: r.where(), Message: message}))
			c.bases[message] = basis{lead: message}
		}
	}
	return found
}

func (c *comparison) spreadClaims() []Consequence {
	why := c.spread()
	if why == "" || len(c.after.requests) == 0 {
		return nil
	}
	return []Consequence{checkClusters.on(krm.Identify(c.delivery.after.Policy), Consequence{
		Message: fmt.Sprintf("%s. Its volumes and sets claim their disks in any cluster that does not have them yet.", why)})}
}

// unsafePolicy finds the edits of a rendered Policy after which it no longer acts as the plain objects would.
func (c *comparison) unsafePolicy() (found []Consequence) {
	after := c.delivery.after
	if after.Prunes {
		id := krm.Identify(after.Policy)
		found = append(found, undoPolicyEdit.on(id, Consequence{Message: fmt.Sprintf(
			"%s has been edited to prune. It deletes every volume and set, which strands their PVs, as soon as a cluster leaves its Placement.", id)}))
	}
	if after.Merges {
		id := krm.Identify(after.Policy)
		found = append(found, undoPolicyEdit.on(id, Consequence{Message: fmt.Sprintf(
			"%s has been edited to add to a volume's lists and not replace them. A removed disk, a removed node and force wipe all stay in the cluster.", id)}))
	}
	return found
}

// policyChanges tells of a change to the Policy itself, apart from what it holds.
func (c *comparison) policyChanges() []Consequence {
	before, after := c.delivery.before, c.delivery.after
	say := func(a advice, p *policy.Plain, format string, args ...any) []Consequence {
		id := krm.Identify(p.Policy)
		return []Consequence{a.on(id, Consequence{Certain: true, Message: id.String() + " " + fmt.Sprintf(format, args...)})}
	}
	switch {
	case before.Policy == nil && after.Policy == nil:
		return nil
	case before.Policy == nil && len(before.Objects) == 0:
		return say(advice{}, after, "is created on the hub.")
	case before.Policy == nil:
		return say(stopPruning, after, "now holds the objects, so the output is for the hub and no longer for the cluster itself.")
	case after.Policy == nil && len(after.Objects) == 0:
		return say(advice{}, before, "is deleted from the hub, which %s.", either(before.Prunes, "deletes all that it holds", "deletes nothing in its clusters"))
	case after.Policy == nil:
		return say(dropPolicy, before, "is no longer rendered, so the output is for the cluster itself and no longer for the hub.")
	case !c.delivery.samePolicy():
		id := krm.Identify(after.Policy)
		return say(rebindPolicy, before, "becomes %s in namespace %s.", id, id.Namespace)
	case before.Enforced && !after.Enforced:
		return say(advice{}, after, "is no longer enforced: it reports what differs in a cluster, and changes nothing there.")
	case !same(ownMetadata(before.Policy), ownMetadata(after.Policy)):
		return say(advice{}, after, "gets other labels or annotations.")
	}
	return nil
}

// newRemovals names what a Policy begins to delete although the old side did not have it. Someone else may have made it.
func (c *comparison) newRemovals() []Consequence {
	before, after := c.delivery.before, c.delivery.after
	known := map[krm.ID]bool{}
	if before.Enforced || !after.Enforced {
		for _, object := range before.Removed {
			known[krm.Identify(object)] = true
		}
	}
	var names []string
	for _, object := range after.Removed {
		// A retired volume or set has a consequence of its own, unless the Policy is new.
		if id := krm.Identify(object); !known[id] && c.before.objects[id] == nil && (before.Policy == nil || !c.after.retired[id]) {
			names = append(names, id.String())
		}
	}
	if len(names) == 0 {
		return nil
	}
	slices.Sort(names)
	id := krm.Identify(after.Policy)
	return []Consequence{checkRemovals.on(id, Consequence{Message: fmt.Sprintf(
		"%s, when enforced, deletes these from any cluster that has them, whoever made them: %s.", id, strings.Join(names, ", "))})}
}

var checkRemovals = advice{
	do: `Check that nothing else, such as a second Policy, delivers them: a cluster takes one Policy from lvrender. See "lvrender explain acm".`,
}

// ownMetadata leaves out the hash, which follows from what the Policy holds.
func ownMetadata(object *yaml.RNode) *yaml.Node {
	metadata := yaml.CopyYNode(krm.Get(object.YNode(), "metadata"))
	krm.Delete(metadata, "annotations", schemas.SpecHashAnnotation)
	return metadata
}
