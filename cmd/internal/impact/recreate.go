package impact

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// immutable is the fields that the API server refuses to change. Besides the
// generated kinds, it has those that are commonly passed through beside them.
var immutable = []struct {
	group, kinds, fields string
	// unset is the server's default, for a kind that package defaults leaves alone.
	unset string
	// when limits the entry to some edits.
	when func(edit) bool
	advice
}{
	{group: "storage.k8s.io", kinds: "StorageClass", fields: "provisioner parameters reclaimPolicy volumeBindingMode", advice: replaceClass},
	{group: "apps", kinds: "DaemonSet Deployment ReplicaSet StatefulSet", fields: "spec.selector", advice: replaceObject},
	{group: "apps", kinds: "StatefulSet", fields: "spec.serviceName spec.podManagementPolicy spec.volumeClaimTemplates", advice: restoreValue},
	{group: "batch", kinds: "Job", fields: "spec.template", advice: replaceObject},
	{group: "rbac.authorization.k8s.io", kinds: "RoleBinding ClusterRoleBinding", fields: "roleRef", advice: replaceObject},
	{group: "scheduling.k8s.io", kinds: "PriorityClass", fields: "value", unset: "0", advice: replaceObject},
	{group: "apiextensions.k8s.io", kinds: "CustomResourceDefinition", fields: "spec.scope", advice: restoreValue},
	// An address that is left out stays as it is.
	{kinds: "Service", fields: "spec.clusterIP", when: func(e edit) bool { return krm.Text(e.after, "spec", "clusterIP") != "" }, advice: replaceObject},
	{kinds: "Secret", fields: "type", unset: "Opaque", advice: replaceObject},
	{kinds: "ConfigMap Secret", fields: "data binaryData stringData immutable", when: func(e edit) bool { return krm.Text(e.before, "immutable") == "true" }, advice: replaceObject},
	{kinds: "PersistentVolume PersistentVolumeClaim", fields: "spec.volumeMode", unset: "Filesystem", advice: restoreValue},
	{kinds: "PersistentVolume", fields: "spec.local spec.hostPath spec.nfs", advice: restoreValue},
	// These two may be set late, but not changed.
	{kinds: "PersistentVolume", fields: "spec.nodeAffinity", when: had("nodeAffinity"), advice: restoreValue},
	{kinds: "PersistentVolumeClaim", fields: "spec.storageClassName", when: had("storageClassName"), advice: restoreValue},
	{kinds: "PersistentVolumeClaim", fields: "spec.accessModes spec.selector", advice: restoreValue},
}

func had(field string) func(edit) bool {
	return func(e edit) bool { return krm.Get(e.before, "spec", field) != nil }
}

// refusals finds the edits that the API server will refuse.
func (c *comparison) refusals() []Consequence {
	var found []Consequence
	for _, e := range c.modified() {
		// The server stores an empty mapping as none, and then takes it for a change.
		if written := krm.Get(c.after.objects[e.id], "parameters"); e.id.Kind == "StorageClass" && written != nil && empty(written) && !e.differs("parameters") {
			found = append(found, dropField.on(e.id, Consequence{Certain: true,
				Message: fmt.Sprintf("%s has parameters: {}, which the API server takes for a change: the apply will be refused.", e.id)}))
		}
		found = append(found, e.refusals()...)
	}
	return found
}

func (e edit) refusals() (found []Consequence) {
	for _, rule := range immutable {
		if rule.group != e.id.Group || !slices.Contains(strings.Fields(rule.kinds), e.id.Kind) || rule.when != nil && !rule.when(e) {
			continue
		}
		for field := range strings.FieldsSeq(rule.fields) {
			keys := strings.Split(field, ".")
			before, after := krm.Get(e.before, keys...), krm.Get(e.after, keys...)
			unset := func(node *yaml.Node) bool { return node == nil || rule.unset != "" && node.Value == rule.unset }
			if same(before, after) || unset(before) && unset(after) {
				continue
			}
			values := fmt.Sprintf(" from %s to %s", show(before), show(after))
			// The summary travels further than the diff, so it shows no Secret's data.
			if e.id.Kind == "Secret" || show(before) == show(after) {
				values = ""
			}
			found = append(found, rule.on(e.id, Consequence{Certain: true,
				Message: fmt.Sprintf("%s changes %s%s, which is immutable: the apply will be refused.", e.id, field, values)}))
		}
	}
	return found
}
