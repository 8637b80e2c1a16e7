package hash

import (
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// assigned removes, by group and kind, what a cluster or its users write into
// a live object without changing what the manifest declares.
var assigned = map[string][]func(*yaml.RNode){
	// An autoscaler may own replicas, and the server fills it when it is absent.
	"apps/Deployment":  {without("spec", "replicas"), withoutRestart},
	"apps/StatefulSet": {without("spec", "replicas"), withoutRestart},
	"apps/DaemonSet":   {withoutRestart},
	"batch/Job":        {krm.StripJobSelector},
	"/Service":         {withoutAddresses},
	// The spec holds only the cluster's finalizer.
	"/Namespace": {without("spec")},
	// OpenShift appends to both lists.
	"/ServiceAccount":                       {without("secrets"), without("imagePullSecrets")},
	"rbac.authorization.k8s.io/ClusterRole": {withoutAggregatedRules},
}

// WithoutAssigned returns the object without what a cluster assigns outside its metadata: a copy, if its kind has any such field.
func WithoutAssigned(object *yaml.RNode) *yaml.RNode {
	id := krm.Identify(object)
	if removals := assigned[id.Group+"/"+id.Kind]; removals != nil {
		object = yaml.NewRNode(yaml.CopyYNode(object.YNode()))
		for _, remove := range removals {
			remove(object)
		}
	}
	return object
}

// payload returns the part of an object that is hashed. It may share nodes with the object.
func payload(object *yaml.RNode) *yaml.Node {
	node := *WithoutAssigned(object).YNode()
	node.Content = slices.Clone(node.Content)
	for _, key := range []string{"apiVersion", "kind", "metadata", "status"} {
		krm.Delete(&node, key)
	}
	return &node
}

func without(keys ...string) func(*yaml.RNode) {
	return func(object *yaml.RNode) { krm.Delete(object.YNode(), keys...) }
}

// withoutRestart removes the mark of "kubectl rollout restart", which appliers leave in place.
func withoutRestart(object *yaml.RNode) {
	krm.Strip(krm.Get(object.YNode(), "spec", "template", "metadata"), "annotations", "kubectl.kubernetes.io/restartedAt")
}

func withoutAddresses(object *yaml.RNode) {
	spec := krm.Get(object.YNode(), "spec")
	// None is no address: it makes the Service headless.
	if krm.Text(spec, "clusterIP") != "None" {
		krm.Delete(spec, "clusterIP")
	}
	for _, key := range []string{"clusterIPs", "ipFamilies", "healthCheckNodePort"} {
		krm.Delete(spec, key)
	}
	if ports := krm.Get(spec, "ports"); ports != nil {
		for _, port := range ports.Content {
			krm.Delete(port, "nodePort")
		}
	}
}

func withoutAggregatedRules(object *yaml.RNode) {
	if krm.Get(object.YNode(), "aggregationRule") != nil {
		krm.Delete(object.YNode(), "rules")
	}
}
