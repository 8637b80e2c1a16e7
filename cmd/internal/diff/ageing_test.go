package diff_test

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/survey"
)

// A cluster is synced and ages, and a commit then edits its input and refreshes its hardware. Every wipe or strand that only
// the new plan has fails the gate, and so does each that the model knows of. No disk that a PV holds is ever called blank.
func TestAnAgeingCluster(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	dir, seen := t.TempDir(), map[string]int{}
	old, next := filepath.Join(dir, "old"), filepath.Join(dir, "new")
	rapid.Check(t, func(t *rapid.T) {
		c := drawCluster(t)
		times := func(label string, most int, do func()) {
			for range rapid.IntRange(0, most).Draw(t, label) {
				do()
			}
		}
		was := wishes{paths: []string{c.machines[0].disks[0].path()}, hosts: []string{"w0", "w1"}, minGiB: 2000, byLabel: true, wipe: rapid.Bool().Draw(t, "wipe")}
		times("first edits", 3, func() { was = c.edit(t, was) })
		c.sync(was)
		times("years before", 3, func() { c.age(t) })
		c.save(t, old, was)
		before, served := c.harms(t, old, seen), c.asked(was)

		is := was
		times("years between", 3, func() { c.age(t) })
		times("edits", 2, func() { is = c.edit(t, is) })
		c.save(t, next, is)
		after := c.harms(t, next, seen)
		for pv, asked := range c.asked(is) {
			if !asked && served[pv] {
				after[harm{impact.Strand, "by the model, " + pv}] = true
			}
		}

		outcomes, err := diff.Run(context.Background(), load.Request{Paths: []string{old, next}}, "")
		if err != nil {
			t.Fatal(err)
		}
		report := diff.NewReport(outcomes...)
		for h := range after {
			if before[h] {
				continue
			}
			if seen["new "+string(h.Impact)]++; !report.Fails(h.Impact) || !slices.Contains(report.Impacts, h.Impact) {
				t.Fatalf("the gate misses %v, from %+v to %+v: %+v", h, was, is, outcomes[0].Value.Consequences)
			}
		}
		if !report.Fails(impact.Wipe, impact.Strand) {
			seen["pass"]++
		}
		for _, s := range outcomes[0].Value.Shifts {
			seen[fmt.Sprint(s.Before, " to ", s.After)]++
		}
	})
	for _, wanted := range []string{"new wipe", "new strand", "pass", "keep to lost", "keep to broken", "keep to strand", "blank"} {
		if seen[wanted] == 0 && !t.Failed() {
			t.Errorf("the cases were too tame, with no %q: %v", wanted, seen)
		}
	}
}

// harm is a wipe of a disk, or a strand of a PV.
type harm struct {
	impact.Impact
	of string
}

// harms returns those in the plan of the revision that was just saved, and checks which disks that plan calls blank.
func (c *cluster) harms(t *rapid.T, dir string, seen map[string]int) map[harm]bool {
	side, err := load.Cluster{Paths: []string{dir}}.Read()
	if err != nil {
		t.Fatal(err)
	}
	harms := map[harm]bool{}
	for i, report := range side.Survey.Reports {
		m := c.machines[i]
		for _, f := range report.Fates {
			row := survey.Describe(report, f)
			at := slices.IndexFunc(m.disks, func(d *metal) bool { return "/dev/"+d.name == row.Device })
			if row.Holds == "blank" {
				if seen["blank"]++; m.holds(m.disks[at]) {
					t.Fatalf("%+v on %s is called blank, but one of %+v holds it", *m.disks[at], m.name, m.pvs)
				}
			}
			switch row.Outcome {
			case survey.Wipe:
				harms[harm{impact.Wipe, fmt.Sprint("disk ", m.disks[at].serial)}] = true
			case survey.Strand:
				harms[harm{impact.Strand, row.PV}] = true
			}
		}
	}
	return harms
}

// asked tells, for each of the diskmaker's PVs that still leads to its disk by a link, whether its owner asks for it.
func (c *cluster) asked(w wishes) map[string]bool {
	asked := map[string]bool{}
	for _, m := range c.machines {
		for _, pv := range m.pvs {
			for _, d := range m.disks {
				if pv.owner != "" && d.serial == pv.was.serial && len(d.links) > 0 && d.path() == pv.was.path() {
					asked[pv.name] = w.asks(pv.owner, m, d)
				}
			}
		}
	}
	return asked
}
