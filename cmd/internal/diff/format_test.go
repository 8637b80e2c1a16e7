package diff_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/report/changes"
	"github.com/lvrender/lvrender/cmd/internal/survey"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/load"
)

func outcome(name string, change *diff.Change) diff.Outcome {
	return diff.Outcome{Cluster: load.Cluster{Name: name}, Value: change}
}

func handMade(kind impact.Impact, message, lines string) *diff.Change {
	return &diff.Change{
		Impacts: []impact.Impact{kind}, Consequences: []impact.Consequence{{Impact: kind, Message: message}},
		Files: []diff.File{{Name: "f.yaml", Object: message, Action: "update", Patch: "--- a/f.yaml\n+++ b/f.yaml\n@@ -1,1 +1,1 @@\n" + lines}},
	}
}

func TestMarkdownFitsAndKeepsTheGravest(t *testing.T) {
	var many, failed []diff.Outcome
	for i := range 3000 {
		many = append(many, outcome(fmt.Sprint("cluster-", i), handMade(impact.Claim, fmt.Sprint("claim ", i), "+x\n")))
		failed = append(failed, diff.Outcome{Cluster: load.Cluster{Name: strings.Repeat("@", 4000)}, Err: errors.New("bad")})
	}
	last := outcome("last", handMade(impact.Wipe, "the one wipe", "+x\n"))
	for name, c := range map[string]struct {
		outcomes []diff.Outcome
		want     []string
	}{
		"many changes":  {append(many, last), []string{"3001 clusters: 3001 changed", "| **claim** | 3000 |", "- **wipe**: the one wipe", "Left out"}},
		"many failures": {append(failed, last), []string{"3000 failed", "- **wipe**: the one wipe"}},
		"one long diff": {[]diff.Outcome{outcome("", handMade(impact.Wipe, "the one wipe", strings.Repeat("+x\n", 30000)))}, []string{"- **wipe**: the one wipe", "0 consequences, 0 details and 1 diff."}},
		"long escapes":  {[]diff.Outcome{outcome("", handMade(impact.Wipe, strings.Repeat("@", 9000), "+x\n"))}, []string{"| **wipe** | 1 |", "1 consequence, 0 details and 1 diff."}},
	} {
		got := formatted(t, "markdown", c.outcomes...)
		if len(got) > 65536 {
			t.Errorf("%s: %d bytes", name, len(got))
		}
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s: %q is missing from\n%.1000s", name, want, got)
			}
		}
	}
}

func TestMarkdownFitsAtEverySizeNearTheLimit(t *testing.T) {
	shown := map[bool]int{}
	for size := 63500; size < 65600; size += 7 {
		got := formatted(t, "markdown", outcome("c", handMade(impact.Update, "m", "+"+strings.Repeat("x", size)+"\n")))
		if shown[strings.Contains(got, "</details>")]++; len(got) > 65536 {
			t.Fatalf("a line of %d bytes gives %d", size, len(got))
		}
	}
	if len(shown) != 2 {
		t.Errorf("the sizes do not straddle the limit: %v", shown)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const odd = "a\x1b[2J\u009b\u202e\n</details> *b* [c](https://example.com) @d #1 `e` |"
	const lines = "+\x1b[2J\u009b\u202e\xff\r\n ````\n"
	one := outcome(odd, handMade(impact.Strand, odd, lines))
	for _, format := range []string{"text", "markdown", "json"} {
		if got := formatted(t, format, one); strings.ContainsAny(got, "\x1b\u009b\u202e\r") {
			t.Errorf("%s has control characters: %q", format, got)
		}
	}
	markdown := formatted(t, "markdown", one)
	for _, want := range []string{
		"&lt;/details&gt; \\*b\\* \\[c\\](https\\://example.com) <span>@</span>d <span>#</span>1 \\`e\\` \\|\n", "\n`````diff\n", "\n ````\n`````\n",
	} {
		if !strings.Contains(markdown, want) || strings.Count(markdown, "</details>") != 1 {
			t.Errorf("%q is missing from\n%s", want, markdown)
		}
	}
	var report diff.Report
	if err := json.Unmarshal([]byte(formatted(t, "json", one)), &report); err != nil || report.Changes[0].Consequences[0].Message != odd {
		t.Errorf("JSON does not give the text back: %v", err)
	}
}

func TestColourAddsNothingElse(t *testing.T) {
	one := outcome("c", handMade(impact.Wipe, "m", "-x\n+y\n"))
	got := string(changes.Text(diff.NewReport(one), report.Terminal{Colour: true}))
	if !strings.Contains(got, "\x1b[1;31mwipe\x1b[0m") || !strings.Contains(got, "\x1b[32m+y\x1b[0m\n") ||
		regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(got, "") != formatted(t, "text", one) {
		t.Errorf("got %q", got)
	}
}

func TestClustersWithOtherNodesShareAnImageBump(t *testing.T) {
	var outcomes []diff.Outcome
	for name, release := range map[string]string{"a": "4.23", "b": "4.23", "c": "5.0"} {
		own := volume(t, "worker-1", "worker-"+name)
		outcomes = append(outcomes, outcome(name, change(t, own, own+config(`release: "`+release+`"`))))
	}
	report := diff.NewReport(outcomes...)
	if len(report.Changes) != 2 || len(report.Changes[0].Clusters)*len(report.Changes[1].Clusters) != 2 {
		t.Errorf("got\n%s", formatted(t, "text", outcomes...))
	}
}

func TestANewSiteGetsAShortComment(t *testing.T) {
	for _, settings := range []string{"", "policy: {name: storage, namespace: hub}", "gate: {image: 'example.com/lvrender:v1'}"} {
		added, err := between(t, nil, rendered(t, volume(t)+class("reclaimPolicy: Retain")+config(settings)))
		if err != nil {
			t.Fatal(err)
		}
		got := formatted(t, "markdown", outcome("", added))
		for _, want := range []string{"<summary>create <code>LocalVolume/db</code>", "+reclaimPolicy: Retain", "Role/local-storage-diskmaker (created)"} {
			if len(got) >= 6000 || !strings.Contains(got, want) {
				t.Fatalf("with %q, want %q in under 6,000 bytes; got %d:\n%s", settings, want, len(got), got)
			}
		}
	}
}

func TestTheTableOfDisksIsShortAndKeepsTheGravest(t *testing.T) {
	var outcomes []diff.Outcome
	for n := range 200 {
		c := handMade(impact.Claim, "m", "+x\n")
		c.Shifts = slices.Repeat([]impact.Shift{{Node: "n", Disk: "sdb", Before: survey.Skip, After: survey.Take, Certain: true, Class: "db"}}, 5)
		c.Capacity = []impact.Capacity{{Class: "db", Before: 1 << 30, After: 2 << 30, Certain: true}}
		switch n {
		case 150:
			c.Shifts[4].Disk, c.Shifts[4].SizeBytes = "odd", 1<<30
		case 199:
			c.Shifts[4] = impact.Shift{Node: "n", Disk: "sdz", Before: survey.Keep, After: survey.Strand, Class: "db", PV: "pv-1", Claim: "shop/orders"}
		}
		outcomes = append(outcomes, outcome(siteName(n), c))
	}
	for _, format := range []string{"text", "markdown"} {
		got := strings.Join(strings.Fields(strings.NewReplacer("|", " ", "---", " ").Replace(formatted(t, format, outcomes...))), " ")
		for _, want := range []string{"(?i)claim site-199 n sdz keep strand\\? db pv-1 shop/orders", "site-150 n odd, 1Gi", "And 980 more: 980 take\\.", "200 db 200Gi 400Gi \\+200Gi"} {
			if !regexp.MustCompile(want).MatchString(got) {
				t.Errorf("%q is missing from\n%s", want, got)
			}
		}
	}
	if rows := strings.Count(string(changes.Text(diff.NewReport(outcomes...).Full(), report.Terminal{})), " take "); rows != 999 {
		t.Errorf("a full report has %d disks that are taken", rows)
	}
}

func TestAdviceIsGivenOnceAndEveryCommandStays(t *testing.T) {
	two := func(oldNew ...string) string {
		return volume(t, oldNew...) + strings.NewReplacer("name: db", "name: logs", "fast", "slow", "id/", "id/log-").Replace(volume(t, oldNew...))
	}
	c := change(t, two("by-id/b", "by-id/b, /dev/disk/by-id/c"), two())
	for _, format := range []string{"text", "markdown"} {
		if got := formatted(t, format, outcome("", c)); strings.Count(got, "If this is a mistake") != 1 || strings.Count(got, "kubectl localvolume retire") != 2 ||
			!strings.Contains(got, "Follow the steps given above (LocalVolume/db, fast)") {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestWhatIsProtectedFromPruningIsNotCalledDeleted(t *testing.T) {
	gone, err := between(t, rendered(t, volume(t)), nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := formatted(t, "markdown", outcome("", gone)); !strings.Contains(got, "localvolumes.local.storage.openshift.io (no longer rendered)") {
		t.Errorf("got\n%s", got)
	}
}
