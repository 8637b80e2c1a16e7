package impact

import (
	"fmt"
	"slices"
	"strings"
)

const leftByPolicy = "No longer rendered, but left in the cluster, since a Policy does not prune"

// updates gathers the objects that no graver consequence speaks of.
func (c *comparison) updates() []Consequence {
	found := slices.Concat(c.faults(), c.policyChanges(), c.newRemovals(), c.movedDaemons(), c.gateRuns())
	for _, id := range c.before.Retired {
		// Deleting its file is news only if that changes an object.
		if len(c.edits) > 0 && !c.after.Live[id] && !c.after.retired[id] {
			found = append(found, checkRetired.on(id, Consequence{Certain: true,
				Message: fmt.Sprintf("%s was retired, and no longer keeps its classes and placement.", id)}))
		}
	}
	for _, retained := range c.erasures(true) {
		found, c.explained[retained.Object] = append(found, retained), true
	}
	names := map[string][]string{}
	for _, e := range c.edits {
		verb := "Updated in place"
		switch {
		case c.explained[e.id.String()]:
			continue
		case e.before == nil:
			verb = "Created"
		case c.delivery.stays[e.id]:
			verb = leftByPolicy
		case e.after == nil && protected(e.before):
			verb = "No longer rendered, but protected from pruning"
		case e.after == nil:
			verb = "Deleted"
		}
		names[verb] = append(names[verb], e.id.String())
	}
	for _, verb := range []string{"Created", "Updated in place", "Deleted", leftByPolicy, "No longer rendered, but protected from pruning"} {
		if len(names[verb]) > 0 {
			found = append(found, Consequence{Certain: true, Message: fmt.Sprintf("%s: %s.", verb, few(names[verb]))})
		}
	}
	return found
}

// movedDaemons names changed settings where no restart can: a deleted config may move the namespace too.
func (c *comparison) movedDaemons() []Consequence {
	var found []Consequence
	deleted := map[string]edit{}
	for _, e := range c.edits {
		if isDiskmaker(e.id) && e.after == nil {
			deleted[e.id.Name] = e
		}
	}
	for _, e := range c.edits {
		if earlier, ok := deleted[e.id.Name]; ok && isDiskmaker(e.id) && e.before == nil {
			if changes := (edit{e.id, earlier.before, e.after}).settingChanges(); len(changes) > 0 {
				found = append(found, checkConfig.on(e.id, Consequence{Certain: true,
					Message: fmt.Sprintf("%s moves to namespace %s, and %s.", e.id, e.id.Namespace, strings.Join(changes, "; "))}))
			}
		}
	}
	return found
}
