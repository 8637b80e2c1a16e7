package render

import (
	"slices"

	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/generate"
	"github.com/lvrender/lvrender/functions/order"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/functions/verify"
)

// asPolicy puts the finished render inside a Policy, if the config asks for one.
func asPolicy(st *state.State) kio.Filter {
	return kio.FilterFunc(func(items []*yaml.RNode) ([]*yaml.RNode, error) {
		if wanted := st.Config.Object.Spec.Policy != nil && st.Report.Err() == nil; !wanted {
			return items, nil
		}
		// What the Policy holds has been verified. This is for its own size and metadata.
		hub := *st
		hub.Earlier = slices.DeleteFunc(slices.Clone(st.Earlier), func(object *yaml.RNode) bool { return !policy.Is(object) })
		return chain(policy.Wrap{State: st, Optional: generate.Optional(st)}, verify.Filter{State: &hub}, order.Filter{}).Filter(items)
	})
}
