package validate

import (
	"fmt"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas/krm"
)

const policyGroup = "policy.open-cluster-management.io"

// checkBinding warns if the inputs have PlacementBindings and none binds the Policy. With none at all, it is bound elsewhere.
func checkBinding(st *state.State, items []*yaml.RNode) {
	settings := st.Config.Object.Spec.Policy
	if settings == nil || settings.Name == "" || settings.Namespace == "" {
		return
	}
	var bindings []*yaml.RNode
	sets := map[string]bool{}
	// An object with no namespace gets one when it is applied, and that may be the Policy's.
	beside := func(id krm.ID) bool { return id.Namespace == "" || id.Namespace == settings.Namespace }
	for _, item := range items {
		switch id := krm.Identify(item); {
		case id.Group != policyGroup || krm.LocalConfig(item):
		case id.Kind == "PlacementBinding":
			bindings = append(bindings, item)
		case id.Kind == "PolicySet":
			sets[id.Name] = sets[id.Name] || beside(id) &&
				slices.ContainsFunc(krm.Items(item.YNode(), "spec", "policies"), func(name *yaml.Node) bool { return name.Value == settings.Name })
		}
	}
	namesPolicy := func(subject *yaml.Node) bool {
		kind, name := krm.Text(subject, "kind"), krm.Text(subject, "name")
		holds, known := sets[name]
		// A PolicySet that is not among the inputs may hold the Policy.
		return kind == "Policy" && name == settings.Name || kind == "PolicySet" && (holds || !known)
	}
	binds := func(binding *yaml.RNode) bool {
		return beside(krm.Identify(binding)) && slices.ContainsFunc(krm.Items(binding.YNode(), "subjects"), namesPolicy)
	}
	if len(bindings) > 0 && !slices.ContainsFunc(bindings, binds) {
		check(st, st.Config.Input).warn("unbound-policy", "spec.policy.name",
			fmt.Sprintf("no PlacementBinding among the inputs binds Policy/%s, so it may reach no cluster", settings.Name),
			"name the Policy among the subjects of a PlacementBinding in namespace "+settings.Namespace)
	}
}
