package causes_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/churn"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/report/causes"
)

// printed returns the report on some revisions of one object. Each has the fields, in which N is its number, and is seen twice.
func printed(t *testing.T, format string, revisions int, fields string) string {
	t.Helper()
	var stream strings.Builder
	for i := range 2 * revisions {
		fmt.Fprintf(&stream, "---\n{apiVersion: x/v1, kind: W, metadata: {name: a}, %s}\n", strings.ReplaceAll(fields, "N", fmt.Sprint(i/2)))
	}
	var tracker churn.Tracker
	chosen, err := causes.Formats.Named(format)
	if err = errors.Join(err, tracker.Read(t.Context(), strings.NewReader(stream.String()))); err != nil {
		t.Fatal(err)
	}
	return string(chosen.Write(tracker.Summary(), report.Terminal{}))
}

func TestAStatusThatKeepsBeingRewrittenIsNamed(t *testing.T) {
	for revisions, want := range map[int]string{
		10: "1 object, 0 updated; no known cause of churn\n",
		11: `W/a: 22 revisions, 0 updates, 0 rollouts
  its status alone was rewritten 10 times; unless that reports real progress, make its controller write the status only when something has changed
    changed in 10 writes: status.seen

1 object, 0 updated, 1 with a status that keeps being rewritten; no known cause of churn
`} {
		if got := printed(t, "text", revisions, "status: {ready: true, seen: N}"); got != want {
			t.Errorf("%d revisions:\n%s", revisions, got)
		}
		if got := printed(t, "json", revisions, "status: {ready: true, seen: N}"); !strings.Contains(got, fmt.Sprintf(`"statusWrites": %d,`, revisions-1)) {
			t.Errorf("%d revisions:\n%s", revisions, got)
		}
	}
}

func TestAChangeWithNoCauseNamesItsField(t *testing.T) {
	const want = "  no known cause; check that these changes are meant\n  changed in 2 updates: spec.size\n"
	if got := printed(t, "text", 3, "spec: {size: N}"); !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestAFieldCannotDriveATerminal(t *testing.T) {
	for _, format := range causes.Formats.Names() {
		if got := printed(t, format, 2, `spec: {"\u009b": N}`); !strings.Contains(got, `\u009b`) {
			t.Errorf("%s gives %q", format, got)
		}
	}
}
