package status

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Text returns the report for people.
func (r *Report) Text() string {
	var rows report.Table
	for _, v := range r.Volumes {
		if v.Reason != "" {
			rows.Add(v.Owner, "-", "-", "-", "-", "-", "-", "-", "-", v.Reason)
		}
		for _, row := range v.Rows {
			diskmaker := "not ready"
			if row.DiskmakerReady {
				diskmaker = "ready"
			}
			capacity := strings.TrimSuffix(device.HumanSize(row.Capacity.Value()), "B")
			rows.Add(v.Owner, row.Class, row.Node, diskmaker, row.PVs.Available, row.PVs.Bound, row.PVs.Released, row.PVs.Other, capacity, row.Reason)
		}
	}
	var parts paragraphs
	if len(rows) > 0 {
		parts = append(parts, rows.Text("", "VOLUME", "CLASS", "NODE", "DISKMAKER", "AVAILABLE", "BOUND", "RELEASED", "OTHER", "CAPACITY", "REASON"))
	}
	parts = append(parts, r.faults()...)
	parts.add("Stranded PVs, which nothing asks for any more and which are not counted above:", table(r.Stranded))
	parts.add("Released PVs, which keep their data and which no claim can bind. Do not delete them:", table(r.Released))
	parts.add("PVs that are due to be wiped. To keep one: "+survey.RetainCommand("NAME"), table(r.DueForWipe))
	parts.add("PVs that differ from their class. A PV keeps its settings until it is made again:", table(r.Mismatched))
	parts.add("Retirements that have begun:", table(r.Retiring))
	if len(r.Operator) > 0 {
		parts = append(parts, fmt.Sprintf("The operator is running (%s), and would fight Git over every rendered object.\n", strings.Join(r.Operator, ", ")))
	}
	var caveats report.Table
	for _, v := range r.Volumes {
		for _, assumed := range v.Assumed {
			caveats.Add(v.Owner, assumed)
		}
	}
	parts.add("Assumed, since the cluster cannot show it. To be sure, check on the node:", caveats)
	for _, note := range r.Notes {
		parts = append(parts, finding.Printable(note)+"\n")
	}
	if r.Drift != nil {
		return strings.Join(slices.Concat(parts, r.Drift.paragraphs(), []string{r.verdict() + r.Drift.verdict()}), "\n")
	}
	return strings.Join(append(parts, r.verdict()), "\n")
}

type paragraphs []string

// add appends a table under its title, unless it is empty.
func (p *paragraphs) add(title string, rows report.Table) {
	if len(rows) > 0 {
		*p = append(*p, title+"\n"+rows.Text("  "))
	}
}

func table(notices []Notice) (rows report.Table) {
	for _, n := range notices {
		rows.Add(n.PV, n.Owner, n.Node, strings.TrimPrefix(n.Fault+": "+n.Reason, ": "))
		if n.Remedy != "" {
			rows.Add("", "", "", "Remedy: "+n.Remedy)
		}
	}
	return rows
}

func (r *Report) verdict() string {
	var unready []string
	missing := false
	for _, v := range r.Volumes {
		if missing = missing || len(v.Missing) > 0; !v.Ready {
			unready = append(unready, v.String())
		}
	}
	if r.Reason != "" {
		unready = append(unready, r.Reason)
	}
	if len(r.Faulty) > 0 {
		unready = append(unready, "see the PVs that are lost, broken or shared, or that offer old data")
	}
	switch {
	case !r.Ready:
		return "Not ready: " + strings.Join(unready, ", ") + ".\n"
	case missing:
		return "Ready, in that each node has enough PVs, but see what is missing above. Without --all-disks=false that is not ready.\n"
	}
	return "Ready.\n"
}

// faults returns a paragraph for each volume that lacks something, one on the diskmakers to restart, and one on the faulty PVs.
func (r *Report) faults() (parts paragraphs) {
	for _, v := range r.Volumes {
		var rows report.Table
		disks := 0
		for _, m := range v.Missing {
			disks += m.Count
			rows.Add(m.title(), m.Reason)
		}
		heading := v.String() + " lacks:"
		switch {
		case v.listed > 0 && disks == 1:
			heading = fmt.Sprintf("%s: 1 of %d listed disks has no PV. It lacks:", v.Owner, v.listed)
		case v.listed > 0 && disks > 1:
			heading = fmt.Sprintf("%s: %d of %d listed disks have no PV. It lacks:", v.Owner, disks, v.listed)
		}
		parts.add(heading, rows)
	}
	var restarts report.Table
	for _, restart := range r.Restarts {
		restarts.Add(cmp.Or(restart.Node, "the disk's node")+":", restart.Command)
	}
	heading := "A diskmaker does not notice that its node was labelled, and up to release 4.21 it may not notice a new disk.\n" +
		"If a disk is there and free, and still has no PV after two minutes, restart its diskmaker, or the PV may come ten hours late"
	if len(r.DueForWipe) > 0 {
		heading += ".\nA restart also sets off the wipes that are due on that node, so look at those first"
	}
	parts.add(heading+":", restarts)
	parts.add("PVs that are lost, broken or shared, or that offer old data:", table(r.Faulty))
	return parts
}

func (m Missing) title() string {
	switch m.What {
	case missingClass:
		return "class " + m.Class
	case missingHost:
		return "host " + m.Node
	case missingDiscovery:
		return "discovery of " + m.Node
	}
	if len(m.Paths) > 1 {
		return fmt.Sprintf("%d of %s", m.Count, pathsOn(m.Paths, m.Node))
	}
	return pathsOn(m.Paths, m.Node)
}

// pathsOn names some paths, and their node unless that is "".
func pathsOn(paths []string, node string) string {
	return strings.TrimSuffix(strings.Join(paths, ", ")+" on "+node, " on ")
}

// progress says what a report that is not ready waits for.
func (r *Report) progress() string {
	var lines report.Table
	if r.Reason != "" {
		lines.Add(r.Reason)
	}
	waiting := *r
	waiting.Volumes = slices.DeleteFunc(slices.Clone(r.Volumes), func(v Volume) bool { return v.Ready })
	for _, v := range waiting.Volumes {
		if v.Reason != "" {
			lines.Add(v.String() + ": " + v.Reason)
		}
		for _, row := range v.Rows {
			if row.blocks {
				lines.Add(fmt.Sprintf("%s, class %s on %s: %s", v.Owner, row.Class, row.Node, row.Reason))
			}
		}
	}
	return "Waiting.\n" + lines.Text("") + strings.Join(waiting.faults(), "") + "\n"
}
