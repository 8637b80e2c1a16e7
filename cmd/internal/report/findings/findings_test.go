package findings_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/report/findings"
	"github.com/lvrender/lvrender/schemas/finding"
)

// outcomes gives each cluster the findings "FILE: MESSAGE", in which N is its number.
func outcomes(clusters int, findings ...string) (all []load.Outcome[finding.List]) {
	for n := range clusters {
		outcome := load.Outcome[finding.List]{Cluster: load.Cluster{Name: fmt.Sprint("site-", n)}}
		for i, text := range findings {
			file, message, _ := strings.Cut(strings.ReplaceAll(text, "N", fmt.Sprint(n)), ": ")
			var about finding.Subject
			if _, path, found := strings.Cut(message, "/dev/"); found {
				about.Device = "/dev/" + path
			}
			if _, position, found := strings.Cut(message, "("); found {
				about.At = strings.TrimSuffix(position, ")")
			}
			outcome.Value = append(outcome.Value, finding.New("kernel-name", finding.Place{File: file, Line: i + 1}, message, "mend it", about))
		}
		all = append(all, outcome)
	}
	return all
}

func itself(found finding.List) finding.List { return found }

func TestFindingsOfAFleet(t *testing.T) {
	for name, c := range map[string]struct {
		outcomes []load.Outcome[finding.List]
		// text is the lines of the text format, and annotations how many GitHub gets.
		text        []string
		annotations int
	}{
		"one cluster":   {outcomes(1, "v.yaml: bad"), []string{"v.yaml:1: warning: bad; mend it (cluster site-0) [kernel-name]"}, 1},
		"a common base": {outcomes(2, "base.yaml: bad"), []string{"base.yaml:1: warning: bad; mend it (2 clusters: site-0, site-1) [kernel-name]"}, 1},
		"a large fleet": {outcomes(300, "base.yaml: bad"), []string{"site-18 and 281 more) [kernel-name]"}, 1},
		"two files":     {outcomes(2, "N.yaml: bad"), []string{"(cluster site-0)", "(cluster site-1)"}, 2},
		"many files":    {outcomes(3, "N.yaml: like A/b (N/other.yaml:1N)"), []string{"(3 clusters: site-0, site-1, site-2; also at 1.yaml:1, 2.yaml:1) ["}, 3},
		"their disks":   {outcomes(5, "N.yaml: erases /dev/disk/by-id/wwn-N"), []string{"; each with its own names and disks) ["}, 5},
		"two in each":   {outcomes(3, "base.yaml: erases /dev/disk/by-id/a", "base.yaml: erases /dev/disk/by-id/b"), []string{"by-id/a; mend it (3 clusters", "by-id/b; mend it (3 clusters"}, 2},
		"other things":  {outcomes(3, "base.yaml: /dev/sdaN"), []string{"sda0", "sda1", "sda2"}, 3},
	} {
		t.Run(name, func(t *testing.T) {
			found, _ := load.FindingsByCluster(c.outcomes, itself)
			printed := func(format string) string {
				chosen, err := findings.Formats.Named(format)
				if err != nil {
					t.Fatal(err)
				}
				return string(chosen.Write(findings.Report{Findings: found}, report.Terminal{}))
			}
			lines := strings.Split(strings.TrimSpace(printed("text")), "\n")
			for i, want := range c.text {
				if len(lines) != len(c.text) || !strings.Contains(lines[i], want) {
					t.Fatalf("want %q; got\n%s", c.text, printed("text"))
				}
			}
			if got := printed("github"); strings.Count(got, "\n") != c.annotations || strings.Count(got, "site-0") == 0 {
				t.Errorf("want %d annotations; got\n%s", c.annotations, got)
			}
			for _, outcome := range c.outcomes {
				if got := strings.Count(printed("json"), `"cluster": "`+outcome.Name+`"`); got != len(outcome.Value) {
					t.Fatalf("JSON has %d findings of %s", got, outcome.Name)
				}
			}
		})
	}
}
