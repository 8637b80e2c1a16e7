package impact

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	storagev1 "k8s.io/api/storage/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Doubt is a change to something that decides where or whether objects are applied
// or deleted. Its effect is not known, so all that it puts at stake is a "may".
type Doubt struct {
	Reason Reason `json:"reason"`
	// Object is what changes, as Kind/name.
	Object string `json:"object"`
	// Fields is the fields, labels or annotations that raise the doubt, if the whole object does not.
	Fields []string `json:"fields,omitempty"`
}

// Reason is a kind of doubt.
type Reason string

// The reasons.
const (
	PolicyOn  Reason = "policy-on"  // The objects move into a Policy.
	PolicyOff Reason = "policy-off" // They move out of one.
	Envelope  Reason = "policy"     // The Policy changes, apart from what it holds.
	Hub       Reason = "hub"        // An object beside the Policy changes.
	Applier   Reason = "applier"    // An object that applies others changes.
	Lifecycle Reason = "lifecycle"  // What decides whether an object is applied, kept or deleted changes.
	Deleted   Reason = "deleted"    // A PV, or a CRD that volumes need, is deleted.
)

var reasons = map[Reason]struct {
	happens string
	advice
}{
	PolicyOn:  {"now holds the objects, so a sync that prunes deletes them from the cluster", stopPruning},
	PolicyOff: {"is no longer rendered, so the objects go wherever the output is synced", dropPolicy},
	Envelope:  {"changes in where or how it acts", checkClusters},
	Hub:       {"changes on the hub, which may alter where the Policy acts", checkClusters},
	Applier:   {"changes, and it applies or deletes other objects", checkDelivery},
	Lifecycle: {"changes in a way that may decide whether it is applied or kept", checkDelivery},
	Deleted:   {"is deleted", checkDelivery},
}

// String says what happens, as a sentence without its full stop.
func (d Doubt) String() string {
	text := d.Object + " " + reasons[d.Reason].happens
	if len(d.Fields) > 0 {
		text += " (" + few(d.Fields) + ")"
	}
	return text
}

// objects is the objects of one side, or some of them.
type objects = map[krm.ID]*yaml.Node

// stake is a doubt with the objects that may be applied where they were not, and those that may be deleted.
type stake struct {
	Doubt
	applies, deletes objects
}

// findStakes returns the doubts of the whole change. A cluster that had nothing has nothing to lose, and all its requests count as new.
func (c *comparison) findStakes() []stake {
	if len(c.before.objects) == 0 {
		return nil
	}
	// The diskmaker's Namespace is left out because claims are not expected in it. Those that Git has count by themselves.
	both, held := objects{}, objects{}
	maps.Copy(both, c.before.objects)
	maps.Copy(both, c.after.objects)
	for id, object := range c.before.objects {
		if c.delivery.inCluster(id) && (id.Kind != "Namespace" || c.before.Diskmakers[id.Name] == nil) {
			held[id] = object
		}
	}
	spread := stake{applies: both, deletes: c.delivery.removed()}
	if c.delivery.before.Prunes || c.delivery.after.Prunes {
		spread.deletes = held
	}
	anything := stake{applies: both, deletes: held}

	stakes := c.policyStakes(spread, anything)
	for _, e := range c.edits {
		fields, own := e.lifecycle(), objects{e.id: cmp.Or(e.before, e.after)}
		if e.id.Kind == "PersistentVolume" && reclaims(e.after) {
			own[e.id] = e.after
		}
		switch {
		case c.delivery.stays[e.id]:
		case c.delivery.onHub(e.id) && slices.Contains(bindings, e.id.Kind):
			if c.delivery.before.Policy != nil && c.delivery.after.Policy != nil {
				stakes = append(stakes, spread.of(Hub, e.id))
			}
		case e.appliesOthers():
			stakes = append(stakes, anything.of(Applier, e.id))
		case len(fields) > 0:
			stakes = append(stakes, stake{applies: own, deletes: own}.of(Lifecycle, e.id, fields...))
		case e.after == nil && !protected(e.before) && (e.id.Kind == "PersistentVolume" || e.id.Kind == "CustomResourceDefinition"):
			stakes = append(stakes, stake{deletes: own}.of(Deleted, e.id))
		}
	}
	return stakes
}

func (s stake) of(reason Reason, id krm.ID, fields ...string) stake {
	s.Doubt = Doubt{reason, id.String(), fields}
	return s
}

// restsOn reports whether the request can make PVs, and its resource or something that serves it is among the objects.
func (r *request) restsOn(some objects) bool {
	return !r.idle() && len(r.paths) > 0 && slices.ContainsFunc([]krm.ID{
		r.Owner,
		{Group: storagev1.GroupName, Kind: "StorageClass", Name: r.Class},
		{Kind: "Namespace", Name: r.Owner.Namespace},
		{Kind: "ConfigMap", Namespace: r.Owner.Namespace, Name: schemas.ProvisionerConfig},
		{Group: "apps", Kind: "DaemonSet", Namespace: r.Owner.Namespace, Name: schemas.ManagerDaemonSet},
		{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition", Name: strings.ToLower(r.Owner.Kind) + "s." + schemas.StorageGroup},
	}, func(id krm.ID) bool { return some[id] != nil })
}

// hasPVs reports whether deleting the object leaves disks behind, whatever else is known of it.
func hasPVs(id krm.ID) bool {
	return id.Kind == "PersistentVolume" || id.Group == schemas.StorageGroup && id.Kind != schemas.DiscoveryKind
}

// spread says why all objects may be applied where they were not, or returns "".
func (c *comparison) spread() string {
	if i := slices.IndexFunc(c.stakes, func(s stake) bool { return s.Reason != Lifecycle && s.Reason != Deleted }); i >= 0 {
		return c.stakes[i].String()
	}
	return ""
}

// doubtedWipes finds the force wipe that a doubt may carry further. One that the change
// removes counts too, since the old version may be the one that a cluster gets or keeps.
func (c *comparison) doubtedWipes() (found []Consequence) {
	told := map[slot]bool{}
	for i, r := range slices.Concat(c.after.requests, c.before.requests) {
		if !r.ForceWipe || told[r.slot("")] {
			continue
		}
		if at := slices.IndexFunc(c.stakes, func(s stake) bool { return r.restsOn(s.applies) }); at >= 0 {
			doubt := &c.stakes[at].Doubt
			wipe := checkWipe.on(r.Owner, Consequence{Impact: Wipe, Class: r.Class, Devices: r.paths, Nodes: r.where(), Doubt: doubt})
			// The hardware can name the disks of the new side only.
			if told[r.slot("")] = true; i < len(c.after.requests) && doubt.Reason != Lifecycle {
				wipe.request = r
			} else {
				wipe.Message = wipe.event()
			}
			found = append(found, wipe)
		}
	}
	return found
}

// doubtedStrands finds the PVs whose owner or diskmaker a doubt may delete.
func (c *comparison) doubtedStrands() (found []Consequence) {
	for _, s := range c.stakes {
		owners := c.before.restingOn(s.deletes)
		for id := range s.deletes {
			if hasPVs(id) {
				owners = append(owners, id.String())
			}
		}
		if s.Reason == Applier && len(owners) == 0 {
			owners = []string{"any volume that it delivers"}
		}
		found = append(found, s.says("That may strand the disks of %s.", owners, linksLost)...)
	}
	return found
}

// doubtedClaims finds the volumes and sets that a doubt may carry further.
func (c *comparison) doubtedClaims() (found []Consequence) {
	for _, s := range c.stakes {
		found = append(found, s.says("%s may claim disks in more places.", c.after.restingOn(s.applies), staysTaken)...)
	}
	return found
}

// restingOn names the volumes and sets that rest on any of the objects.
func (s *state) restingOn(some objects) (owners []string) {
	for _, r := range s.requests {
		if r.restsOn(some) {
			owners = append(owners, r.Owner.String())
		}
	}
	return owners
}

// says returns the consequence for the owners, or none if there are none.
func (d Doubt) says(format string, owners []string, revert string) []Consequence {
	if len(owners) == 0 {
		return nil
	}
	return []Consequence{{Object: d.Object, Doubt: &d, advice: advice{do: reasons[d.Reason].do, revert: revert},
		Message: d.String() + ". " + fmt.Sprintf(format, few(schemas.Sorted(owners)))}}
}
