package retire

import (
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
)

// wording is what each mode is about to do, what it has done, and what it has not when the time is up.
var wording = map[Mode]struct{ action, outcome, late string }{
	Erase:    {"ERASE the disk, remove the PV", "removed; its disk is erased", "still there"},
	KeepData: {"keep the data, remove the PV", "removed; its disk is as it was", "still there"},
	Gone:     {"remove the PV, touch no disk", "removed; no disk was touched", "still there"},
	renew:    {"ERASE the disk, offer it again", "its disk is erased, and it is back", "not back"},
	rebind:   {"keep the data, reserve the PV for claim ", "reserved with its data for claim ", "reserved, but not bound"},
}

// text returns the plan for people.
func (p *work) text() string {
	var rows, wipes report.Table
	for _, t := range p.targets {
		if t.disk == nil {
			rows.Add(t.PV, t.Owner, t.Node, "-", "-", "-", "tidy up after an earlier run")
			continue
		}
		action := wording[p.Mode].action
		switch {
		case t.spared != "":
			action = "hand back: " + t.spared
		case t.exposed:
			action = "remove the PV; the diskmaker may WIPE the disk first"
		case p.Mode == rebind:
			action += p.For.String()
		case t.overrides && (p.Mode == Erase || p.Mode == renew):
			action += ", although its policy is Retain"
		}
		rows.Add(t.PV, t.Owner, t.Node, t.disk.Path(), t.disk.Size(), t.disk.Status.Phase, action)
	}
	text := "Plan for " + p.client.String() + ":\n" + rows.Text("  ", "PV", "OWNER", "NODE", "DISK", "SIZE", "PHASE", "ACTION")
	for _, d := range p.wipes {
		wipes.Add(d.Name, d.Owner(), d.Node, d.Path(), d.Size())
	}
	if len(wipes) > 0 {
		text += "This run makes the diskmaker look at its node, so it can also WIPE these Released PVs:\n" + wipes.Text("  ") + "To keep one, first run: " + survey.RetainCommand("NAME") + "\n"
	}
	return text
}
