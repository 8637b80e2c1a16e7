package churn

import (
	"fmt"
	"strings"
	"testing"
)

func TestMostChanged(t *testing.T) {
	var stream, labels, text strings.Builder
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
	if err := summary.WriteText(&text); err != nil {
		t.Fatal(err)
	}
	const want = "29 rollouts\n  no known cause; check that these changes are meant\n" +
		"  changed in 29 updates: spec.template.metadata.annotations.deployed-at\n  changed in 9 updates: spec.template.spec.hostname\n"
	if !strings.Contains(text.String(), want) || len(summary.Causes) > 0 || len(summary.Objects[0].MostChanged) != maxShown {
		t.Errorf("got\n%s", &text)
	}
	for _, h := range tracker.objects {
		if len(h.changed) != maxTallied {
			t.Errorf("%d fields are counted, want %d", len(h.changed), maxTallied)
		}
	}
}
