package render

import (
	"slices"

	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/generate"
	"github.com/lvrender/lvrender/functions/inventory"
	"github.com/lvrender/lvrender/functions/order"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/functions/verify"
)

// asPolicy puts the finished render inside a Policy, if the config asks for one.
func asPolicy(inv *inventory.Inventory) kio.Filter {
	return kio.FilterFunc(func(items []*yaml.RNode) ([]*yaml.RNode, error) {
		if wanted := inv.Config.Object.Spec.Policy != nil && inv.Report.Err() == nil; !wanted {
			return items, nil
		}
		optional, err := generate.Optional(inv)
		if err != nil {
			return nil, err
		}
		// What the Policy holds has been verified. This is for its own size and metadata.
		hub := *inv
		hub.Earlier = slices.DeleteFunc(slices.Clone(inv.Earlier), func(object *yaml.RNode) bool { return !policy.Is(object) })
		return chain(policy.Wrap{Inventory: inv, Optional: optional}, verify.Filter{Inventory: &hub}, order.Filter{}).Filter(items)
	})
}
