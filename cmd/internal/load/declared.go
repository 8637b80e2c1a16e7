package load

import (
	"encoding/base64"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/hash"
	"github.com/lvrender/lvrender/schemas/krm"
)

// controllerKeys has the starts of the labels and annotations that controllers write. Any other key counts as someone's edit.
var controllerKeys = []string{
	// OpenShift's service CA and image registry.
	"service.alpha.openshift.io/serving-cert-signed-by", "service.beta.openshift.io/serving-cert-signed-by", "openshift.io/internal-registry-pull-secret-ref",
	// What OpenShift gives a Namespace. The enforced level is not among these, since it can keep the diskmaker from running.
	"openshift.io/sa.scc.", "security.openshift.io/MinimallySufficientPodSecurityStandard", "pod-security.kubernetes.io/audit", "pod-security.kubernetes.io/warn",
	// The Operator Lifecycle Manager.
	"olm.", "operators.coreos.com/", "operatorframework.io/",
}

// declared returns a copy of a stored object without what the server and controllers have added.
// A field that the manifest sets is never taken for such an addition. The manifest may be nil.
func declared(stored *yaml.RNode, manifest *yaml.Node) *yaml.RNode {
	object := stored.Copy()
	id := krm.Identify(object)
	if id.Kind == "ServiceAccount" {
		// A hash leaves out both lists whole, which would hide an item that was added by hand.
		for _, list := range []string{"secrets", "imagePullSecrets"} {
			dropItems(object.YNode(), list, func(item *yaml.Node) bool {
				name := krm.Text(item, "name")
				return strings.HasPrefix(name, id.Name+"-dockercfg-") || strings.HasPrefix(name, id.Name+"-token-")
			})
		}
	} else {
		object = hash.WithoutAssigned(object)
	}
	node, metadata := object.YNode(), krm.Get(object.YNode(), "metadata")
	krm.Delete(metadata, "ownerReferences")
	dropItems(metadata, "finalizers", func(item *yaml.Node) bool {
		return !slices.ContainsFunc(krm.Items(manifest, "metadata", "finalizers"), func(own *yaml.Node) bool { return own.Value == item.Value })
	})
	dropKeys(metadata, func(key string) bool {
		return slices.ContainsFunc(controllerKeys, func(start string) bool { return strings.HasPrefix(key, start) })
	})
	if krm.Annotation(object, "service.beta.openshift.io/inject-cabundle") == "true" {
		krm.Strip(node, "data", "service-ca.crt")
	}
	restore(node, stored.Copy().YNode(), manifest)
	// Argo CD and Flux overwrite their marks, whatever the manifest says.
	dropKeys(metadata, krm.IsTrackingMark)
	krm.StripServer(object)
	// An object that is being deleted is not as Git has it.
	if since := krm.Text(stored.YNode(), "metadata", "deletionTimestamp"); since != "" {
		krm.Set(metadata, krm.String(since), "deletionTimestamp")
	}
	if id.Group == "" && id.Kind == "Secret" {
		storeSecret(node)
	}
	return object
}

// restore puts back the stored value of each field that the manifest sets.
func restore(node, stored, manifest *yaml.Node) {
	switch {
	case stored == nil || manifest == nil || node.Kind != manifest.Kind:
	case node.Kind == yaml.SequenceNode && len(node.Content) == len(stored.Content):
		for i := range min(len(node.Content), len(manifest.Content)) {
			restore(node.Content[i], stored.Content[i], manifest.Content[i])
		}
	case node.Kind == yaml.MappingNode:
		for i := 0; i < len(manifest.Content); i += 2 {
			key := manifest.Content[i].Value
			if kept, was := krm.Get(node, key), krm.Get(stored, key); kept != nil {
				restore(kept, was, manifest.Content[i+1])
			} else if was != nil {
				krm.Set(node, was, key)
			}
		}
	}
}

func dropItems(parent *yaml.Node, field string, added func(*yaml.Node) bool) {
	if list := krm.Get(parent, field); list != nil {
		if list.Content = slices.DeleteFunc(list.Content, added); len(list.Content) == 0 {
			krm.Delete(parent, field)
		}
	}
}

// dropKeys removes labels and annotations.
func dropKeys(metadata *yaml.Node, added func(key string) bool) {
	for _, field := range []string{"labels", "annotations"} {
		// What is no mapping has no keys.
		keys, _ := yaml.NewRNode(krm.Get(metadata, field)).Fields()
		krm.Strip(metadata, field, slices.DeleteFunc(keys, func(key string) bool { return !added(key) })...)
	}
}

// storeSecret writes a Secret as the server stores it.
func storeSecret(secret *yaml.Node) {
	keys, _ := yaml.NewRNode(krm.Get(secret, "stringData")).Fields()
	for _, key := range keys {
		krm.Set(secret, krm.String(base64.StdEncoding.EncodeToString([]byte(krm.Text(secret, "stringData", key)))), "data", key)
	}
	if krm.Delete(secret, "stringData"); krm.Text(secret, "type") == "" {
		krm.Set(secret, krm.String("Opaque"), "type")
	}
}
