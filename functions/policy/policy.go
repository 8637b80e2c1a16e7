// Package policy puts a render inside one Open Cluster Management (ACM) Policy,
// and takes it out again. A Policy lives on a hub cluster, which hands it to the
// managed clusters that a Placement selects; a controller on each applies the
// objects in it.
//
// [Unwrap] is how everything else looks at a render, with or without a Policy.
package policy

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

const (
	group      = "policy.open-cluster-management.io"
	apiVersion = group + "/v1"

	// DisableTemplates keeps ACM from evaluating "{{". The hub reads it on the
	// Policy, and a managed cluster on the ConfigurationPolicy.
	DisableTemplates = group + "/disable-templates"
)

// How the controller compares an object with its template.
const (
	// mustHave adds to what is live: no list item or map key is ever removed.
	mustHave = "musthave"
	// mustOnlyHave replaces lists and maps.
	mustOnlyHave = "mustonlyhave"
	// mustNotHave deletes the object of that name.
	mustNotHave = "mustnothave"
)

// Is reports whether the object is a Policy that lvrender rendered.
func Is(object *yaml.RNode) bool {
	id := krm.Identify(object)
	return id.Group == group && id.Kind == "Policy" && krm.Generated(object)
}

// hubKinds is what binds, groups or generates policies. It means nothing on a managed cluster.
var hubKinds = map[string][]string{
	group:                                {"Policy", "PolicySet", "PlacementBinding", "PolicyAutomation", "PolicyGenerator"},
	"cluster.open-cluster-management.io": {"Placement", "ManagedClusterSet", "ManagedClusterSetBinding", "ManagedCluster"},
	"apps.open-cluster-management.io":    {"PlacementRule"},
	"ran.openshift.io":                   {"ClusterGroupUpgrade", "PolicyGenTemplate"},
}

func forHub(id krm.ID) bool { return slices.Contains(hubKinds[id.Group], id.Kind) }

func isRetired(object *yaml.RNode) bool {
	return krm.Identify(object).Group == schemas.StorageGroup && krm.LocalConfig(object) && krm.Annotation(object, schemas.RetireAnnotation) == "true"
}

// says compares a field as ACM does, which takes MustHave for musthave.
func says(node *yaml.Node, value string, keys ...string) bool {
	return strings.EqualFold(krm.Text(node, keys...), value)
}
