package plans

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/plan"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/report/alike"
	"github.com/lvrender/lvrender/schemas/finding"
)

// releases counts the clusters of each release.
func (r Report) releases() map[string]int {
	counts := map[string]int{}
	for _, p := range r.Plans {
		counts[cmp.Or(p.Release, "unknown")]++
	}
	return counts
}

// oddity is one reason to look at some clusters.
type oddity struct {
	What  string
	Plans []*plan.Plan
}

// oddities returns those that the report has, the gravest first. A release is rare if another is at least four times as common.
func (r Report) oddities() (all []oddity) {
	add := func(what string, has func(*plan.Plan) bool) {
		if plans := slices.DeleteFunc(slices.Clone(r.Plans), func(p *plan.Plan) bool { return !has(p) }); len(plans) > 0 {
			all = append(all, oddity{what, plans})
		}
	}
	for a := range plan.Alarms {
		add(a.String(), func(p *plan.Plan) bool { return p.Alarms[a] })
	}
	counts := r.releases()
	for _, release := range slices.Sorted(maps.Keys(counts)) {
		if 4*counts[release] <= slices.Max(slices.Collect(maps.Values(counts))) {
			add("rare release "+release, func(p *plan.Plan) bool { return cmp.Or(p.Release, "unknown") == release })
		}
	}
	return all
}

// mostNamed is how many clusters a line of a summary names.
const mostNamed = 20

// odd names the clusters of each oddity, or outside a fleet only the oddities.
func (r Report) odd() section {
	s := section{Title: "To look at", alarming: true}
	if len(r.Failed) > 0 {
		s.Items = []string{"no plan: " + finding.Few(r.Failed, mostNamed)}
	}
	for _, o := range r.oddities() {
		var names []string
		for _, p := range o.Plans {
			names = append(names, p.Cluster)
		}
		if r.Fleet {
			o.What += ": " + finding.Few(names, mostNamed)
		}
		s.Items = append(s.Items, o.What)
	}
	return s
}

// classes sums each class over all clusters.
func (r Report) classes() []plan.Class {
	sums := map[string]plan.Class{}
	for _, p := range r.Plans {
		for _, c := range p.Classes {
			sum := sums[c.Class]
			sums[c.Class] = plan.Class{
				Class: c.Class, PVs: sum.PVs + c.PVs, Bytes: sum.Bytes + c.Bytes, New: sum.New + c.New, Uncertain: sum.Uncertain + c.Uncertain, Incomplete: sum.Incomplete || c.Incomplete,
			}
		}
	}
	return slices.SortedFunc(maps.Values(sums), func(a, b plan.Class) int { return cmp.Compare(a.Class, b.Class) })
}

// notes says once what many clusters share.
func (r Report) notes() section {
	var said []alike.Note
	for _, p := range r.Plans {
		var nodes []string
		for _, n := range nodesOf(p) {
			nodes = append(nodes, n.Disks[0].Node)
		}
		for _, note := range p.Notes {
			said = append(said, alike.Note{Cluster: p.Cluster, Text: note, Names: nodes})
		}
	}
	s := section{Title: "Notes", Items: alike.Once(said)}
	if date := r.date(); date != "" {
		s.Items = append([]string{report.Dated(date)}, s.Items...)
	}
	return s
}

// date returns the earliest of the plans' dates, or "".
func (r Report) date() (earliest string) {
	for _, p := range r.Plans {
		earliest = min(cmp.Or(earliest, p.Date), cmp.Or(p.Date, earliest))
	}
	return earliest
}

// closing returns the lists that end a report, and that are the whole of a summary.
func (r Report) closing() []section {
	sum := capacity(r.classes())
	if !r.Summary && !r.Fleet {
		return []section{sum, r.notes()}
	}
	releases, counts := section{Title: "Releases"}, r.releases()
	for _, release := range slices.Sorted(maps.Keys(counts)) {
		releases.Items = append(releases.Items, fmt.Sprintf("%s: %s", release, report.Count(counts[release], "cluster")))
	}
	if r.Summary {
		return []section{sum, releases, r.odd()}
	}
	return []section{r.notes(), sum, releases, r.odd()}
}
