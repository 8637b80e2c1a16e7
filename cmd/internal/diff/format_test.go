package diff_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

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
		"one long diff": {[]diff.Outcome{outcome("", handMade(impact.Wipe, "the one wipe", strings.Repeat("+x\n", 30000)))}, []string{"- **wipe**: the one wipe", "0 consequences and 1 diff."}},
		"long escapes":  {[]diff.Outcome{outcome("", handMade(impact.Wipe, strings.Repeat("@", 9000), "+x\n"))}, []string{"| **wipe** | 1 |", "1 consequence and 1 diff."}},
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
	for size := 64800; size < 65600; size += 7 {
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
	write, err := diff.Format("text", true)
	if err != nil {
		t.Fatal(err)
	}
	got := string(write(diff.NewReport(one)))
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
