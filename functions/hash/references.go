package hash

import (
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

const (
	configMap = "ConfigMap"
	secret    = "Secret"
)

// consumers has the kinds that a pod's containers and volumes name, by the last two keys
// of the name's path. Pull secrets are left out: a running pod has its images.
var consumers = map[[2]string]string{
	{"configMap", "name"}:            configMap,
	{"configMapRef", "name"}:         configMap,
	{"configMapKeyRef", "name"}:      configMap,
	{"secret", "secretName"}:         secret,
	{"secret", "name"}:               secret,
	{"secretRef", "name"}:            secret,
	{"secretKeyRef", "name"}:         secret,
	{"nodePublishSecretRef", "name"}: secret,
	{"azureFile", "secretName"}:      secret,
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

func references(object *yaml.RNode) (found []reference) {
	path := append(krm.TemplatePath(object), "spec")
	pod := krm.Get(object.YNode(), path...)
	if pod == nil {
		return nil
	}
	krm.Walk(pod, func(at *krm.Spot) bool {
		if name := krm.Text(at.Node); name != "" && at.Parent != nil {
			if kind := consumers[[2]string{at.Parent.Key(), at.Key()}]; kind != "" {
				optional := strings.EqualFold(krm.Text(at.Parent.Node, "optional"), "true")
				found = append(found, reference{kind, name, optional, strings.Join(append(path, at.Path()), ".")})
			}
		}
		return true
	})
	return found
}
