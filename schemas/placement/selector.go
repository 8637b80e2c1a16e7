package placement

import (
	"maps"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
)

// Selector is a node selector, prepared both for comparison with others and for matching nodes.
type Selector struct {
	// Nodes is for comparisons that need no cluster.
	Nodes *Nodes

	// written is nil for every node.
	written  *corev1.NodeSelector
	matchers func() matchers
}

// matchers has the whole selector, and two that go by a node's name alone.
type matchers struct {
	whole *nodeaffinity.LazyErrorNodeSelector
	// surely has the terms that ask for nothing else, and perhaps has every term without what else it asks for.
	surely, perhaps *nodeaffinity.LazyErrorNodeSelector
}

// NewSelector prepares a selector. nil is every node.
func NewSelector(written *corev1.NodeSelector) *Selector {
	return &Selector{Nodes: Compile(written), written: written, matchers: sync.OnceValue(func() matchers {
		anyName := corev1.NodeSelectorRequirement{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpExists}
		var surely, perhaps corev1.NodeSelector
		for _, term := range written.NodeSelectorTerms {
			byName := slices.DeleteFunc(slices.Clone(term.MatchExpressions), func(r corev1.NodeSelectorRequirement) bool { return r.Key != corev1.LabelHostname })
			if len(byName) == len(term.MatchExpressions) {
				surely.NodeSelectorTerms = append(surely.NodeSelectorTerms, term)
			} else {
				perhaps.NodeSelectorTerms = append(perhaps.NodeSelectorTerms, corev1.NodeSelectorTerm{MatchExpressions: append(byName, anyName), MatchFields: term.MatchFields})
			}
		}
		return matchers{nodeaffinity.NewLazyErrorNodeSelector(written), nodeaffinity.NewLazyErrorNodeSelector(&surely), nodeaffinity.NewLazyErrorNodeSelector(&perhaps)}
	})}
}

// Selects reports whether the selector takes in a node, which may be nil. As in the diskmaker, a malformed term matches nothing.
func (s *Selector) Selects(node *corev1.Node) bool {
	if node == nil || s.written == nil {
		return node != nil
	}
	return matches(s.matchers().whole, node)
}

// On is Selects for a node of which only the name may be known. The node is then nil.
func (s *Selector) On(name string, node *corev1.Node) device.Truth {
	if node != nil || s.written == nil {
		return device.Is(s.written == nil || s.Selects(node))
	}
	named := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelHostname: name}}}
	switch m := s.matchers(); {
	case matches(m.surely, named):
		return device.Yes
	case matches(m.perhaps, named):
		return device.Unknown
	}
	return device.No
}

func matches(selector *nodeaffinity.LazyErrorNodeSelector, node *corev1.Node) bool {
	matched, _ := selector.Match(node)
	return matched
}

// Hosts returns the nodes that the selector asks for by hostname label or by name, and whether it can match no others.
func (s *Selector) Hosts() (hosts []string, only bool) {
	named, only := s.Named()
	for _, h := range named {
		hosts = append(hosts, h.Value)
	}
	return schemas.Sorted(hosts), only
}

// Host is one way to ask for a node: Key is its hostname label or its name field.
type Host struct{ Key, Value string }

// Named is Hosts with the way in which each is asked for.
func (s *Selector) Named() (hosts []Host, only bool) {
	if s.written == nil {
		return nil, false
	}
	only = true
	for _, term := range s.written.NodeSelectorTerms {
		before := len(hosts)
		for _, r := range slices.Concat(term.MatchExpressions, term.MatchFields) {
			if r.Operator == corev1.NodeSelectorOpIn && (r.Key == corev1.LabelHostname || r.Key == metav1.ObjectNameField) {
				for _, value := range r.Values {
					hosts = append(hosts, Host{r.Key, value})
				}
			}
		}
		only = only && len(hosts) > before
	}
	return hosts, only
}

// PodSelector returns a pod's required affinity and its nodeSelector as one selector, or nil if it has neither.
func PodSelector(pod *corev1.PodSpec) *corev1.NodeSelector {
	var required *corev1.NodeSelector
	if pod.Affinity != nil && pod.Affinity.NodeAffinity != nil {
		required = pod.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	}
	// lvrender writes no nodeSelector, but a transformer after it may.
	var labels []corev1.NodeSelectorRequirement
	for _, key := range slices.Sorted(maps.Keys(pod.NodeSelector)) {
		labels = append(labels, corev1.NodeSelectorRequirement{Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{pod.NodeSelector[key]}})
	}
	switch {
	case len(labels) == 0:
		return required
	case required == nil:
		return &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: labels}}}
	}
	both := &corev1.NodeSelector{}
	for _, term := range required.NodeSelectorTerms {
		// An empty term matches no node, and must not come to life.
		if len(term.MatchExpressions)+len(term.MatchFields) > 0 {
			term.MatchExpressions = slices.Concat(term.MatchExpressions, labels)
			both.NodeSelectorTerms = append(both.NodeSelectorTerms, term)
		}
	}
	return both
}
