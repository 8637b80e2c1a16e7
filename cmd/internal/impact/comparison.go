package impact

import (
	"reflect"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/functions/defaults"
	"github.com/lvrender/lvrender/schemas/krm"
)

// comparison is what the impacts are found in.
type comparison struct {
	before, after *state
	delivery      delivery
	// edits has the objects that differ.
	edits []edit
	// stakes has the changes whose effect is not known.
	stakes []stake
	// explained has the objects, as Kind/name, that a consequence has spoken of.
	explained map[string]bool
	// taints remembers which one diskmaker tolerates and another does not.
	taints map[[2]*survey.Diskmaker]string
	// spare is how many requests may still be looked at beyond the first few of each
	// search. It bounds the work when thousands of selectors all may overlap.
	spare int
	// plans are empty without hardware. notes is what the report says of the hardware.
	plans plans
	notes []Note
}

// edit is one object on both sides, as the API server would store it. A side that lacks it is nil.
type edit struct {
	id            krm.ID
	before, after *yaml.Node
}

func compare(before, after *load.Side) (*comparison, error) {
	c := &comparison{delivery: readDelivery(before, after), explained: map[string]bool{}, taints: map[[2]*survey.Diskmaker]string{}, spare: 500_000}
	states, err := krm.Parallel([]side{{c.delivery.before, before.Local, nil}, {c.delivery.after, after.Local, c.delivery.leftovers}}, readState)
	if err != nil {
		return nil, err
	}
	c.before, c.after = states[0], states[1]
	// With no diskmaker on either side, it is deployed from elsewhere and must be assumed to run.
	assumed := len(c.before.Diskmakers)+len(c.after.Diskmakers) == 0
	c.keepProgram()
	c.before.place(assumed)
	c.after.place(assumed)

	for _, object := range c.delivery.after.Objects {
		id := krm.Identify(object)
		if earlier := c.before.objects[id]; earlier == nil || !same(earlier, object.YNode()) {
			c.edits = append(c.edits, edit{id, earlier, object.YNode()})
		}
	}
	for _, object := range c.delivery.before.Objects {
		if id := krm.Identify(object); c.after.objects[id] == nil {
			c.edits = append(c.edits, edit{id: id, before: object.YNode()})
		}
	}
	for i, e := range c.edits {
		if e.before == nil || e.after == nil {
			continue
		}
		stored, err := defaults.Filter{}.Filter([]*yaml.RNode{yaml.NewRNode(e.before).Copy(), yaml.NewRNode(e.after).Copy()})
		if err != nil {
			return nil, err
		}
		c.edits[i].before, c.edits[i].after = stored[0].YNode(), stored[1].YNode()
	}
	c.stakes, c.plans = c.findStakes(), c.survey(before.Hardware(), after.Hardware())
	return c, nil
}

// modified returns the edits of objects that are on both sides.
func (c *comparison) modified() []edit {
	return slices.DeleteFunc(slices.Clone(c.edits), func(e edit) bool { return e.before == nil || e.after == nil })
}

// differs compares the field under the keys.
func (e edit) differs(keys ...string) bool {
	return !same(krm.Get(e.before, keys...), krm.Get(e.after, keys...))
}

// same compares two nodes as data. Like the API server, it takes an empty list or mapping for none.
func same(a, b *yaml.Node) bool {
	if empty(a) || empty(b) {
		return empty(a) == empty(b)
	}
	ours, ourErr := krm.Value(a)
	theirs, theirErr := krm.Value(b)
	return ourErr == nil && theirErr == nil && reflect.DeepEqual(ours, theirs)
}

func changedKeys(before, after *yaml.Node) []string {
	var keys []string
	for _, mapping := range []*yaml.Node{before, after} {
		for i := 0; mapping != nil && i < len(mapping.Content); i += 2 {
			if key := mapping.Content[i].Value; !same(krm.Get(before, key), krm.Get(after, key)) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

func empty(node *yaml.Node) bool {
	return node == nil || node.Kind != yaml.ScalarNode && len(node.Content) == 0
}

// show returns a value for a message.
func show(node *yaml.Node) string {
	const longest = 120
	switch {
	case empty(node):
		return "none"
	case node.Kind == yaml.ScalarNode && len(node.Value) <= longest:
		return node.Value
	}
	if text, err := krm.JSON(node); err == nil && len(text) <= longest {
		return string(text)
	}
	return "a long value"
}
