package krm

import (
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
)

const instanceLabel = "app.kubernetes.io/instance"

// What a cluster and its clients write on an object, by the map that holds it.
var (
	serverFields = []string{
		"creationTimestamp", "deletionGracePeriodSeconds", "deletionTimestamp", "generation",
		"managedFields", "resourceVersion", "selfLink", "uid",
	}
	serverAnnotations = []string{
		"kubectl.kubernetes.io/last-applied-configuration",
		"deprecated.daemonset.template.generation",
		"deployment.kubernetes.io/revision",
	}
	// A copy of these would tell Argo CD or Flux that another application owns the object.
	trackingAnnotations = []string{
		"argocd.argoproj.io/tracking-id", "argocd.argoproj.io/installation-id", "config.k8s.io/owning-inventory",
	}
	trackingLabels = []string{
		"argocd.argoproj.io/instance", "kustomize.toolkit.fluxcd.io/name", "kustomize.toolkit.fluxcd.io/namespace",
	}
)

// IsTrackingMark reports whether Argo CD or Flux may use a label or annotation to mark an object as one application's.
func IsTrackingMark(key string) bool {
	return key == instanceLabel || slices.Contains(trackingAnnotations, key) || slices.Contains(trackingLabels, key)
}

// StripServer removes the status, and the metadata that the API server, its
// controllers and kubectl write.
func StripServer(object *yaml.RNode) {
	Delete(object.YNode(), "status")
	metadata := Get(object.YNode(), "metadata")
	for _, key := range serverFields {
		Delete(metadata, key)
	}
	Strip(metadata, "annotations", serverAnnotations...)
}

// StripExport makes the output of "kubectl get" fit for Git. Beyond
// StripServer, it removes owners, tracking marks and the operator's finalizer.
func StripExport(object *yaml.RNode) {
	metadata := Get(object.YNode(), "metadata")
	// Argo CD may track by this label, but in a file that no cluster has stored it is the user's.
	if Get(metadata, "uid") != nil || Get(metadata, "resourceVersion") != nil {
		Strip(metadata, "labels", instanceLabel)
	}
	StripServer(object)
	Strip(metadata, "annotations", trackingAnnotations...)
	Strip(metadata, "labels", trackingLabels...)
	Delete(metadata, "ownerReferences")
	if list := Get(metadata, "finalizers"); list != nil && list.Kind == yaml.SequenceNode {
		list.Content = slices.DeleteFunc(list.Content, func(n *yaml.Node) bool {
			// The API server adds the last two to an object that is being deleted.
			return n.Value == schemas.OperatorFinalizer || n.Value == "foregroundDeletion" || n.Value == "orphan"
		})
		if len(list.Content) == 0 {
			Delete(metadata, "finalizers")
		}
	}
}

// Strip removes keys from the mapping in a field of parent, and the field too if that leaves it empty.
func Strip(parent *yaml.Node, field string, keys ...string) {
	entries := Get(parent, field)
	for _, key := range keys {
		Delete(entries, key)
	}
	if entries == nil || entries.Kind == yaml.MappingNode && len(entries.Content) == 0 {
		Delete(parent, field)
	}
}
