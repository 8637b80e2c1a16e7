package finding_test

import (
	"testing"

	"github.com/lvrender/lvrender/schemas/finding"
)

func TestSinceGoesByWhatAFindingIsAbout(t *testing.T) {
	at := func(field, message string, devices ...string) finding.Finding {
		f := finding.New("kernel-name", finding.Place{Object: "LocalVolume/db", Field: field}, message, "")
		for _, device := range devices {
			f.About = append(f.About, finding.Subject{Device: device})
		}
		return f
	}
	old := at("paths[0]", "sdb and 1 more", "sdb", "sdc")
	for name, c := range map[string]struct {
		now  finding.List
		news int
	}{
		"moved and reworded":               {finding.List{at("paths[3]", "other words", "sdc", "sdb")}, 0},
		"about less":                       {finding.List{at("paths[0]", "sdc", "sdc")}, 0},
		"about another, in the same words": {finding.List{at("paths[0]", "sdb and 1 more", "sdb", "sdd")}, 1},
		"twice":                            {finding.List{old, old}, 1},
		"graver":                           {finding.List{old.As(finding.Hazard)}, 1},
	} {
		if got := c.now.Since(finding.List{old}); len(got) != c.news {
			t.Errorf("%s: %d are new, want %d", name, len(got), c.news)
		}
	}
}
