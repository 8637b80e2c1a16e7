package policy

import (
	"cmp"
	"maps"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/hash"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// blank is the Policy without what the config and the render decide. Templates are
// turned off since the alerts have "{{ $value }}", which ACM would take for one of its own.
const blank = `
apiVersion: ` + apiVersion + `
kind: Policy
metadata:
  annotations: {` + DisableTemplates + `: "true"}
  labels: {` + schemas.ManagedByLabel + `: ` + schemas.ManagedBy + `}
spec:
  disabled: false
  policy-templates:
  - objectDefinition:
      apiVersion: ` + apiVersion + `
      kind: ConfigurationPolicy
      metadata:
        annotations: {` + DisableTemplates + `: "true"}
      spec:
        # Any other value deletes every volume as soon as a cluster leaves the Placement.
        pruneObjectBehavior: None
`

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
	policy, err := hash.Filter{}.Filter([]*yaml.RNode{w.policy(append(templates, krm.Each(unwanted, remove)...))})
	return append(beside, policy...), err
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

func (w Wrap) policy(templates []*yaml.Node) *yaml.RNode {
	settings, policy := w.State.Config.Object.Spec.Policy, yaml.MustParse(blank)
	root := policy.YNode()
	configuration := krm.Get(krm.Items(root, "spec", "policy-templates")[0], "objectDefinition")
	for _, object := range []*yaml.Node{root, configuration} {
		krm.Set(object, krm.String(settings.Name), "metadata", "name")
		krm.Set(object, krm.String(cmp.Or(settings.RemediationAction, "inform")), "spec", "remediationAction")
	}
	krm.Set(root, krm.String(settings.Namespace), "metadata", "namespace")
	for _, key := range slices.Sorted(maps.Keys(settings.Annotations)) {
		krm.Set(root, krm.String(settings.Annotations[key]), "metadata", "annotations", key)
	}
	// This is for the objects that name no namespace, which ACM would refuse.
	krm.Set(configuration, krm.Node([]any{w.State.Namespace}), "spec", "namespaceSelector", "include")
	krm.Set(configuration, &yaml.Node{Kind: yaml.SequenceNode, Tag: yaml.NodeTagSeq, Content: templates}, "spec", "object-templates")
	return policy
}
