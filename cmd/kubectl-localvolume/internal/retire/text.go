package retire

import (
	"fmt"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
)

// wording is what each mode is about to do, and what it has done.
var wording = map[Mode]struct{ action, outcome string }{
	Erase:    {"ERASE the disk, remove the PV", "removed; its disk is erased"},
	KeepData: {"keep the data, remove the PV", "removed; its disk is as it was"},
	Gone:     {"remove the PV, touch no disk", "removed; no disk was touched"},
}

// Text returns the plan for people.
func (p *Plan) Text() string {
	where := fmt.Sprintf("namespace %s of %s", p.client.Namespace, p.client.Server)
	if p.Empty() {
		return "Nothing to retire: no PV matches in " + where + ".\n"
	}
	var rows, wipes report.Table
	for _, t := range p.targets {
		if t.disk == nil {
			rows.Add(t.PV, t.Owner, t.Node, "-", "-", "-", "tidy up after an earlier run")
			continue
		}
		action := wording[p.mode].action
		if t.spared != "" {
			action = "hand back: " + t.spared
		} else if t.exposed {
			action = "remove the PV; the diskmaker may WIPE the disk first"
		}
		rows.Add(t.PV, t.Owner, t.Node, t.disk.Path(), t.disk.Size(), t.disk.Status.Phase, action)
	}
	text := "Plan for " + where + ":\n" + rows.Text("  ", "PV", "OWNER", "NODE", "DISK", "SIZE", "PHASE", "ACTION")
	for _, d := range p.wipes {
		wipes.Add(d.Name, d.Owner(), d.Node, d.Path(), d.Size())
	}
	if len(wipes) > 0 {
		text += "This run makes the diskmaker look at its node, so it can also WIPE these Released PVs:\n" + wipes.Text("  ") + "To keep one, first run: " + survey.RetainCommand("NAME") + "\n"
	}
	return text
}
