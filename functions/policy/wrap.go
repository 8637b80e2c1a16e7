package policy

import (
	"cmp"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/hash"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// The parts of ACM's kinds that are used here. Their templates are added as nodes.
type (
	rootPolicy struct {
		metav1.TypeMeta   `json:",inline"`
		metav1.ObjectMeta `json:"metadata"`
		Spec              rootSpec `json:"spec"`
	}
	rootSpec struct {
		Disabled          bool             `json:"disabled"`
		RemediationAction string           `json:"remediationAction"`
		Templates         []policyTemplate `json:"policy-templates"`
	}
	policyTemplate struct {
		ObjectDefinition configurationPolicy `json:"objectDefinition"`
	}
	configurationPolicy struct {
		metav1.TypeMeta   `json:",inline"`
		metav1.ObjectMeta `json:"metadata"`
		Spec              configurationSpec `json:"spec"`
	}
	configurationSpec struct {
		RemediationAction   string            `json:"remediationAction"`
		PruneObjectBehavior string            `json:"pruneObjectBehavior"`
		NamespaceSelector   namespaceSelector `json:"namespaceSelector"`
	}
	namespaceSelector struct {
		Include []string `json:"include"`
	}
)

// Wrap is the stage that puts a finished render inside the Policy that the config describes.
type Wrap struct {
	State *state.State
	// Optional is the objects that other settings would render. The Policy deletes
	// those that this render lacks, since it cannot know what an earlier one had.
	Optional []*yaml.RNode
}

// Filter takes the items in the order in which to apply them. It returns the
// Policy, and beside it what is for the hub or marked local-config.
func (w Wrap) Filter(objects []*yaml.RNode) ([]*yaml.RNode, error) {
	var beside, unwanted []*yaml.RNode
	var templates []*yaml.Node
	given := map[krm.ID]bool{}
	for _, object := range objects {
		id := krm.Identify(object)
		given[id] = true
		given[krm.ID{Group: id.Group, Kind: id.Kind, Namespace: cmp.Or(id.Namespace, w.State.Namespace), Name: id.Name}] = true
		switch {
		case isRetired(object):
			beside, unwanted = append(beside, object), append(unwanted, object)
		case krm.LocalConfig(object) || w.staysOnHub(id):
			beside = append(beside, object)
		default:
			w.checkHeld(object)
			templates = append(templates, keep(object))
		}
	}
	unwanted = append(unwanted, slices.DeleteFunc(slices.Clone(w.Optional), func(object *yaml.RNode) bool { return given[krm.Identify(object)] })...)
	removals, err := krm.Parallel(unwanted, remove)
	if err != nil {
		return nil, err
	}
	policy, err := w.policy(append(templates, removals...))
	return append(beside, policy), err
}

// staysOnHub includes the Policy's own Namespace, unless the diskmaker's has the same name.
func (w Wrap) staysOnHub(id krm.ID) bool {
	home := w.State.Config.Object.Spec.Policy.Namespace
	return forHub(id) || id.Group == "" && id.Kind == "Namespace" && id.Name == home && home != w.State.Namespace
}

// checkHeld reports what goes wrong with an object once it is inside another.
func (w Wrap) checkHeld(object *yaml.RNode) {
	report := w.State.Report
	if krm.Annotation(object, "internal.config.kubernetes.io/needsHashSuffix") == "enabled" {
		report.Add("kustomization", object, "", "is due to get a hash on its name, which kustomize cannot add inside the Policy",
			"set disableNameSuffixHash: true in its generator's options")
	}
	if id := krm.Identify(object); id.Group == "" && id.Kind == "Secret" {
		report.Add("policy-secret", object, "", "goes inside the Policy, where all who may read policies on the hub can read it",
			"deliver it in a policy of its own, which can copy it from the hub with the template function fromSecret")
	}
}

func (w Wrap) policy(templates []*yaml.Node) (*yaml.RNode, error) {
	settings := w.State.Config.Object.Spec.Policy
	action := cmp.Or(settings.RemediationAction, "inform")
	// The alerts have "{{ $value }}", which ACM would take for a template of its own.
	literal := map[string]string{DisableTemplates: "true"}
	annotations := maps.Clone(literal)
	maps.Copy(annotations, settings.Annotations)
	policy, err := krm.Encode(&rootPolicy{
		TypeMeta: metav1.TypeMeta{APIVersion: apiVersion, Kind: "Policy"},
		ObjectMeta: metav1.ObjectMeta{
			Name: settings.Name, Namespace: settings.Namespace, Annotations: annotations,
			Labels: map[string]string{schemas.ManagedByLabel: schemas.ManagedBy},
		},
		Spec: rootSpec{RemediationAction: action, Templates: []policyTemplate{{configurationPolicy{
			TypeMeta:   metav1.TypeMeta{APIVersion: apiVersion, Kind: "ConfigurationPolicy"},
			ObjectMeta: metav1.ObjectMeta{Name: settings.Name, Annotations: literal},
			Spec: configurationSpec{
				RemediationAction: action,
				// Any other value deletes every volume as soon as a cluster leaves the Placement.
				PruneObjectBehavior: "None",
				// This is for the objects that name no namespace, which ACM would refuse.
				NamespaceSelector: namespaceSelector{Include: []string{w.State.Namespace}},
			},
		}}}},
	})
	if err != nil {
		return nil, err
	}
	list := &yaml.Node{Kind: yaml.SequenceNode, Tag: yaml.NodeTagSeq, Content: templates}
	krm.Set(krm.Items(policy.YNode(), "spec", "policy-templates")[0], list, "objectDefinition", "spec", "object-templates")
	_, err = hash.Filter{}.Filter([]*yaml.RNode{policy})
	return policy, err
}
