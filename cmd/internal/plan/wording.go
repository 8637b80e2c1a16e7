package plan

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
)

// This file has the words that text and Markdown share.

var headings = []string{"Device", "Size", "Model", "Holds", "Outcome", "Detail"}

// cells returns a disk's row, under the headings.
func cells(d survey.Row) []string {
	size := "?"
	if d.SizeBytes > 0 || d.Empty {
		size = device.HumanSize(d.SizeBytes)
	}
	return []string{d.Name(), size, cmp.Or(d.Model, "-"), d.Holds, verdict(d), detail(d)}
}

func verdict(d survey.Row) string {
	if d.Certain {
		return string(d.Outcome)
	}
	return string(d.Outcome) + "?"
}

func detail(d survey.Row) string {
	reason := d.Own
	if d.Outcome == survey.Skip {
		return reason
	}
	pv := "class " + d.Class + ": " + cmp.Or(d.PV, "a new PV")
	if d.Capacity != "" {
		pv += ", " + d.Capacity
	}
	if d.Claim != "" {
		pv += ", bound to " + d.Claim
	} else if d.Phase != "" {
		pv += ", " + d.Phase
	}
	return strings.TrimSuffix(pv+"; "+reason, "; ")
}

// folded returns a node's rows without the partitions that nothing takes, which their disk's row counts instead.
func folded(disks []survey.Row) (rows []survey.Row) {
	parts, holds, shown := map[string]int{}, map[string][]string{}, map[string]bool{}
	for _, d := range disks {
		shown[d.Device] = true
	}
	for _, d := range disks {
		if d.Within == "" || !shown[d.Within] {
			rows = append(rows, d)
		} else if parts[d.Within]++; d.Data() != "" && !slices.Contains(holds[d.Within], d.Data()) {
			holds[d.Within] = append(holds[d.Within], d.Data())
		}
	}
	for i, d := range rows {
		if parts[d.Device] > 0 && d.Holds == "partitions" {
			rows[i].Holds = strings.TrimSuffix(report.Count(parts[d.Device], "partition")+": "+strings.Join(holds[d.Device], ", "), ": ")
		}
	}
	return rows
}

// byNode yields the disks of each node.
func (p *Plan) byNode() iter.Seq[[]survey.Row] {
	return func(yield func([]survey.Row) bool) {
		for start, end := 0, 0; start < len(p.Disks); start = end {
			for end < len(p.Disks) && p.Disks[end].Node == p.Disks[start].Node {
				end++
			}
			if !yield(p.Disks[start:end]) {
				return
			}
		}
	}
}

// prefix names the cluster at the start of a line, within a fleet.
func (p *Plan) prefix() string {
	if p.Cluster == "" {
		return ""
	}
	return p.Cluster + ": "
}

// section is a list that follows the tables.
type section struct {
	title string
	items []string
	// alarming is set for a list of what is wrong or unknown.
	alarming bool
}

func (p *Plan) sections() []section {
	var absent, unplaced, classes, nodes []string
	for _, path := range p.Missing {
		absent = append(absent, path.String())
	}
	for _, path := range p.Unplaced {
		unplaced = append(unplaced, path.String()+": "+strings.Replace(path.Reason, path.Path, "it", 1))
	}
	for _, class := range p.Classes {
		// Outside a fleet the report's own total says it.
		if p.Cluster != "" {
			classes = append(classes, class.String())
		}
	}
	for _, node := range p.UnknownNodes {
		nodes = append(nodes, node.Node)
	}
	if nodes != nil {
		nodes = []string{strings.Join(nodes, ", ")}
	}
	return []section{
		{"Listed paths that no selected node has", absent, true},
		{"Listed paths that the hardware does not place", unplaced, true},
		{"Unknown nodes, which are selected but whose disks the hardware does not tell", nodes, true},
		{"Capacity", classes, false},
	}
}

// String names the path with its volume and class.
func (p Path) String() string { return fmt.Sprintf("%s (%s, class %s)", p.Path, p.Object, p.Class) }

// String gives the class's capacity in words.
func (c Class) String() string {
	text := c.Class + ": no PV"
	if c.PVs > 0 {
		text = fmt.Sprintf("%s: %s, %d new", c.Class, report.Count(c.PVs, "PV"), c.New)
	}
	if c.Bytes > 0 {
		text = strings.Replace(text, ": ", ": "+device.HumanSize(c.Bytes)+" in ", 1)
	}
	if c.Uncertain > 0 {
		text += fmt.Sprintf(", %d not certain", c.Uncertain)
	}
	if c.Incomplete {
		text += ", and perhaps more that the hardware does not tell"
	}
	return text
}

// tally counts disks by outcome.
type tally struct {
	of              map[survey.Outcome]int
	disks, doubtful int
}

func (t *tally) add(d survey.Row) {
	if t.of == nil {
		t.of = map[survey.Outcome]int{}
	}
	t.of[d.Outcome]++
	if t.disks++; !d.Certain {
		t.doubtful++
	}
}

func (t *tally) String() string {
	var counts []string
	for _, outcome := range survey.Outcomes() {
		if t.of[outcome] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", t.of[outcome], outcome))
		}
	}
	return strings.Join(counts, ", ")
}

// summary counts all that the report has.
func (r Report) summary() string {
	var t tally
	var hosts, absent, unplaced, untold int
	for _, p := range r.Plans {
		absent, unplaced, untold = absent+len(p.Missing), unplaced+len(p.Unplaced), untold+len(p.UnknownNodes)
		for disks := range p.byNode() {
			hosts++
			for _, d := range disks {
				t.add(d)
			}
		}
	}
	summary := fmt.Sprintf("%s on %s", report.Count(t.disks, "device"), report.Count(hosts, "node"))
	if len(r.Plans) > 0 && r.Plans[0].Cluster != "" {
		summary += " of " + report.Count(len(r.Plans), "cluster")
	}
	if summary += ": " + t.String() + "."; t.disks == 0 {
		summary = "The hardware tells of no device."
	}
	if t.doubtful > 0 {
		summary += fmt.Sprintf(` Not certain, and marked "?": %d.`, t.doubtful)
	}
	for _, open := range []struct {
		count int
		what  string
	}{{absent, "Missing paths"}, {unplaced, "Unplaced paths"}, {untold, "Unknown nodes"}} {
		if open.count > 0 {
			summary += fmt.Sprintf(" %s: %d.", open.what, open.count)
		}
	}
	if len(r.Failed) > 0 {
		summary += fmt.Sprintf(" %s failed, with no plan: %s.", report.Count(len(r.Failed), "cluster"), finding.Few(r.Failed, 10))
	}
	return summary
}
