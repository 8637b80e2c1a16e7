package state

import (
	"slices"

	"github.com/lvrender/lvrender/schemas"
)

// SetExclusions returns the patterns that the config adds to every set.
func (st *State) SetExclusions() []string {
	switch written := st.Config.Object.Spec.SetExclusions; {
	case !st.Release().KnowsExclusions():
		return nil
	case written == nil:
		return schemas.DefaultExclusions()
	default:
		return written
	}
}

// Exclusions returns a set's deviceNameFilter as it is rendered.
func (st *State) Exclusions(set *Resource) []string {
	if !st.Release().KnowsExclusions() {
		return nil
	}
	return schemas.Sorted(slices.Concat(set.Excluded(), st.SetExclusions()))
}

// Excluded returns the deviceNameFilter that a set has.
func (r *Resource) Excluded() []string {
	if spec := r.Set.Spec.DeviceExclusionSpec; spec != nil {
		return spec.DeviceNameFilter
	}
	return nil
}
