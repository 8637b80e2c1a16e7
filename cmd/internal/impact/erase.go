package impact

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// erasure is an edit that deletes claims, or may. Under policy Delete, that erases their disks.
type erasure struct {
	id krm.ID
	// happens is a sentence without its full stop.
	happens string
	doubt   *Doubt
	// claims has the metadata and spec of each claim or template for claims. With none, their classes are unknown.
	claims []*yaml.Node
	// sure is whether the claims exist and are deleted.
	sure bool
	// bound tells the claims by name, within the namespace. nil is none that can be told.
	namespace string
	bound     func(name string) bool
}

// erasures finds the deleted claims. keeps is whether to return those whose data is known to be retained, or the others.
func (c *comparison) erasures(keeps bool) (found []Consequence) {
	for _, x := range c.allErasures() {
		class, policy := c.gravestPolicy(x.claims)
		disks, spared := c.erasedDisks(x)
		consequence := Consequence{Class: class, hits: disks, Message: x.happens, Doubt: x.doubt}
		switch retained := policy == corev1.PersistentVolumeReclaimRetain && len(disks) == 0; {
		case retained != keeps:
			continue
		case retained:
			consequence.Message += ". The data stays, since the reclaim policy is Retain."
			found = append(found, checkRetained.on(x.id, consequence))
			continue
		case len(disks) > 0:
			consequence.Certain = disks[0].Certain
			consequence.Message += ". That " + tally(Wipe, disks) + "."
		case len(spared) > 0:
			consequence.Message += ". That may erase disks. The hardware shows the policy Retain on " + few(spared) + ", but it may be out of date."
		case policy == corev1.PersistentVolumeReclaimDelete:
			consequence.Certain = x.sure
			consequence.Message += fmt.Sprintf(". That %s, since the reclaim policy is Delete.", either(x.sure, "erases its disk", "may erase disks"))
		default:
			consequence.Message += ". That may erase disks, since the reclaim policy is not known to be Retain."
		}
		found = append(found, keepObject.on(x.id, consequence))
	}
	return found
}

// allErasures returns at most one for each object: what its own edit deletes, or else what a doubt may.
func (c *comparison) allErasures() (all []*erasure) {
	seen := map[krm.ID]bool{}
	for _, e := range c.edits {
		x := e.shrinking()
		if e.after == nil && !c.delivery.stays[e.id] && !protected(e.before) {
			x = deletion(e.id, e.before, "is deleted")
		}
		if x != nil {
			all, seen[e.id] = append(all, x), true
		}
	}
	for _, s := range c.stakes {
		first := len(all)
		for id, object := range s.deletes {
			if x := deletion(id, object, "may be deleted"); x != nil && !seen[id] {
				x.happens, x.doubt, x.sure = fmt.Sprintf("%s. %s", s.Doubt, x.happens), &s.Doubt, false
				all, seen[id] = append(all, x), true
			}
		}
		slices.SortFunc(all[first:], func(a, b *erasure) int {
			return cmp.Or(cmp.Compare(a.happens, b.happens), cmp.Compare(a.namespace, b.namespace))
		})
	}
	return all
}

// deletion returns what deleting an object erases, or nil.
func deletion(id krm.ID, object *yaml.Node, verb string) *erasure {
	x := &erasure{id: id, happens: id.String() + " " + verb, namespace: id.Namespace}
	switch kind := id.Kind + "." + id.Group; {
	case kind == "PersistentVolumeClaim.":
		x.claims, x.sure, x.bound = []*yaml.Node{object}, !guarded(object), func(name string) bool { return name == id.Name }
	case kind == "PersistentVolume." && reclaims(object):
	case kind == "Namespace." || kind == "Project.project.openshift.io":
		x.happens += ", and with it any claim that it holds"
		x.sure, x.namespace, x.bound = !guarded(object), id.Name, func(string) bool { return true }
	case kind == "StatefulSet.apps":
		return x.ofStatefulSet(object, object, "whenDeleted", 0)
	case len(operatorClaims(id, object)) > 0:
		x.happens, x.claims = x.happens+", and its operator may delete its claims", operatorClaims(id, object)
	default:
		return nil
	}
	return x
}

// shrinking returns the claims that an object gives up although it stays, or nil.
func (e edit) shrinking() *erasure {
	x := &erasure{id: e.id, namespace: e.id.Namespace, happens: e.id.String() + " is scaled down"}
	switch stateful := e.id.Kind == "StatefulSet" && e.id.Group == "apps"; {
	case e.before == nil || e.after == nil:
	case stateful && e.differs("spec", "ordinals"):
		x.happens = e.id.String() + " is renumbered"
		return x.ofStatefulSet(e.before, e.after, "whenScaled", 0)
	case stateful && replicas(e.after) < replicas(e.before):
		return x.ofStatefulSet(e.before, e.after, "whenScaled", replicas(e.after))
	case len(operatorClaims(e.id, e.after)) < len(operatorClaims(e.id, e.before)):
		return deletion(e.id, e.before, "asks for fewer claims")
	}
	return nil
}

// ofStatefulSet adds the claims from the ordinal first on. It returns nil if the retention policy of ruling keeps them.
func (x *erasure) ofStatefulSet(set, ruling *yaml.Node, when string, first int) *erasure {
	templates := krm.Get(set, "spec", "volumeClaimTemplates")
	if empty(templates) || krm.Text(ruling, "spec", "persistentVolumeClaimRetentionPolicy", when) != "Delete" {
		return nil
	}
	x.happens += ", and has " + when + ": Delete for its claims"
	x.claims, x.bound = templates.Content, func(name string) bool {
		return slices.ContainsFunc(templates.Content, func(template *yaml.Node) bool {
			ordinal, err := strconv.Atoi(strings.TrimPrefix(name, krm.Text(template, "metadata", "name")+"-"+x.id.Name+"-"))
			return err == nil && ordinal >= first
		})
	}
	return x
}

// operatorClaims returns the claims that an operator's resource, such as a StorageCluster, asks for and so owns.
func operatorClaims(id krm.ID, object *yaml.Node) []*yaml.Node {
	if !strings.Contains(id.Group, ".") || id.Group == schemas.StorageGroup || strings.HasSuffix(id.Group, ".k8s.io") {
		return nil
	}
	return claimsWithin(krm.Get(object, "spec"))
}

// reclaims reports whether a PV that is written by hand has a policy that erases it.
func reclaims(pv *yaml.Node) bool {
	return cmp.Or(krm.Text(pv, "spec", "persistentVolumeReclaimPolicy"), "Retain") != "Retain"
}

func replicas(set *yaml.Node) int {
	count, _ := strconv.Atoi(cmp.Or(krm.Text(set, "spec", "replicas"), "1"))
	return count
}

// claimsWithin returns a claim for each mention of a StorageClass, and for each template that leaves its class to the default.
func claimsWithin(node *yaml.Node) (claims []*yaml.Node) {
	if node == nil {
		return nil
	}
	for i, child := range node.Content {
		key := ""
		if node.Kind == yaml.MappingNode && i%2 == 1 {
			key = strings.ToLower(node.Content[i-1].Value)
		}
		within := claimsWithin(child)
		switch {
		case (key == "storageclassname" || key == "storageclass") && child.Kind == yaml.ScalarNode:
			within = []*yaml.Node{yaml.NewMapRNode(&map[string]string{"storageClassName": child.Value}).YNode()}
		case within == nil && (strings.HasSuffix(key, "claimtemplate") || strings.HasSuffix(key, "pvctemplate") || key == "datavolumetemplates"):
			within = []*yaml.Node{child}
		}
		claims = append(claims, within...)
	}
	return claims
}

// gravestPolicy returns Delete if a claim is known to have it, Retain if all are, and otherwise "".
func (c *comparison) gravestPolicy(claims []*yaml.Node) (class string, policy corev1.PersistentVolumeReclaimPolicy) {
	for i, claim := range claims {
		its, itsPolicy := c.reclaimPolicy(claim)
		if i == 0 || itsPolicy == corev1.PersistentVolumeReclaimDelete || policy == corev1.PersistentVolumeReclaimRetain {
			class, policy = its, itsPolicy
		}
	}
	return class, policy
}

// reclaimPolicy goes by the old side, since a PV keeps the policy that it was made with.
func (c *comparison) reclaimPolicy(claim *yaml.Node) (class string, policy corev1.PersistentVolumeReclaimPolicy) {
	class = cmp.Or(krm.Text(claim, "metadata", "annotations", corev1.BetaStorageClassAnnotation), krm.Text(claim, "spec", "storageClassName"), krm.Text(claim, "storageClassName"))
	text := ""
	if id := (krm.ID{Kind: "PersistentVolume", Name: krm.Text(claim, "spec", "volumeName")}); c.before.objects[id] != nil {
		// A PV that is written by hand retains by default, and the change may edit it.
		for _, pv := range []*yaml.Node{c.before.objects[id], c.after.objects[id]} {
			if text == "" || text == "Retain" {
				text = cmp.Or(krm.Text(pv, "spec", "persistentVolumeReclaimPolicy"), "Retain")
			}
		}
	} else if object := c.before.objects[krm.ID{Group: storagev1.GroupName, Kind: "StorageClass", Name: class}]; object != nil {
		text = cmp.Or(krm.Text(object, "reclaimPolicy"), "Delete")
	}
	if text != "Retain" && text != "Delete" {
		return class, ""
	}
	return class, corev1.PersistentVolumeReclaimPolicy(text)
}

// erasedDisks returns the disks whose PVs are bound to the claims, and have the policy Delete whatever their class now says.
// spared names the claims' other PVs. If it shows none of theirs, the hardware may be older than the binding, so any PV of their classes may be.
func (c *comparison) erasedDisks(x *erasure) (disks []hit, spared []string) {
	var perhaps []hit
	for r, f := range c.plans.after.all {
		if f.PV == nil {
			continue
		}
		namespace, name, bound := strings.Cut(f.PV.Claim(), "/")
		bound = bound && x.bound != nil && cmp.Or(x.namespace, namespace) == namespace && x.bound(name)
		switch retains := f.PV.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimRetain; {
		case bound && retains:
			spared = append(spared, f.PV.Name)
		case bound:
			disks = append(disks, erased(r, f, x.sure && x.namespace != "", "its claim is deleted, and its PV has the policy Delete"))
		case !retains && slices.ContainsFunc(x.claims, func(claim *yaml.Node) bool {
			class, policy := c.reclaimPolicy(claim)
			return class == f.PV.Spec.StorageClassName && policy == corev1.PersistentVolumeReclaimRetain
		}):
			perhaps = append(perhaps, erased(r, f, false, "its PV has the policy Delete, and may be bound to the claim by now"))
		}
	}
	// One claim has one PV, while a template has any number.
	if x.id.Kind == "PersistentVolumeClaim" && len(disks)+len(spared) > 0 {
		return disks, spared
	}
	return append(disks, perhaps...), spared
}

func erased(report *survey.Report, f *survey.Fate, certain bool, reason string) hit {
	disk := survey.Describe(report, f)
	disk.PV, disk.Claim, disk.Outcome, disk.Certain, disk.Reason = f.PV.Name, f.PV.Claim(), survey.Wipe, certain, reason
	return hit{Row: disk, fate: f}
}

// sweeps finds the Released PVs that only the new side's diskmaker gets round to erasing, as when a deleted volume is restored.
func (c *comparison) sweeps() []Consequence {
	var disks []hit
	for r, f := range c.plans.after.all {
		if f.Erased && !c.plans.between.find(r, f).Erased {
			disks = append(disks, erased(r, f, r.Doubt == "", f.Reason))
		}
	}
	if len(disks) == 0 {
		return nil
	}
	return []Consequence{{Certain: anyCertain(disks), hits: disks, advice: keepReleased,
		Message: "A diskmaker now serves PVs that are Released under policy Delete. That " + tally(Wipe, disks) + "."}}
}
