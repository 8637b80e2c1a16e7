package placement_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/lvrender/lvrender/schemas/placement"
)

// parseNodes compiles terms in the syntax of kubectl's --selector. None is every node.
func parseNodes(t *testing.T, terms ...string) *placement.Nodes {
	t.Helper()
	if len(terms) == 0 {
		return placement.Compile(nil)
	}
	operators := map[selection.Operator]corev1.NodeSelectorOperator{
		selection.Equals: "In", selection.In: "In", selection.NotEquals: "NotIn", selection.NotIn: "NotIn",
		selection.Exists: "Exists", selection.DoesNotExist: "DoesNotExist", selection.GreaterThan: "Gt", selection.LessThan: "Lt",
	}
	selector := &corev1.NodeSelector{}
	for _, text := range terms {
		requirements, err := labels.ParseToRequirements(text)
		if err != nil {
			t.Fatal(err)
		}
		var term corev1.NodeSelectorTerm
		for _, r := range requirements {
			term.MatchExpressions = append(term.MatchExpressions, corev1.NodeSelectorRequirement{Key: r.Key(), Operator: operators[r.Operator()], Values: r.ValuesUnsorted()})
		}
		selector.NodeSelectorTerms = append(selector.NodeSelectorTerms, term)
	}
	return placement.Compile(selector)
}

func TestMinusSaysWhatIsLeft(t *testing.T) {
	const host = corev1.LabelHostname
	for _, c := range []struct {
		from, taken []string
		want        string
		sure        bool
	}{
		{[]string{host + " in (a,b,c)"}, []string{host + "=b"}, "a, c", true},
		{[]string{host + " in (a,b)"}, []string{host + "=a", host + "=b"}, "no node", false},
		{[]string{host + "=a"}, []string{"role=db"}, "a with role not in (db)", false},
		{[]string{host + " in (a,b)"}, []string{host + "=a,gpu"}, "b; or a with no label gpu", true},
		{nil, []string{host + "=a"}, "nodes other than a", false},
		{nil, []string{"gpu", "!gpu"}, "no node", false},
		{nil, []string{"zone=a", "zone!=a"}, "no node", false},
		{[]string{"zone=a"}, []string{"zone=b"}, "nodes with zone=a", true},
		{[]string{"disks>2"}, []string{"disks>5"}, "nodes with disks>2 and disks<6", false},
		{[]string{"disks>2"}, []string{"disks>5", "disks<6"}, "no node", false},
		// A value that is no number is left, so nothing may be taken.
		{[]string{"disks"}, []string{"disks>5", "disks<6"}, "nodes with the label disks", false},
	} {
		rest, sure := parseNodes(t, c.from...).Minus(parseNodes(t, c.taken...))
		if rest.String() != c.want || sure != c.sure {
			t.Errorf("%q minus %q is %q, sure %t; want %q, %t", c.from, c.taken, rest, sure, c.want, c.sure)
		}
	}
}

func TestMinusGivesUpOnTheSafeSide(t *testing.T) {
	var taken []string
	for i := range 40 {
		taken = append(taken, fmt.Sprintf("a%d,b%d", i, i))
	}
	if rest, sure := parseNodes(t).Minus(parseNodes(t, taken...)); rest.String() != "every node" || sure {
		t.Errorf("got %q, sure %t", rest, sure)
	}
}

func TestAnd(t *testing.T) {
	both := parseNodes(t, "zone in (a,b)", "gpu").And(parseNodes(t, "zone in (b,c),!gpu"))
	if want := "nodes with no label gpu and zone=b"; both.String() != want {
		t.Errorf("got %q, want %q", both, want)
	}
}
