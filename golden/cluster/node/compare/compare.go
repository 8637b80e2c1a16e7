// Package compare holds what "lvrender plan" foretold against what a diskmaker
// did. It shares no code with the model that makes the plan.
package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Row is one disk in the JSON of a plan.
type Row struct {
	Device   string `json:"device"`
	Path     string `json:"path"`
	Outcome  string `json:"outcome"`
	Certain  bool   `json:"certain"`
	Object   string `json:"object"`
	Class    string `json:"class"`
	PV       string `json:"pv"`
	Capacity string `json:"capacity"`
	Reason   string `json:"reason"`
}

// Plan is the JSON of a plan. Unplaced is the listed paths of which it cannot tell where they lead.
type Plan struct {
	Disks    []Row `json:"disks"`
	Unplaced []Row `json:"unplaced"`
}

// Rows returns the plan's disks, each with the name that deviceAt gives it. An
// inventory may leave a device out, as discovery does a read-only one. If the
// plan has an unplaced path that leads there, the device gets an uncertain row.
func (p Plan) Rows(deviceAt func(path string) string) []Row {
	rows := slices.Clone(p.Disks)
	for i, row := range rows {
		rows[i].Device = deviceAt(cmp.Or(row.Device, row.Path))
	}
	for _, path := range p.Unplaced {
		path.Device, path.Outcome = deviceAt(path.Path), "take"
		switch i := slices.IndexFunc(rows, func(r Row) bool { return r.Device == path.Device }); {
		case i < 0:
			rows = append(rows, path)
		case i >= len(p.Disks):
			rows[i].Reason += "; " + path.Object + " lists it too"
		}
	}
	return rows
}

// PV is what is compared of a PersistentVolume. Object is its owner, as KIND/NAME.
type PV struct {
	Name, Object, Class, Capacity string
}

// Fate is what became of one device.
type Fate struct {
	// Old and New are its PVs: those from before the sync, and those that the sync made.
	Old, New []PV
	// Had and Has are its signatures before and after, such as "xfs".
	Had, Has string
}

// Disagreements returns a sentence for each device whose fate the rows do not
// allow. The rows' Device and the keys of fates must name devices alike.
func Disagreements(rows []Row, fates map[string]Fate) []string {
	var found []string
	unmentioned := maps.Clone(fates)
	for _, row := range rows {
		delete(unmentioned, row.Device)
		fate := fates[row.Device]
		if fault := row.fault(fate); fault != "" {
			found = append(found, fmt.Sprintf("%s: %s\n  plan: %+v\n  node: %+v", row.Device, fault, row, fate))
		}
	}
	for _, device := range slices.Sorted(maps.Keys(unmentioned)) {
		if fate := fates[device]; len(fate.Old)+len(fate.New) > 0 || fate.Had != fate.Has {
			found = append(found, fmt.Sprintf("%s: the plan leaves it out\n  node: %+v", device, fate))
		}
	}
	return found
}

func (r Row) fault(fate Fate) string {
	pvs := slices.Concat(fate.Old, fate.New)
	held := r.Outcome == "keep" || r.Outcome == "strand"
	switch {
	case !held && !slices.Contains([]string{"take", "wipe", "skip"}, r.Outcome):
		return "the outcome is none of the five"
	case len(pvs) > 1:
		return "it has more than one PV"
	// Doubt alone excuses neither of these: data is at stake in one, and the other is there to be seen.
	case fate.Had != fate.Has && !r.warnsOfWipe():
		return "it was wiped, and the plan does not say so"
	case held != (len(fate.Old) == 1):
		return "the plan is wrong about whether it had a PV"
	case held:
		return r.mismatch(fate.Old[0])
	case !r.Certain:
		return r.faultInDoubt(fate)
	case r.Outcome == "skip" && len(pvs) == 1:
		return "it got a PV"
	case r.Outcome == "skip":
		return ""
	case len(pvs) == 0:
		return "it got no PV"
	case r.Outcome == "wipe" && fate.Has != "":
		return "it was not wiped"
	}
	return r.mismatch(pvs[0])
}

// faultInDoubt allows a disk to stay free, or to go to a resource that the row names.
func (r Row) faultInDoubt(fate Fate) string {
	if len(fate.New) == 0 {
		return ""
	}
	pv := fate.New[0]
	switch {
	case pv.Object == r.Object && pv.Class == r.Class && r.Outcome != "skip":
		return r.mismatch(pv)
	case pv.Object != r.Object && !strings.Contains(r.Reason, pv.Object):
		return "it went to a resource that the plan does not name"
	}
	return ""
}

func (r Row) warnsOfWipe() bool {
	return r.Outcome == "wipe" || !r.Certain && strings.Contains(r.Reason, "force wipe")
}

func (r Row) mismatch(pv PV) string {
	// What the plan says that it cannot know it may leave blank, but it must not get it wrong.
	if !r.Certain || strings.Contains(r.Reason, "would settle it") {
		r.PV, r.Capacity = cmp.Or(r.PV, pv.Name), cmp.Or(r.Capacity, pv.Capacity)
	}
	if pv != (PV{Name: r.PV, Object: r.Object, Class: r.Class, Capacity: r.Capacity}) {
		return "its PV has another name, owner, class or capacity"
	}
	return ""
}
