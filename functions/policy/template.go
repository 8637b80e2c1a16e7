package policy

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// completedByCluster is the kinds that a cluster fills in, by group and kind.
// Replacing their content would undo that, so a Policy only adds to them.
var completedByCluster = []string{
	"/Namespace",             // spec.finalizers
	"/ServiceAccount",        // pull secrets
	"/PersistentVolume",      // spec.claimRef, without which its data is offered to any claim
	"/PersistentVolumeClaim", // spec.volumeName
	"/Pod",                   // spec.nodeName
	"batch/Job",              // spec.selector
}

// runnerAnnotations is what kustomize hands a function beyond the annotations that
// it drops when it prints. It takes none of them off an object inside another.
var runnerAnnotations = []string{
	"kustomize.config.k8s.io/id", "config.kubernetes.io/origin", "alpha.config.kubernetes.io/transformations",
}

// keep returns the template that makes a cluster have the object.
func keep(object *yaml.RNode) *yaml.Node {
	definition := object.Copy()
	for _, key := range runnerAnnotations {
		krm.Delete(definition.YNode(), "metadata", "annotations", key)
	}
	// No apply writes a status, but ACM would wait for the cluster to have it.
	krm.Delete(definition.YNode(), "status")
	if isGate(object) {
		krm.Set(definition.YNode(), krm.Node(1), "status", "succeeded")
	}
	compliance := mustOnlyHave
	if id := krm.Identify(object); slices.Contains(completedByCluster, id.Group+"/"+id.Kind) {
		compliance = mustHave
	}
	entry := template(compliance, krm.WithPlainAnnotations(definition.YNode()))
	// Others label and annotate these objects, the diskmaker among them.
	krm.Set(entry, krm.String(mustHave), "metadataComplianceType")
	return entry
}

// remove returns the template that deletes the object.
func remove(object *yaml.RNode) *yaml.Node {
	id := krm.Identify(object)
	return template(mustNotHave, krm.Encode(&metav1.PartialObjectMetadata{
		TypeMeta:   metav1.TypeMeta{APIVersion: krm.Text(object.YNode(), "apiVersion"), Kind: id.Kind},
		ObjectMeta: metav1.ObjectMeta{Name: id.Name, Namespace: id.Namespace},
	}).YNode())
}

func template(compliance string, definition *yaml.Node) *yaml.Node {
	entry := &yaml.Node{Kind: yaml.MappingNode, Tag: yaml.NodeTagMap}
	krm.Set(entry, krm.String(compliance), "complianceType")
	krm.Set(entry, definition, "objectDefinition")
	return entry
}

// isGate recognises the Job that waits for the PVs. Its template asks for its
// success, so that the Policy is compliant only then and later policies wait.
func isGate(object *yaml.RNode) bool {
	return krm.Identify(object).IsGate() && krm.Generated(object)
}

// withoutCondition returns an object of a template as the plain render has it.
func withoutCondition(object *yaml.RNode) *yaml.RNode {
	if isGate(object) {
		object = object.Copy()
		krm.Delete(object.YNode(), "status")
	}
	return object
}
