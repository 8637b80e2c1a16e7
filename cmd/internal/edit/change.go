package edit

import (
	"fmt"
	"maps"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/schemas/krm"
)

// The fields that are edited.
const (
	pathsField = "devicePaths"
	hostsField = "values"
	wipeField  = "forceWipeDevicesAndDestroyAllData"
)

// field is a list or a setting of one object, given as Kind/name. class is "" outside a volume's storageClassDevices.
type field struct{ object, class, name string }

// change replaces a value of a field, or with no old value adds one to a list that has the values beside.
type change struct {
	field
	old, new string
	beside   []string
}

// String says how to make the change by hand.
func (c change) String() string {
	where := c.name + " of class " + c.class + " in " + c.object
	if c.name == hostsField {
		where = "the host names in the nodeSelector of " + c.object
	}
	if c.old == "" {
		return fmt.Sprintf("add %s to %s", c.new, where)
	}
	return fmt.Sprintf("change %s to %s in %s", c.old, c.new, where)
}

// fact is one value of the input, wherever in its list it stands.
type fact struct {
	field
	value string
}

type facts map[fact]bool

// factsOf returns all that the user has written for a side, as it renders.
func factsOf(side *load.Side) facts {
	all := facts{}
	for _, objects := range [][]*yaml.RNode{side.Applied.Objects, side.Local, {side.State.Config.Source}} {
		for _, object := range objects {
			if object != nil && !krm.Generated(object) {
				all.add(field{object: krm.Identify(object).String()}, object.YNode())
			}
		}
	}
	return all
}

func (all facts) add(at field, node *yaml.Node) {
	// A setting that is false renders as one that is left out.
	if node.Kind == yaml.ScalarNode && node.Value != "false" {
		all[fact{at, node.Value}] = true
	}
	if at.name == "storageClassDevices" {
		at.class = krm.Text(node, "storageClassName")
	}
	for i, child := range node.Content {
		if node.Kind != yaml.MappingNode {
			all.add(at, child)
		} else if i%2 == 1 {
			all.add(field{at.object, at.class, node.Content[i-1].Value}, child)
		}
	}
}

// with returns the facts as a change would leave them.
func (all facts) with(c change) facts {
	changed := maps.Clone(all)
	if c.old != "" {
		delete(changed, fact{c.field, c.old})
	}
	changed.add(c.field, yaml.NewScalarRNode(c.new).YNode())
	return changed
}
