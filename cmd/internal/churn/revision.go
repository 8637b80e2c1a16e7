package churn

import (
	"encoding/json"

	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	kjson "sigs.k8s.io/json"

	"github.com/lvrender/lvrender/functions/canonical"
	"github.com/lvrender/lvrender/functions/defaults"
	"github.com/lvrender/lvrender/functions/hash"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// revision is one state of an object. It is kept as JSON, which takes a
// fraction of the memory of a tree and can be measured.
type revision struct {
	id  krm.ID
	uid string
	// ending is set once the object is being deleted.
	ending bool
	// content is the object without its status and server metadata.
	content []byte
	// status is "null" when there is none.
	status []byte
	// managed is metadata.managedFields, or nil.
	managed []byte
	// template is the path of a pod template whose change replaces running pods, or nil.
	template []string
	// sources is the ConfigMaps and Secrets that the object's hashes may follow.
	sources []krm.ID
	// data is a hash of the data of a ConfigMap or Secret.
	data string
}

// newRevision takes an object that came from JSON, so printing and hashing it cannot fail.
func newRevision(fields map[string]any) *revision {
	status, _ := json.Marshal(fields["status"])
	delete(fields, "status")
	object := yaml.NewRNode(krm.Node(fields))
	metadata := krm.Get(object.YNode(), "metadata")
	r := &revision{id: krm.Identify(object), status: status, uid: krm.Text(metadata, "uid"), ending: krm.Get(metadata, "deletionTimestamp") != nil}
	if r.id.Group == "apps" {
		r.template = krm.TemplatePath(object)
	}
	r.sources = hash.Consumed(object)
	if krm.Annotation(object, schemas.ConfigHashAnnotation) != "" {
		r.sources = append(r.sources, krm.ID{Kind: "ConfigMap", Namespace: r.id.Namespace, Name: schemas.ProvisionerConfig})
	}
	r.data, _ = hash.OfData(object)
	if managed := krm.Get(metadata, "managedFields"); managed != nil {
		r.managed, _ = krm.JSON(managed)
	}
	krm.StripServer(object)
	r.content, _ = krm.JSON(object.YNode())
	return r
}

// forms is a revision with and without each of the two stages that make an object stable.
type forms struct {
	written, sorted, defaulted, normal any
}

func (r *revision) forms() forms {
	f := forms{written: parsed(r.content)}
	f.sorted = after(canonical.Sets{Immutable: true}, f.written)
	f.defaulted = after(kio.FilterFunc(withDefaults), f.written)
	f.normal = after(canonical.Sets{Immutable: true}, f.defaulted)
	return f
}

// parsed reads a part of a revision. That cannot fail, since newRevision printed it.
func parsed(data []byte) (value any) {
	_ = kjson.UnmarshalCaseSensitivePreserveInts(data, &value)
	return value
}

// withDefaults brings a manifest and its stored object to one form. A manifest
// cannot have the selector that the server generates for a Job, so that goes.
func withDefaults(items []*yaml.RNode) ([]*yaml.RNode, error) {
	for _, item := range items {
		krm.StripJobSelector(item)
	}
	return defaults.Filter{}.Filter(items)
}

// after cannot fail: a stage refuses only the values that JSON cannot hold, and these came from JSON.
func after(stage kio.Filter, object any) any {
	node := krm.Node(object)
	_, _ = stage.Filter([]*yaml.RNode{yaml.NewRNode(node)})
	value, _ := krm.Value(node)
	return value
}
