package placement_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"pgregory.net/rapid"

	"github.com/lvrender/lvrender/schemas/placement"
)

// universe has a node for every combination that the generated selectors can tell apart.
var universe = func() (nodes []*corev1.Node) {
	values := []string{"", "1", "2", "3", "4", "x"}
	for _, name := range []string{"n1", "n2", "n3"} {
		for _, a := range values {
			for _, b := range values {
				labels := map[string]string{}
				for key, value := range map[string]string{"a": a, "b": b} {
					if value != "" {
						labels[key] = value
					}
				}
				nodes = append(nodes, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}})
			}
		}
	}
	return nodes
}()

func requirement(key string, operator corev1.NodeSelectorOperator, values ...string) corev1.NodeSelectorRequirement {
	return corev1.NodeSelectorRequirement{Key: key, Operator: operator, Values: values}
}

func all(requirements ...corev1.NodeSelectorRequirement) *corev1.NodeSelector {
	return &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: requirements}}}
}

var selectors = rapid.Custom(func(t *rapid.T) *corev1.NodeSelector {
	expression := rapid.Custom(func(t *rapid.T) corev1.NodeSelectorRequirement {
		operators := []corev1.NodeSelectorOperator{"In", "In", "In", "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"}
		r := requirement(rapid.SampledFrom([]string{"a", "b"}).Draw(t, "key"), rapid.SampledFrom(operators).Draw(t, "operator"))
		if most := map[corev1.NodeSelectorOperator]int{"In": 3, "NotIn": 2, "Gt": 1, "Lt": 1}[r.Operator]; most > 0 {
			r.Values = rapid.SliceOfN(rapid.SampledFrom([]string{"1", "2", "3"}), 1, most).Draw(t, "values")
		}
		return r
	})
	term := rapid.Custom(func(t *rapid.T) (term corev1.NodeSelectorTerm) {
		if rapid.IntRange(0, 4).Draw(t, "by name") == 4 {
			operator := rapid.SampledFrom([]corev1.NodeSelectorOperator{"In", "NotIn"}).Draw(t, "operator")
			term.MatchFields = append(term.MatchFields, requirement("metadata.name", operator, rapid.SampledFrom([]string{"n1", "n2"}).Draw(t, "name")))
		}
		term.MatchExpressions = rapid.SliceOfN(expression, 1-len(term.MatchFields), 3).Draw(t, "expressions")
		return term
	})
	if rapid.IntRange(0, 30).Draw(t, "everywhere") == 17 {
		return nil
	}
	return &corev1.NodeSelector{NodeSelectorTerms: rapid.SliceOfN(term, 1, 3).Draw(t, "terms")}
})

// matches asks Kubernetes' own matcher about every node of the universe.
func matches(t *rapid.T, selectors ...*corev1.NodeSelector) []bool {
	matched := make([]bool, len(universe))
	for _, selector := range selectors {
		if selector == nil {
			return slices.Repeat([]bool{true}, len(universe))
		}
		matcher, err := nodeaffinity.NewNodeSelector(selector)
		if err != nil {
			t.Fatalf("Kubernetes refuses %v: %v", selector, err)
		}
		for i, node := range universe {
			matched[i] = matched[i] || matcher.Match(node)
		}
	}
	return matched
}

func TestUnionMatchesExactlyTheNodesOfItsParts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(selectors, 1, 6).Draw(t, "parts")
		union := placement.Union(parts...)
		if !slices.Equal(matches(t, union), matches(t, parts...)) {
			t.Fatalf("the union %v matches other nodes than its parts", union)
		}
		shuffled := rapid.Permutation(parts).Draw(t, "order")
		for name, again := range map[string]*corev1.NodeSelector{
			"another order":   placement.Union(shuffled...),
			"a repeated part": placement.Union(append(shuffled, parts[0])...),
			"a second pass":   placement.Union(union),
		} {
			if diff := cmp.Diff(union, again); diff != "" {
				t.Fatalf("%s changes the union:\n%s", name, diff)
			}
		}
	})
}

func TestComparisonsAgreeWithKubernetes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		list := rapid.SliceOfN(selectors, 2, 8).Draw(t, "selectors")
		var compiled []*placement.Nodes
		for _, selector := range list {
			compiled = append(compiled, placement.Compile(selector))
		}
		found := map[int]bool{}
		for i := range placement.NewNeighbours(compiled).Of(compiled[0]) {
			found[i] = true
		}
		first := matches(t, list[0])
		for i, selector := range list {
			if compiled[0].Overlap(compiled[i]) == placement.Certain && !compiled[0].MayBeCertain(compiled[i]) {
				t.Fatalf("selector %d surely overlaps the first, yet MayBeCertain denies it", i)
			}
			for n, matched := range matches(t, selector) {
				if matched && first[n] && !found[i] {
					t.Fatalf("selector %d shares %v with the first, yet is called disjoint", i, universe[n])
				}
				if matched && !first[n] && compiled[0].Covers(compiled[i]) {
					t.Fatalf("selector %d is called covered, yet has %v alone", i, universe[n])
				}
			}
		}
	})
}

// And marks the lists that it copies as shared, and those take shortcuts in every comparison.
func TestSharedListsChangeNoAnswer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := placement.Compile(selectors.Draw(t, "a")), placement.Compile(selectors.Draw(t, "b"))
		sharedA, sharedB := placement.Compile(nil).And(a), placement.Compile(nil).And(b)
		if want := a.Covers(b); sharedA.Covers(sharedB) != want || sharedA.Covers(b) != want || a.Covers(sharedB) != want {
			t.Fatalf("sharing changes whether %v covers %v", a, b)
		}
		if sharedA.Overlap(sharedB) != a.Overlap(b) {
			t.Fatalf("sharing changes how %v overlaps %v", a, b)
		}
		want, sure := a.Minus(b)
		if got, gotSure := sharedA.Minus(sharedB); got.String() != want.String() || gotSure != sure {
			t.Fatalf("%v minus %v is %v, but shared %v", a, b, want, got)
		}
	})
}

func TestUnionReduces(t *testing.T) {
	ssd := requirement("disk", "In", "ssd")
	not := func(values ...string) corev1.NodeSelectorRequirement { return requirement("h", "NotIn", values...) }
	exceptBOrC := &corev1.NodeSelector{NodeSelectorTerms: slices.Concat(all(not("b")).NodeSelectorTerms, all(not("c")).NodeSelectorTerms)}
	for name, test := range map[string]struct {
		parts []*corev1.NodeSelector
		want  *corev1.NodeSelector
	}{
		"hosts merge":               {[]*corev1.NodeSelector{all(requirement("h", "In", "b")), all(requirement("h", "In", "a"))}, all(requirement("h", "In", "a", "b"))},
		"the narrower goes":         {[]*corev1.NodeSelector{all(ssd, requirement("h", "In", "a")), all(ssd)}, all(ssd)},
		"Exists covers In":          {[]*corev1.NodeSelector{all(ssd), all(requirement("disk", "Exists"))}, all(requirement("disk", "Exists"))},
		"a merge then covers":       {[]*corev1.NodeSelector{all(requirement("h", "In", "a")), all(requirement("h", "In", "b")), all(ssd, requirement("h", "In", "a", "b"))}, all(requirement("h", "In", "a", "b"))},
		"NotIn covers a longer one": {[]*corev1.NodeSelector{all(not("a", "b")), all(not("b")), all(not("c"))}, exceptBOrC},
		"NotIn covers In":           {[]*corev1.NodeSelector{all(requirement("h", "In", "a")), all(not("b")), all(not("c"))}, exceptBOrC},
		"NotIn covers DoesNotExist": {[]*corev1.NodeSelector{all(requirement("h", "DoesNotExist")), all(not("b")), all(not("c"))}, exceptBOrC},
		"NotIn covers Gt":           {[]*corev1.NodeSelector{all(requirement("h", "Gt", "1")), all(not("b")), all(not("c"))}, exceptBOrC},
		"no selector is every":      {[]*corev1.NodeSelector{all(ssd), nil}, nil},
	} {
		if diff := cmp.Diff(test.want, placement.Union(test.parts...)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestOverlap(t *testing.T) {
	host := func(names ...string) corev1.NodeSelectorRequirement { return requirement("h", "In", names...) }
	for name, test := range map[string]struct {
		a, b *corev1.NodeSelector
		want placement.Overlap
	}{
		"other hosts":        {all(host("a")), all(host("b")), placement.Disjoint},
		"an excluded host":   {all(host("a")), all(requirement("h", "NotIn", "a")), placement.Disjoint},
		"a shared host":      {all(host("a", "b")), all(host("b", "c")), placement.Certain},
		"every node":         {nil, all(host("a")), placement.Certain},
		"other exclusions":   {all(requirement("h", "NotIn", "a")), all(requirement("h", "NotIn", "b")), placement.Possible},
		"more exclusions":    {all(requirement("h", "NotIn", "a")), all(requirement("h", "NotIn", "a", "b")), placement.Certain},
		"a host, and a role": {all(host("a")), all(requirement("role", "Exists")), placement.Possible},
	} {
		if got := placement.Compile(test.a).Overlap(placement.Compile(test.b)); got != test.want {
			t.Errorf("%s: got %d, want %d", name, got, test.want)
		}
	}
}

func TestTolerationsPutTheLongestLastingFirst(t *testing.T) {
	var got []string
	for _, toleration := range placement.Tolerations(
		[]corev1.Toleration{{Key: "a", TolerationSeconds: new(int64(5))}, {Key: "z"}},
		[]corev1.Toleration{{Key: "z", Operator: "Equal"}, {Key: "b", TolerationSeconds: new(int64(60))}},
	) {
		got = append(got, fmt.Sprint(toleration.Key, " ", toleration.Operator))
	}
	if want := []string{"z Equal", "b Equal", "a Equal"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
