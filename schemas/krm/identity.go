package krm

import (
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
)

// ID is what makes two objects the same object to a cluster.
type ID struct {
	Group, Kind, Namespace, Name string
}

// Identify returns the ID of an object.
func Identify(object *yaml.RNode) ID {
	node := object.YNode()
	group, _, grouped := strings.Cut(Text(node, "apiVersion"), "/")
	if !grouped {
		group = ""
	}
	return ID{group, Text(node, "kind"), Text(node, "metadata", "namespace"), Text(node, "metadata", "name")}
}

// String returns Kind/name.
func (id ID) String() string { return id.Kind + "/" + id.Name }

// MakesPVs reports whether the ID is that of a volume or a set.
func (id ID) MakesPVs() bool {
	return id.Group == schemas.StorageGroup && (id.Kind == schemas.VolumeKind || id.Kind == schemas.SetKind)
}

// IsGate reports whether the ID is that of the gate's Job, whose name ends in a hash.
func (id ID) IsGate() bool {
	return id.Group == "batch" && id.Kind == "Job" && strings.HasPrefix(id.Name, schemas.GateName+"-")
}

// Annotation returns the text of one annotation, or "".
func Annotation(object *yaml.RNode, key string) string {
	return Text(object.YNode(), "metadata", "annotations", key)
}

// Generated reports whether an earlier render made the object. The label alone
// does not tell: a kustomization can put it on everything.
func Generated(object *yaml.RNode) bool {
	return Managed(object) && Annotation(object, schemas.SpecHashAnnotation) != ""
}

// Managed reports whether the object carries lvrender's label.
func Managed(object *yaml.RNode) bool {
	return Text(object.YNode(), "metadata", "labels", schemas.ManagedByLabel) == schemas.ManagedBy
}

// LocalConfig reports whether kustomize drops the object at the end of a build.
func LocalConfig(object *yaml.RNode) bool {
	mark := Get(object.YNode(), "metadata", "annotations", schemas.LocalConfigAnnotation)
	return mark != nil && mark.Value != "false"
}
