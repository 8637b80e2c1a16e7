package plans

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/plan"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
)

// This file has the words that text and Markdown share.

var headings = []string{"Device", "Size", "Model", "Holds", "Outcome", "Detail"}

// cells returns a disk's row, under the headings. Whatever shows the detail escapes it.
func cells(d survey.Row) []string {
	size := "?"
	if d.SizeBytes > 0 || d.Empty {
		size = device.HumanSize(d.SizeBytes)
	}
	return []string{finding.Printable(d.Name()), size, finding.Printable(cmp.Or(d.Model, "-")), finding.Printable(d.Holds), verdict(d), detail(d)}
}

func verdict(d survey.Row) string {
	if d.Certain {
		return string(d.Outcome)
	}
	return string(d.Outcome) + "?"
}

func detail(d survey.Row) string {
	if d.Outcome == survey.Skip {
		return d.Own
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
	return strings.TrimSuffix(pv+"; "+d.Own, "; ")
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
		if parts[d.Device] > 0 && d.Divided {
			rows[i].Holds = strings.TrimSuffix(report.Count(parts[d.Device], "partition")+": "+strings.Join(holds[d.Device], ", "), ": ")
		}
	}
	return rows
}

func byRank(a, b survey.Row) int { return cmp.Compare(a.Rank, b.Rank) }

// gravestFirst returns the plans' nodes with their partitions folded, the ones that need a look first.
func gravestFirst(plans ...*plan.Plan) (all []node) {
	for _, p := range plans {
		for _, n := range nodesOf(p) {
			all = append(all, node{n.Name, folded(n.Disks)})
		}
	}
	gravest := func(n node) survey.Rank { return min(slices.MinFunc(n.Disks, byRank).Rank, survey.Taken) }
	slices.SortStableFunc(all, func(a, b node) int { return cmp.Compare(gravest(a), gravest(b)) })
	return all
}

// prefix names the cluster at the start of a line, within a fleet.
func prefix(p *plan.Plan) string {
	if p.Cluster == "" {
		return ""
	}
	return p.Cluster + ": "
}

// section is a list that follows the tables.
type section struct {
	Title string
	Items []string
	// alarming is set for a list of what is wrong or unknown.
	alarming bool
}

func sections(p *plan.Plan) []section {
	var absent, unplaced, nodes []string
	for _, path := range p.Missing {
		absent = append(absent, path.String())
	}
	for _, path := range p.Unplaced {
		unplaced = append(unplaced, path.String()+": "+strings.Replace(path.Reason, path.Path, "it", 1))
	}
	// Outside a fleet the report's own total says it.
	var own section
	if p.Cluster != "" {
		own = capacity(p.Classes)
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
		own,
	}
}

func capacity(classes []plan.Class) section {
	s := section{Title: "Capacity"}
	for _, class := range classes {
		s.Items = append(s.Items, class.Class+": "+classWords(class))
	}
	return s
}

func classWords(c plan.Class) string {
	text := "no PV"
	if c.PVs > 0 {
		text = fmt.Sprintf("%s, %d new", report.Count(c.PVs, "PV"), c.New)
	}
	if c.Bytes > 0 {
		text = device.HumanSize(c.Bytes) + " in " + text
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
type tally map[survey.Outcome]int

// count returns a tally that has every outcome, and how many of the disks are not certain.
func count(plans ...*plan.Plan) (t tally, doubtful int) {
	t = tally{}
	for _, outcome := range survey.Outcomes() {
		t[outcome] = 0
	}
	for _, p := range plans {
		for _, d := range p.Disks {
			if t[d.Outcome]++; !d.Certain {
				doubtful++
			}
		}
	}
	return t, doubtful
}

// words returns the total, as "3 devices", and its parts, as "1 take, 2 skip".
func (t tally) words() (total, parts string) {
	var counts []string
	sum := 0
	for _, outcome := range survey.Outcomes() {
		if sum += t[outcome]; t[outcome] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", t[outcome], outcome))
		}
	}
	return report.Count(sum, "device"), strings.Join(counts, ", ")
}

// summary counts all that the report has.
func (r Report) summary() string {
	var nodes, absent, unplaced, untold int
	for _, p := range r.Plans {
		nodes += len(nodesOf(p))
		absent, unplaced, untold = absent+len(p.Missing), unplaced+len(p.Unplaced), untold+len(p.UnknownNodes)
	}
	t, doubtful := count(r.Plans...)
	devices, outcomes := t.words()
	summary := devices + " on " + report.Count(nodes, "node")
	if len(r.Plans) > 0 && r.Plans[0].Cluster != "" {
		summary += " of " + report.Count(len(r.Plans), "cluster")
	}
	if summary += ": " + outcomes + "."; nodes == 0 {
		summary = "The hardware tells of no device."
	}
	add := func(what string, n int) {
		if n > 0 {
			summary += fmt.Sprintf(" %s: %d.", what, n)
		}
	}
	add(`Not certain, and marked "?"`, doubtful)
	add("Missing paths", absent)
	add("Unplaced paths", unplaced)
	add("Unknown nodes", untold)
	if len(r.Failed) > 0 {
		summary += fmt.Sprintf(" %s failed, with no plan: %s.", report.Count(len(r.Failed), "cluster"), finding.Few(r.Failed, 10))
	}
	return summary
}
