package validate

import (
	"fmt"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
)

func (c *checker) gate(gate *schemas.Gate) {
	if gate == nil {
		return
	}
	if gate.Image == "" {
		c.missing("spec.gate.image", `build lvrender's image with "make image", copy it to your registry, and name it here`)
	}
	c.image("spec.gate.image", gate.Image)
	least, volumes := c.st.GateMinimum(), c.st.Gated()
	if least < 0 {
		c.refuse("invalid-value", "spec.gate.minPerNode", fmt.Sprintf("%d is negative", least), "write how many PVs each volume must have on each of its nodes")
	}
	if len(volumes) == 0 {
		c.warn("idle-gate", "spec.gate", "has no volume or set to wait for, so no Job is rendered and nothing is held back", "add a volume, or remove the gate")
	}
	for _, v := range volumes {
		if most, known := mostPerNode(v); known && most < least {
			c.warn("shut-gate", "spec.gate.minPerNode",
				fmt.Sprintf("is %d, but %s/%s asks for at most %d on a node, so the gate would wait for ever", least, v.Kind, v.Meta.Name, most),
				"lower it, since it applies to each volume and set")
		}
	}
}

// mostPerNode returns how many PVs a volume or set can make on one node. That is not known of a set with no cap.
func mostPerNode(r *state.Resource) (most int, known bool) {
	switch {
	case len(r.Dropped) > 0:
		return 0, false
	case r.Volume != nil:
		var paths []string
		for _, entry := range r.Volume.Spec.StorageClassDevices {
			paths = append(paths, entry.DevicePaths...)
		}
		return len(schemas.Sorted(paths)), true
	case r.Set.Spec.MaxDeviceCount != nil:
		return int(*r.Set.Spec.MaxDeviceCount), true
	}
	return 0, false
}
