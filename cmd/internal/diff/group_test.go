package diff_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/schemas/finding"
)

// site returns a site's volume, with more entries after its first. SITE stands for its number, and =N for one that sorts differently from site to site.
func site(n int, entries ...string) string {
	return strings.NewReplacer("SITE", fmt.Sprintf("%03d", n), "=N", fmt.Sprintf("%x", uint32(n+1)*2654435761)).Replace(`---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: data, labels: {site: site-SITE}}
spec:
  nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [sno-SITE.example.com]}]}]}
  storageClassDevices:
  - ` + strings.Join(entries, "\n  - ") + "\n")
}

const (
	oneDisk   = "{storageClassName: data, devicePaths: [/dev/disk/by-id/wwn-0x8000SITE]}"
	otherDisk = "{storageClassName: data, devicePaths: [/dev/disk/by-id/wwn-0x=N]}"
	logs      = "{storageClassName: logs, devicePaths: [/dev/disk/by-id/wwn-0x=N]}"
)

func siteName(n int) string { return fmt.Sprintf("site-%03d", n) }

// sites returns the outcomes of a fleet in which each site goes from one disk to what after gives.
func sites(t *testing.T, count int, settings string, after func(n int) []string) (outcomes []diff.Outcome) {
	own := config("crds: false, " + settings)
	for n := range count {
		outcomes = append(outcomes, outcome(siteName(n), change(t, site(n, oneDisk)+own, site(n, after(n)...)+own)))
	}
	return outcomes
}

func headings(report string) string {
	var found []string
	for _, match := range regexp.MustCompile(`(?m)^(?:### )?(\d+) clusters?: (site-\d+)`).FindAllStringSubmatch(report, -1) {
		found = append(found, match[1]+" from "+match[2])
	}
	return strings.Join(found, ", ")
}

func TestLikeChangesAreOneGroup(t *testing.T) {
	for name, c := range map[string]struct {
		settings string
		after    []string
	}{
		"a new class":     {"", []string{oneDisk, logs}},
		"a replaced disk": {"", []string{otherDisk}},
		"force wipe":      {"", []string{strings.Replace(oneDisk, "{", "{forceWipeDevicesAndDestroyAllData: true, ", 1)}},
		"with a gate":     {"gate: {image: 'example.com/lvrender:v1'}", []string{oneDisk, logs}},
		"under a Policy":  {"policy: {name: storage, namespace: hub}", []string{otherDisk}},
	} {
		t.Run(name, func(t *testing.T) {
			outcomes := sites(t, 6, c.settings, func(int) []string { return c.after })
			for _, format := range []string{"text", "markdown"} {
				if got := formatted(t, format, outcomes...); headings(got) != "6 from site-000" || !strings.Contains(got, "--full shows each") {
					t.Errorf("got\n%s", got)
				}
			}
			var report diff.Report
			if err := json.Unmarshal([]byte(formatted(t, "json", outcomes...)), &report); err != nil || len(report.Changes) != 6 {
				t.Errorf("JSON has %d changes (%v)", len(report.Changes), err)
			}
		})
	}
}

func TestTheGravestAndTheRarestComeFirst(t *testing.T) {
	outcomes := sites(t, 12, "", func(n int) []string {
		switch n {
		case 7, 8:
			return []string{oneDisk, strings.Replace(logs, "logs", "audit", 1)}
		case 9:
			return []string{oneDisk, strings.Replace(logs, "=N", "=N-part9", 1)}
		case 10:
			return []string{oneDisk, "{storageClassName: logs, devicePaths: [/dev/sdq]}"}
		case 11:
			return []string{otherDisk}
		}
		return []string{oneDisk, logs}
	})
	for _, format := range []string{"text", "markdown"} {
		got := formatted(t, format, outcomes...)
		if want := "1 from site-011, 1 from site-010, 1 from site-009, 2 from site-007, 7 from site-000"; headings(got) != want || !strings.Contains(got, "kernel-name") {
			t.Errorf("want %s; got\n%s", want, got)
		}
	}
}

// copies returns one site's change for many, with the site's number replaced. Rendering each would take too long.
func copies(t *testing.T, count int, one *diff.Change) (outcomes []diff.Outcome) {
	text, err := json.Marshal(one)
	for n := 0; err == nil && n < count; n++ {
		own := &diff.Change{}
		err = json.Unmarshal([]byte(strings.NewReplacer("sno-999.example.com", siteName(n), "999", fmt.Sprintf("%03d", n)).Replace(string(text))), own)
		outcomes = append(outcomes, outcome(siteName(n), own))
	}
	if err != nil {
		t.Fatal(err)
	}
	return outcomes
}

func TestFourHundredLikeChangesFitAPage(t *testing.T) {
	one := site(999, oneDisk)
	for name, c := range map[string]*diff.Change{
		"a new class":     change(t, one, site(999, oneDisk, strings.Replace(logs, "=N", "SITE", 1))),
		"a replaced disk": change(t, one, site(999, strings.Replace(otherDisk, "=N", "SITE", 1))),
	} {
		outcomes := copies(t, 400, c)
		got := formatted(t, "text", outcomes...)
		if lines := strings.Count(got, "\n"); lines >= 200 || !strings.Contains(got, "site-399") || !strings.Contains(got, "+++ b/localvolume_") {
			t.Errorf("%s: %d lines:\n%.9000s", name, lines, got)
		}
		if got := formatted(t, "markdown", outcomes...); headings(got) != "400 from site-000" || !strings.Contains(got, "site-399") || strings.Contains(got, "Left out") {
			t.Errorf("%s: got\n%.9000s", name, got)
		}
	}
}

func TestMarkdownNeverCutsAClusterThatHasAnAlarm(t *testing.T) {
	padding := strings.Repeat(" and so on", 20)
	for _, alarms := range []int{3, 240, 1200} {
		var outcomes []diff.Outcome
		for n := range 600 + alarms {
			c := handMade(impact.Recreate, fmt.Sprintf("change #%d%s", n, padding), "+x\n")
			switch kind := n % 3; {
			case n < 600:
			case kind == 2:
				c = handMade(impact.Update, "mild", "+x\n")
				c.NewWarnings = finding.List{finding.New("kernel-name", finding.Place{}, fmt.Sprintf("alarm %d.%s", n, padding), "mend it")}
			default:
				c = handMade([]impact.Impact{impact.Wipe, impact.Strand}[kind], fmt.Sprintf("alarm %d.%s", n, padding), "+x\n")
				c.Consequences[0].Advice = "the advice" + padding + padding
			}
			outcomes = append(outcomes, outcome(siteName(n), c))
		}
		got := formatted(t, "markdown", outcomes...)
		if len(got) > 65536 || !strings.Contains(got, "Left out to fit") || alarms == 3 && !strings.Contains(got, "the advice") {
			t.Errorf("%d alarms give %d bytes:\n%.2000s", alarms, len(got), got)
		}
		for n := 600; n < 600+alarms; n++ {
			// Beyond a few hundred there is room only for their names.
			if !strings.Contains(got, siteName(n)) || alarms < 200 && !strings.Contains(got, fmt.Sprintf("alarm %d.", n)) {
				t.Fatalf("of %d alarms, that of %s is missing", alarms, siteName(n))
			}
		}
		if alarms > 200 && strings.Contains(got, "- **recreate**") {
			t.Errorf("of %d alarms some gave way to a milder change", alarms)
		}
	}
}

func TestMarkdownFitsWithMoreAlarmedClustersThanItCanName(t *testing.T) {
	var outcomes []diff.Outcome
	for n := range 1000 {
		outcomes = append(outcomes, outcome(siteName(n)+strings.Repeat("_", 80), handMade([]impact.Impact{impact.Wipe, impact.Strand}[n%2], "m", "+x\n")))
	}
	if got := formatted(t, "markdown", outcomes...); len(got) > 65536 || !strings.Contains(got, "A **strand** in 500 clusters") {
		t.Errorf("got %d bytes:\n%.1000s", len(got), got)
	}
}

func TestAGroupGivesTheOldestDate(t *testing.T) {
	outcomes := sites(t, 3, "", func(int) []string { return []string{oneDisk, logs} })
	for n, day := range []string{"03-01", "01-02", "02-01"} {
		outcomes[n].Value.Notes = []impact.Note{{Text: fmt.Sprintf("The hardware of sno-%03d.example.com is from 2026-%s.", n, day), Day: "2026-" + day}}
	}
	outcomes[2].Value.Notes = append(outcomes[2].Value.Notes, impact.Note{Text: "Something else."})
	for _, format := range []string{"text", "markdown"} {
		got := formatted(t, format, outcomes...)
		if headings(got) != "3 from site-000" || !strings.Contains(got, "2026-01-02") || strings.Contains(got, "2026-03-01") ||
			!strings.Contains(got, "Likewise in 2 more") || !strings.Contains(got, "site-002: Something else.") {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestAmongUnlikeChangesAdviceIsGivenOnce(t *testing.T) {
	var outcomes []diff.Outcome
	for n := range 400 {
		path := fmt.Sprintf("/dev/disk/by-id/wwn-0x5000c5%010x", n)
		class := n
		// The two sites with a partition form the only group that has more than one.
		if n == 250 || n == 251 {
			path, class = path+"-part4", 250
		}
		c := handMade(impact.Claim, fmt.Sprintf("LocalVolume/data claims %s for class c%dx.", path, class), "+x\n")
		c.Files[0].Object = "LocalVolume/data"
		c.Consequences[0].Devices, c.Consequences[0].Advice = []string{path}, strings.Repeat("Check it. ", 20)+"The end."
		outcomes = append(outcomes, outcome(siteName(n), c))
	}
	got := formatted(t, "markdown", outcomes...)
	if !strings.HasPrefix(headings(got), "1 from site-000") || strings.Count(got, "- **claim**") != 399 ||
		strings.Count(got, "The end.") != 1 {
		t.Errorf("got\n%.3000s", got)
	}
}

func TestAFleetsTextOnlyNamesWhatIsGenerated(t *testing.T) {
	added, err := between(t, nil, rendered(t, site(1, oneDisk)+config("policy: {name: storage, namespace: hub}")))
	if err != nil {
		t.Fatal(err)
	}
	got := formatted(t, "text", outcome(siteName(1), added))
	if strings.Count(got, "\n") >= 100 || !strings.Contains(got, "+kind: LocalVolume\n") || !strings.Contains(got, "--full also shows the diff of ") {
		t.Errorf("got\n%s", got)
	}
}
