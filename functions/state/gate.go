package state

import "slices"

// Gated returns the resources that the gate waits for: the volumes and sets that
// are not retired. It returns none if the config has no gate.
func (st *State) Gated() []*Resource {
	if st.Config.Object.Spec.Gate == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(st.Resources), func(r *Resource) bool {
		return r.Discovery != nil || r.Retired()
	})
}

// GateMinimum returns the gate's minPerNode, with its default.
func (st *State) GateMinimum() int {
	if gate := st.Config.Object.Spec.Gate; gate != nil && gate.MinPerNode != nil {
		return int(*gate.MinPerNode)
	}
	return 1
}
