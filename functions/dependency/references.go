package dependency

import (
	"fmt"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

const (
	configMap = "ConfigMap"
	secret    = "Secret"
)

// consumers lists where a pod spec names data that its containers read or its
// volumes are mounted with; * is every item of a list. Pull secrets are left
// out: a running pod has its images.
var consumers = []struct{ kind, path string }{
	{configMap, "volumes.*.configMap.name"},
	{configMap, "volumes.*.projected.sources.*.configMap.name"},
	{configMap, "containers.*.envFrom.*.configMapRef.name"},
	{configMap, "containers.*.env.*.valueFrom.configMapKeyRef.name"},
	{configMap, "initContainers.*.envFrom.*.configMapRef.name"},
	{configMap, "initContainers.*.env.*.valueFrom.configMapKeyRef.name"},
	{secret, "volumes.*.secret.secretName"},
	{secret, "volumes.*.projected.sources.*.secret.name"},
	{secret, "volumes.*.csi.nodePublishSecretRef.name"},
	{secret, "volumes.*.azureFile.secretName"},
	{secret, "volumes.*.cephfs.secretRef.name"},
	{secret, "volumes.*.cinder.secretRef.name"},
	{secret, "volumes.*.flexVolume.secretRef.name"},
	{secret, "volumes.*.iscsi.secretRef.name"},
	{secret, "volumes.*.rbd.secretRef.name"},
	{secret, "volumes.*.scaleIO.secretRef.name"},
	{secret, "volumes.*.storageos.secretRef.name"},
	{secret, "containers.*.envFrom.*.secretRef.name"},
	{secret, "containers.*.env.*.valueFrom.secretKeyRef.name"},
	{secret, "initContainers.*.envFrom.*.secretRef.name"},
	{secret, "initContainers.*.env.*.valueFrom.secretKeyRef.name"},
}

type reference struct {
	kind, name string
	optional   bool
	// field is the path of the name in the workload.
	field string
}

// Consumed returns the ConfigMaps and Secrets that a workload's pods use, with
// repeats. It is nil for other kinds.
func Consumed(object *yaml.RNode) []krm.ID {
	if krm.TemplatePath(object) == nil {
		return nil
	}
	var ids []krm.ID
	for _, ref := range references(object) {
		ids = append(ids, krm.ID{Kind: ref.kind, Namespace: krm.Identify(object).Namespace, Name: ref.name})
	}
	return ids
}

func references(object *yaml.RNode) []reference {
	var found []reference
	var follow func(node *yaml.Node, steps []string, kind, field string)
	follow = func(node *yaml.Node, steps []string, kind, field string) {
		switch step := steps[0]; {
		case node == nil:
		case len(steps) == 1:
			if name := krm.Text(node, step); name != "" {
				optional := strings.EqualFold(krm.Text(node, "optional"), "true")
				found = append(found, reference{kind, name, optional, field + "." + step})
			}
		case step == "*":
			for i, item := range node.Content {
				follow(item, steps[1:], kind, fmt.Sprintf("%s[%d]", field, i))
			}
		default:
			follow(krm.Get(node, step), steps[1:], kind, field+"."+step)
		}
	}
	path := append(krm.TemplatePath(object), "spec")
	for _, consumer := range consumers {
		follow(krm.Get(object.YNode(), path...), strings.Split(consumer.path, "."), consumer.kind, strings.Join(path, "."))
	}
	return found
}
