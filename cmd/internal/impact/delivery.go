package impact

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/schemas/krm"
)

// delivery is the two sides without their ACM Policies, and how each reaches the cluster.
type delivery struct {
	before, after *policy.Plain
	// leftovers is the objects that only the old side has, and that stay in the
	// cluster all the same, since a Policy deletes only what it names.
	leftovers []*yaml.RNode
	stays     map[krm.ID]bool
}

func readDelivery(before, after *load.Side) delivery {
	d := delivery{before: before.Applied, after: after.Applied}
	if d.before.Policy == nil && d.after.Policy == nil || d.after.Prunes || d.before.Prunes && !d.samePolicy() {
		return d
	}
	named := map[krm.ID]bool{}
	for _, object := range slices.Concat(d.after.Objects, d.after.Removed) {
		named[krm.Identify(object)] = true
	}
	d.stays = map[krm.ID]bool{}
	for _, object := range d.before.Objects {
		// What stands beside a Policy is applied to the hub, and pruned there as usual.
		if id := krm.Identify(object); !named[id] && d.inCluster(id) {
			d.leftovers, d.stays[id] = append(d.leftovers, object), true
		}
	}
	return d
}

func (d delivery) samePolicy() bool {
	return d.before.Policy != nil && d.after.Policy != nil && krm.Identify(d.before.Policy) == krm.Identify(d.after.Policy)
}

// inCluster reports whether an object of the old side is applied to the cluster, and not to a hub.
func (d delivery) inCluster(id krm.ID) bool { return d.before.Policy == nil || d.before.Held[id] }

// onHub reports whether an object stands beside a Policy.
func (d delivery) onHub(id krm.ID) bool {
	return (d.before.Policy != nil || d.after.Policy != nil) && !d.before.Held[id] && !d.after.Held[id]
}

// removed returns what the new Policy deletes wherever it acts.
func (d delivery) removed() objects {
	removed := objects{}
	for _, object := range d.after.Removed {
		removed[krm.Identify(object)] = object.YNode()
	}
	return removed
}

// staying explains a volume or set whose file is deleted under a Policy.
func (c *comparison) staying(r *request) effect {
	why := either(c.delivery.after.Policy != nil, "a Policy deletes only a retired volume or set", "deleting a Policy deletes nothing")
	return effect{"is no longer rendered, but stays in the cluster and keeps its disks, since " + why, r.where(), !r.idle(), retireLeftover, byAnything}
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

// policyChanges tells of a Policy that is made or deleted, or that changes with nothing at stake.
func (c *comparison) policyChanges() []Consequence {
	say := func(p *policy.Plain, happens string) []Consequence {
		id := krm.Identify(p.Policy).String()
		return []Consequence{{Certain: true, Object: id, Message: id + " " + happens + "."}}
	}
	switch before, after := c.delivery.before, c.delivery.after; {
	case after.Policy != nil && len(before.Objects) == 0:
		return say(after, "is created on the hub")
	case before.Policy != nil && len(after.Objects) == 0:
		return say(before, "is deleted from the hub, which "+either(before.Prunes, "deletes all that it holds", "deletes nothing in its clusters"))
	case len(c.stakes) > 0 && !c.explained[c.stakes[0].Object] && slices.Contains([]Reason{PolicyOn, PolicyOff, Envelope}, c.stakes[0].Reason):
		s := c.stakes[0]
		return []Consequence{{Certain: true, Object: s.Object, Message: s.String() + ".", advice: reasons[s.Reason].advice}}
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
