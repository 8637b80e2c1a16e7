package validate

import (
	"cmp"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/release"
)

// blanks says, for each key whose absence does the most, what follows from it. A key
// with no value decodes as absent, but whoever wrote the key meant to give it one.
type blanks map[string]string

var (
	placementBlanks = blanks{
		"nodeSelector":      "every node is selected",
		"matchExpressions":  "this term does not look at a node's labels",
		"matchFields":       "this term does not look at a node's name",
		"effect":            "taints of every effect are tolerated",
		"key":               "every taint is tolerated",
		"tolerationSeconds": "the taint is tolerated for ever",
	}
	deviceBlanks = blanks{
		"volumeMode":                 "the mode is Filesystem, and each device is formatted on first use",
		"maxDeviceCount":             "the set takes any number of devices",
		"deviceInclusionSpec":        "the set takes whole disks of every size and kind",
		"deviceTypes":                "the set takes whole disks",
		"deviceMechanicalProperties": "the set takes both rotational and solid-state devices",
		"minSize":                    "the set takes devices from 1Gi up",
		"maxSize":                    "the set takes devices however large",
		"models":                     "the set takes every model",
		"vendors":                    "the set takes every vendor's devices",
		"deviceExclusionSpec":        "the set excludes no device of its own",
		"deviceNameFilter":           "the set excludes no device of its own",
	}
	classBlanks = blanks{
		"reclaimPolicy":     "the policy is Delete, and deleting a claim wipes its disk",
		"allowedTopologies": "the class is allowed on every node",
	}
	configBlanks = blanks{
		"nodeSelector": "the diskmaker runs on every node that a volume or set selects",
		"name":         "the rule is ignored for every object",
		"gate":         "no sync waits for the PVs",
		"minPerNode":   "one PV on each node is enough",
		"policy":       "the output is plain objects, which take effect on the cluster that they are applied to",
		"release":      "the release is " + release.Default + ", whichever the cluster has",
	}
)

// blankKeys warns of the tables' keys that have no value. The first table that has a key says what it means.
func (c *checker) blankKeys(tables ...blanks) {
	if c.input.Source == nil {
		return
	}
	// A config may spell out its defaults, and that of some keys is null.
	config := c.input.Source == c.st.Config.Source
	written := check(c.st, c.input)
	written.input.Source = cmp.Or(c.st.Written[c.input.Source.YNode()], c.input.Source)
	krm.Walk(written.input.Source.YNode(), func(at *krm.Spot) bool {
		if at.ShortTag() != yaml.NodeTagNull {
			return !slices.Contains([]string{"metadata", "annotations", "monitoringLabels", "parameters"}, at.Key())
		}
		if slices.Contains(c.faults, at.Parent.Path()) || slices.Contains(c.faults, at.Path()) {
			return false
		}
		if config && slices.Contains([]string{"nodeSelector", "gate", "policy"}, at.Key()) && at.Value != "" || at.Key() == "name" && at.Parent.Key() != "ignore" {
			return false
		}
		for _, table := range tables {
			if meaning := table[at.Key()]; meaning != "" {
				written.warn("blank-key", at.Path(), "has no value, so "+meaning, "fill it in, or remove the key if that is what you mean")
				break
			}
		}
		return false
	})
}

func (s *subject) blankKeys() {
	switch {
	case s.Retired():
	case s.Kind == schemas.DiscoveryKind:
		s.checker.blankKeys(placementBlanks, blanks{"spec": placementBlanks["nodeSelector"]})
	default:
		s.checker.blankKeys(placementBlanks, deviceBlanks)
	}
}
