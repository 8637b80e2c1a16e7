package churn

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestMostChanged(t *testing.T) {
	var stream, labels strings.Builder
	for i := range 30 {
		// The new labels overflow the tally.
		for j := range 10 {
			fmt.Fprintf(&labels, "l%d-%d: x, ", i, j)
		}
		stream.WriteString(daemonSet("labels: {"+labels.String()+"}", fmt.Sprint("deployed-at: t", i), fmt.Sprint("hostname: h", i/3)))
	}
	var tracker Tracker
	if err := tracker.Read(t.Context(), strings.NewReader(stream.String())); err != nil {
		t.Fatal(err)
	}
	summary := tracker.Summary()
	object, want := summary.Objects[0], []Field{{"spec.template.metadata.annotations.deployed-at", 29}, {"spec.template.spec.hostname", 9}}
	if object.Rollouts != 29 || len(summary.Causes) > 0 || len(object.MostChanged) != maxShown || !slices.Equal(object.MostChanged[:2], want) {
		t.Errorf("got %+v", summary)
	}
	for _, h := range tracker.objects {
		if len(h.changed) != maxTallied {
			t.Errorf("%d fields are counted, want %d", len(h.changed), maxTallied)
		}
	}
}
