package impact

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/release"
)

// restarts finds the diskmakers whose pod template changes. One that is made or deleted does not roll.
func (c *comparison) restarts() []Consequence {
	var found []Consequence
	for _, e := range c.modified() {
		if !isDiskmaker(e.id) || !e.differs("spec", "template") {
			continue
		}
		changes, todo := e.settingChanges(), checkConfig
		// Other fields follow from the release and platform, and would bury them.
		if len(changes) == 0 {
			changes, todo = []string{"they differ in " + few(e.podFields())}, advice{}
		}
		found = append(found, todo.on(e.id, Consequence{Certain: true,
			Message: fmt.Sprintf("%s rolls its pods: %s.", e.id, strings.Join(changes, "; "))}))
	}
	return found
}

// settingChanges names a changed release, image or platform.
func (e edit) settingChanges() []string {
	var pods [2]corev1.PodSpec
	for i, object := range []*yaml.Node{e.before, e.after} {
		if spec := krm.Get(object, "spec", "template", "spec"); spec == nil || krm.Decode(spec, &pods[i]) != nil {
			return nil
		}
	}
	return changedSettings(release.ReadSettings(&pods[0]), release.ReadSettings(&pods[1]))
}

// podFields names the fields of the template, its spec and its containers that differ.
func (e edit) podFields() []string {
	before, after := krm.Get(e.before, "spec", "template", "spec"), krm.Get(e.after, "spec", "template", "spec")
	names := changedKeys(before, after)
	if e.differs("spec", "template", "metadata") {
		names = append(names, "metadata")
	}
	ours, theirs := krm.Get(before, "containers"), krm.Get(after, "containers")
	if ours != nil && theirs != nil && len(ours.Content) == len(theirs.Content) {
		names = slices.DeleteFunc(names, func(name string) bool { return name == "containers" })
		for i := range ours.Content {
			names = append(names, changedKeys(ours.Content[i], theirs.Content[i])...)
		}
	}
	if len(names) == 0 {
		return []string{"the template"}
	}
	return schemas.Sorted(names)
}

func changedKeys(before, after *yaml.Node) []string {
	var keys []string
	for _, mapping := range []*yaml.Node{before, after} {
		for i := 0; mapping != nil && i < len(mapping.Content); i += 2 {
			if key := mapping.Content[i].Value; !same(krm.Get(before, key), krm.Get(after, key)) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}
