package impact

import (
	"cmp"
	"fmt"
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
		if len(changes) == 0 {
			fields := changedKeys(krm.Get(e.before, "spec", "template", "spec"), krm.Get(e.after, "spec", "template", "spec"))
			if e.differs("spec", "template", "metadata") {
				fields = append(fields, "metadata")
			}
			changes, todo = []string{"their template changes in " + cmp.Or(few(schemas.Sorted(fields)), "other fields")}, advice{}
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
