package policy

import (
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
)

// Open is the stage that takes the objects out of an earlier render's Policy, so
// that rendering it again, in a pipe or an overlay, works as on plain output.
type Open struct {
	State *state.State
}

// Filter adds what the Policy holds. The Policy itself stays, as earlier output to be replaced.
func (o Open) Filter(objects []*yaml.RNode) ([]*yaml.RNode, error) {
	report := o.State.Report
	var standIns []*yaml.RNode
	objects = slices.DeleteFunc(objects, func(object *yaml.RNode) bool {
		restored := restore(object)
		if restored {
			standIns = append(standIns, object)
		}
		return restored
	})
	plain := unwrap(objects, report)
	// What stands beside the Policy is in the stream already, even under the name of something in it.
	beside := make(map[*yaml.RNode]bool, len(objects))
	for _, object := range objects {
		beside[object] = true
	}
	file := report.Locate(plain.Policy, "").File
	for _, object := range plain.Objects {
		// The stand-ins have the overlay's patches, and lack what it has deleted.
		if beside[object] || len(standIns) > 0 && hasStandIn(object) {
			continue
		}
		// Later stages mend objects in place, and the Policy must still match its hash.
		object = object.Copy()
		report.SetFile(object.YNode(), file)
		objects = append(objects, object)
	}
	return append(objects, standIns...), nil
}
