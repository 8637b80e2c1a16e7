package churn

import (
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/krm"
)

// The names of the causes. They never change.
const (
	// Reordered means that only set-like lists moved.
	Reordered = "reordered"
	// Shuffled means that a list whose order counts kept its items and changed their order, more than once.
	Shuffled = "shuffled"
	// Defaults means that two revisions differ only in fields that the server defaults.
	Defaults = "defaults"
	// HashOnly means that only hash annotations changed, and no data that they may follow.
	HashOnly = "hash-only"
	// FlipFlop means that a field returned to an earlier value.
	FlipFlop = "flip-flop"
	// TwoWriters means that two field managers take turns on a field.
	TwoWriters = "two-writers"
)

var explanations = map[string]struct{ meaning, remedy string }{
	Reordered: {
		"only set-like lists moved",
		"make the writer sort these lists, or pass its manifests through lvrender normalize",
	},
	Shuffled: {
		"a list kept the same items and only changed their order, again and again",
		"make the writer build the list in a fixed order, as by sorting the keys of a map; lvrender normalize keeps this order, since it can matter",
	},
	Defaults: {
		"only fields that the server defaults differ",
		"write the defaults out, as lvrender normalize does, and make a controller compare only the fields that it sets",
	},
	HashOnly: {
		"only hash annotations changed",
		"check whether the hashed data really changed; hash sorted data alone, without metadata, as lvrender normalize --hash does",
	},
	FlipFlop: {
		"a field returned to an earlier value",
		"find what computes the value from unstable input, or the second writer: kubectl get --show-managed-fields lets churn name it",
	},
	TwoWriters: {
		"two field managers take turns on a field",
		"give the field one owner: remove it from one writer's manifest, or make both write the same value",
	},
}

// needless returns, by cause, the changes beside hashes in an update that changed
// nothing of substance. Causes can come together: a writer that hashes its
// unsorted spec moves both a list and a hash.
func needless(id krm.ID, from, to forms) map[string][]change {
	found := map[string][]change{}
	found[Defaults] = slices.DeleteFunc(changes(nil, from.sorted, to.sorted), change.ofHash)
	found[Reordered] = slices.DeleteFunc(changes(nil, from.defaulted, to.defaulted), func(c change) bool {
		return c.ofHash() || c.assigned(id)
	})
	return found
}

// ofHash reports whether the field is a hash annotation, of the object or of a template in it.
func (c change) ofHash() bool {
	last := len(c.path) - 1
	if last < 2 || !c.path[last-2:].under([]string{"metadata", "annotations"}) {
		return false
	}
	key := strings.ToLower(c.path[last].key)
	// Vault's and Consul's annotations configure a sidecar, and are no hashes.
	key = strings.ReplaceAll(key, "hashicorp", "")
	return strings.Contains(key, "hash") || strings.Contains(key, "checksum") || strings.HasPrefix(key, "operator.openshift.io/dep-")
}

// assigned reports whether one revision merely lacks a value that the server
// fills in and normalize does not, as a manifest does beside a live object.
func (c change) assigned(id krm.ID) bool {
	if c.from != nil && c.to != nil || !c.path.under([]string{"spec"}) {
		return false
	}
	either := func(value any) bool { return c.from == value || c.to == value }
	switch field := c.path[len(c.path)-1].key; id.Group + "/" + id.Kind {
	case "apps/Deployment", "apps/StatefulSet":
		return c.path.String() == "spec.replicas" && either(int64(1))
	case "/Service":
		return slices.Contains([]string{"clusterIP", "clusterIPs", "ipFamilies", "nodePort", "healthCheckNodePort"}, field) && !either("None")
	default:
		return false
	}
}
