package inventory

import "slices"

// Gated returns the resources that the gate waits for: the volumes and sets that
// are not retired. It returns none if the config has no gate.
func (inv *Inventory) Gated() []*Resource {
	if inv.Config.Object.Spec.Gate == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(inv.Resources), func(r *Resource) bool {
		return r.Discovery != nil || r.Retired()
	})
}

// GateMinimum returns the gate's minPerNode, with its default.
func (inv *Inventory) GateMinimum() int {
	if gate := inv.Config.Object.Spec.Gate; gate != nil && gate.MinPerNode != nil {
		return int(*gate.MinPerNode)
	}
	return 1
}
