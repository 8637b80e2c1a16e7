package impact

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// partials finds the settings that a PV copies when it is made: mode and fsType
// from the ConfigMap, and the others from its StorageClass.
func (c *comparison) partials() []Consequence {
	edits := map[string]edit{}
	for _, e := range c.modified() {
		if e.id.Group == storagev1.GroupName && e.id.Kind == "StorageClass" {
			edits[e.id.Name] = e
		}
	}
	// A class that could make no PV has none with the old setting.
	owners := map[survey.Class][]string{}
	for _, r := range c.before.requests {
		if key := classOf(r.Request); !r.idle() && len(r.paths) > 0 && c.before.hasClass(key) && c.after.hasClass(key) {
			owners[key] = append(owners[key], r.Owner.String())
		}
	}
	var found []Consequence
	byName := func(a, b survey.Class) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Namespace, b.Namespace))
	}
	for _, key := range slices.SortedFunc(maps.Keys(owners), byName) {
		add := func(a advice, id krm.ID, setting, from, to string) {
			found = append(found, a.on(id, Consequence{Certain: true, Class: key.Name,
				Message: fmt.Sprintf("Class %s, of %s, changes %s from %s to %s. Its existing PVs keep %s.", key.Name, few(owners[key]), setting, from, to, from)}))
		}
		config := krm.ID{Kind: "ConfigMap", Namespace: key.Namespace, Name: schemas.ProvisionerConfig}
		before, after := c.before.Classes[key], c.after.Classes[key]
		from, to := cmp.Or(before.VolumeMode, corev1.PersistentVolumeFilesystem), cmp.Or(after.VolumeMode, corev1.PersistentVolumeFilesystem)
		if from != to {
			add(newClass, config, "volumeMode", string(from), string(to))
		} else if to == corev1.PersistentVolumeFilesystem && before.FSType != after.FSType {
			add(newClass, config, "fsType", cmp.Or(before.FSType, "the default"), cmp.Or(after.FSType, "the default"))
		}
		e := edits[key.Name]
		if e.differs("mountOptions") {
			add(newClass, e.id, "mountOptions", show(krm.Get(e.before, "mountOptions")), show(krm.Get(e.after, "mountOptions")))
		}
		if e.differs("reclaimPolicy") {
			add(patchPolicy, e.id, "reclaimPolicy", show(krm.Get(e.before, "reclaimPolicy")), show(krm.Get(e.after, "reclaimPolicy")))
		}
	}
	return found
}
