package churn

import (
	"cmp"
	"maps"
	"slices"
)

// Summary is what a Tracker has found. It names fields but never their values, which may be secret.
type Summary struct {
	// Causes is the sorted names of all the objects' causes.
	Causes []string `json:"causes"`
	// Objects is sorted by namespace, kind and name.
	Objects []Object `json:"objects"`
	// Forgotten counts the objects that were dropped to keep memory bounded.
	Forgotten int `json:"forgotten,omitempty"`
}

// Object is the account of one object.
type Object struct {
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	// Revisions counts how often the object was seen.
	Revisions int `json:"revisions"`
	// Updates counts the revisions that changed more than status and server metadata.
	Updates int `json:"updates"`
	// Rollouts counts the updates to the pod template of a DaemonSet, Deployment or StatefulSet.
	Rollouts int `json:"rollouts"`
	// Causes is sorted by name, and empty when no update showed one.
	Causes []Cause `json:"causes"`
	// MostChanged is the five fields whose value changed most often, in falling
	// order. A set's order and a default are no values.
	MostChanged []Field `json:"mostChanged,omitempty"`
	// StatusWrites counts the revisions that changed the status and nothing else. They are no updates, and have no cause.
	StatusWrites int `json:"statusWrites,omitempty"`
	// StatusChanged is the five fields that those revisions changed most often, in falling order.
	StatusChanged []Field `json:"statusChanged,omitempty"`
}

// Restless reports whether its status keeps being rewritten.
func (o Object) Restless() bool { return o.StatusWrites >= busyStatus }

// Field is a field that has changed.
type Field struct {
	Path string `json:"path"`
	// Updates counts the updates that changed it. It may be too low once more than 128 fields have changed.
	Updates int `json:"updates"`
}

// Cause is one reason for an object's updates.
type Cause struct {
	// Name is Reordered, Shuffled, Defaults, HashOnly, FlipFlop or TwoWriters.
	Name string `json:"name"`
	// Updates counts the updates that showed it.
	Updates int `json:"updates"`
	// Fields is the sorted paths of the first 32 fields that showed it.
	Fields []string `json:"fields"`
	// Managers is the sorted field managers of TwoWriters.
	Managers []string `json:"managers,omitempty"`
	Remedy   string   `json:"remedy"`
}

// Meaning explains the cause in a clause.
func (c Cause) Meaning() string { return explanations[c.Name].meaning }

// Summary returns the findings so far.
func (t *Tracker) Summary() Summary {
	summary := Summary{Causes: []string{}, Objects: []Object{}, Forgotten: t.forgotten}
	for id, h := range t.objects {
		object := Object{id.Group, id.Kind, id.Namespace, id.Name, h.revisions, h.updates, h.rollouts, []Cause{}, h.changed.top(), h.statusWrites, h.statusChanged.top()}
		h.ledger.settle(t.dataChanges)
		causes := h.concluded()
		for _, name := range slices.Sorted(maps.Keys(causes)) {
			object.Causes = append(object.Causes, *causes[name])
			summary.Causes = mention(summary.Causes, name)
		}
		summary.Objects = append(summary.Objects, object)
	}
	slices.SortFunc(summary.Objects, func(a, b Object) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Group, b.Group))
	})
	return summary
}
