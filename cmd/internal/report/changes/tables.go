package changes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/device"
)

// mostRows is how many disks a table lists, unless the report is full.
const mostRows = 20

// table is one of those with which a report leads. rest says what it leaves out, or is "".
type table struct {
	headings []string
	rows     report.Table
	rest     string
}

// tablesOf returns that of the disks and that of the classes, where they have rows. Their first column is about clusters, and only a fleet has it.
func tablesOf(r *diff.Report, groups []group) (tables []table) {
	for _, t := range []table{diskTable(groups, r.IsFull), capacityTable(groups)} {
		if len(t.rows) == 0 {
			continue
		}
		if groups[0].Name() == "" {
			t.headings = t.headings[1:]
			for i, row := range t.rows {
				t.rows[i] = row[1:]
			}
		}
		tables = append(tables, t)
	}
	return tables
}

// diskTable has the gravest rows first, and among equals those of the odd clusters, as the groups do.
func diskTable(groups []group, full bool) table {
	type row struct {
		impact.Shift
		cluster string
	}
	var rows []row
	for _, g := range groups {
		for _, member := range g.members {
			for _, s := range member.Shifts {
				rows = append(rows, row{s, member.Name()})
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return a.Gravity() - b.Gravity() })
	t := table{headings: []string{"cluster", "node", "disk", "before", "after", "class", "PV", "claim"}}
	var outcomes []string
	left := map[string]int{}
	for i, s := range rows {
		after := cmp.Or(string(s.After), "gone")
		if !s.Certain {
			after += "?"
		}
		if i < mostRows || full {
			t.rows.Add(s.cluster, s.Node, diskCell(s.Shift), cmp.Or(s.Before, "-"), after, cmp.Or(s.Class, "-"), cmp.Or(s.PV, "-"), cmp.Or(s.Claim, "-"))
		} else if left[after]++; left[after] == 1 {
			outcomes = append(outcomes, after)
		}
	}
	for i, outcome := range outcomes {
		outcomes[i] = fmt.Sprint(left[outcome], " ", outcome)
	}
	if len(outcomes) > 0 {
		t.rest = fmt.Sprintf("And %d more: %s. diff --full lists them all.", len(rows)-mostRows, strings.Join(outcomes, ", "))
	}
	return t
}

func diskCell(s impact.Shift) string {
	cell := s.Disk
	if s.SizeBytes > 0 {
		cell += ", " + device.HumanSize(s.SizeBytes)
	}
	if s.Data != "" {
		cell += ", holds " + s.Data
	}
	return cell
}

// capacityTable sums each class over the clusters in which it changes.
func capacityTable(groups []group) table {
	sums, clusters, doubts := map[string]impact.Capacity{}, map[string]int{}, map[string]string{}
	for _, g := range groups {
		for _, member := range g.members {
			for _, c := range member.Capacity {
				sums[c.Class] = impact.Capacity{Before: sums[c.Class].Before + c.Before, After: sums[c.Class].After + c.After}
				if clusters[c.Class]++; !c.Certain {
					doubts[c.Class] = "?"
				}
			}
		}
	}
	t := table{headings: []string{"clusters", "class", "capacity before", "after", "change"}}
	for _, class := range slices.Sorted(maps.Keys(sums)) {
		sum := sums[class]
		change := "+" + device.HumanSize(sum.After-sum.Before)
		if sum.After < sum.Before {
			change = "-" + device.HumanSize(sum.Before-sum.After)
		}
		t.rows.Add(clusters[class], class, device.HumanSize(sum.Before), device.HumanSize(sum.After), change+doubts[class])
	}
	return t
}
