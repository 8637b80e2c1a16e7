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

	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/functions/reach"
	"github.com/lvrender/lvrender/render/plan"
	"github.com/lvrender/lvrender/schemas"
)

// erasure is an edit that deletes claims, or may. Under policy Delete, that erases their disks.
type erasure struct {
	// happens follows the name of the object.
	happens string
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
	for _, e := range c.edits {
		x := c.erasure(e)
		if x == nil {
			continue
		}
		class, policy := c.gravestPolicy(x.claims)
		disks, spared := c.erasedDisks(x)
		consequence := Consequence{Class: class, Disks: disks, Message: fmt.Sprintf("%s %s", e.id, x.happens)}
		switch retained := policy == corev1.PersistentVolumeReclaimRetain && len(disks) == 0; {
		case retained != keeps:
			continue
		case retained:
			consequence.Message += ". The data stays, since the reclaim policy is Retain."
			found = append(found, checkRetained.on(e.id, consequence))
			continue
		case len(disks) > 0:
			consequence.Certain = disks[0].Certain
			consequence.Message += ". " + tell(disks)
		case len(spared) > 0:
			consequence.Message += ". That may erase disks. The hardware shows the policy Retain on " + few(spared) + ", but it may be out of date."
		case policy == corev1.PersistentVolumeReclaimDelete:
			consequence.Certain = x.sure
			consequence.Message += fmt.Sprintf(". That %s, since the reclaim policy is Delete.", either(x.sure, "erases its disk", "may erase disks"))
		default:
			consequence.Message += ". That may erase disks, since the reclaim policy is not known to be Retain."
		}
		found = append(found, keepObject.on(e.id, consequence))
	}
	return found
}

func (c *comparison) erasure(e edit) *erasure {
	deleted := e.after == nil && !c.delivery.stays[e.id] && !protected(e.before)
	own := func(name string) bool { return name == e.id.Name }
	switch kind := e.id.Kind + "." + e.id.Group; {
	case e.before == nil:
	case kind == "PersistentVolumeClaim." && deleted:
		return &erasure{"is deleted", []*yaml.Node{e.before}, !guarded(e.before), e.id.Namespace, own}
	case kind == "PersistentVolumeClaim." && e.after != nil && replaced(e):
		return &erasure{"is marked to be replaced by force, which deletes it", []*yaml.Node{e.before}, false, e.id.Namespace, own}
	case (kind == "Namespace." || kind == "Project.project.openshift.io") && deleted:
		return &erasure{"is deleted, and with it any claim that it holds", nil, !guarded(e.before), e.id.Name, func(string) bool { return true }}
	case kind == "StatefulSet.apps":
		return statefulErasure(e, deleted || e.after != nil && replaced(e))
	case deleted && strings.Contains(e.id.Group, ".") && e.id.Group != schemas.StorageGroup && !strings.HasSuffix(e.id.Group, ".k8s.io"):
		// An operator's resource, such as a StorageCluster, owns the claims that it asks for.
		if claims := claimsWithin(krm.Get(e.before, "spec")); len(claims) > 0 {
			return &erasure{happens: "is deleted, and its operator may delete its claims", claims: claims}
		}
	}
	return nil
}

func statefulErasure(e edit, deleted bool) *erasure {
	templates := krm.Get(e.before, "spec", "volumeClaimTemplates")
	deletes := func(side *yaml.Node, when string) bool {
		return krm.Text(side, "spec", "persistentVolumeClaimRetentionPolicy", when) == "Delete"
	}
	x, first := &erasure{namespace: e.id.Namespace}, 0
	switch {
	case empty(templates):
		return nil
	case deleted && deletes(e.before, "whenDeleted"):
		x.happens = "is deleted, and has whenDeleted: Delete for its claims"
	case deletes(e.after, "whenScaled") && replicas(e.after) < replicas(e.before):
		x.happens, first = "is scaled down, and has whenScaled: Delete for its claims", replicas(e.after)
	default:
		return nil
	}
	x.claims, x.bound = templates.Content, func(name string) bool {
		return slices.ContainsFunc(templates.Content, func(template *yaml.Node) bool {
			ordinal, err := strconv.Atoi(strings.TrimPrefix(name, krm.Text(template, "metadata", "name")+"-"+e.id.Name+"-"))
			return err == nil && ordinal >= first
		})
	}
	return x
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
// spared names the claims' other PVs.
func (c *comparison) erasedDisks(x *erasure) (disks []plan.Disk, spared []string) {
	if c.surveys == nil || x.bound == nil {
		return nil, nil
	}
	for _, report := range c.surveys.after.Reports {
		for _, f := range report.Fates {
			if f.PV == nil {
				continue
			}
			switch namespace, name, bound := strings.Cut(f.PV.Claim(), "/"); {
			case !bound || cmp.Or(x.namespace, namespace) != namespace || !x.bound(name):
			case f.PV.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimRetain:
				spared = append(spared, f.PV.Name)
			default:
				disks = append(disks, erased(report, f, x.sure && x.namespace != "", "its claim is deleted, and its PV has the policy Delete"))
			}
		}
	}
	return disks, spared
}

func erased(report *reach.Report, f *reach.Fate, certain bool, reason string) plan.Disk {
	disk := plan.Describe(report, f)
	disk.PV, disk.Claim, disk.Outcome, disk.Certain, disk.Reason = f.PV.Name, f.PV.Claim(), reach.Wipe, certain, reason
	return disk
}

// sweeps finds the Released PVs that only the new side's diskmaker gets round to erasing, as when a deleted volume is restored.
func (c *comparison) sweeps() []Consequence {
	if c.surveys == nil {
		return nil
	}
	var disks []plan.Disk
	for i, report := range c.surveys.after.Reports {
		for j, f := range report.Fates {
			if f.Erased && !c.surveys.before.Reports[i].Fates[j].Erased {
				disks = append(disks, erased(report, f, report.Doubt == "", f.Reason))
			}
		}
	}
	if len(disks) == 0 {
		return nil
	}
	return []Consequence{{Certain: slices.ContainsFunc(disks, func(d plan.Disk) bool { return d.Certain }), Disks: disks, Advice: keepReleased.do, Revert: keepReleased.revert,
		Message: "A diskmaker now serves PVs that are Released under policy Delete. " + tell(disks)}}
}
