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
	var rows []Row
	for _, row := range p.Disks {
		switch {
		case row.Device == "" && row.Outcome == "skip" && row.PV != "":
			// It is about a PV that no diskmaker made. The disk has a row of its own.
			continue
		case row.Device != "" || !row.faulty():
			row.Device = deviceAt(cmp.Or(row.Device, row.Path))
		}
		rows = append(rows, row)
	}
	disks := len(rows)
	for _, path := range p.Unplaced {
		path.Device, path.Outcome = deviceAt(path.Path), "take"
		switch i := slices.IndexFunc(rows, func(r Row) bool { return r.Device == path.Device }); {
		case i < 0:
			rows = append(rows, path)
		case i >= disks:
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

// Fault is a PV whose path does not lead to the disk that has its data.
type Fault struct {
	PV
	// Home is the device that has the data, or "" if that is gone from the node.
	Home string
}

// Disagreements returns a sentence for each device and each fault that the rows do not
// allow. The rows' Device, the keys of fates and the faults must name devices alike.
func Disagreements(rows []Row, fates map[string]Fate, faults ...Fault) []string {
	var found []string
	rows = slices.Clone(rows)
	for _, fault := range faults {
		i := slices.IndexFunc(rows, func(r Row) bool { return r.PV == fault.Name })
		if i < 0 {
			found = append(found, fmt.Sprintf("%s: the plan leaves it out\n  node: %+v", fault.Name, fault))
			continue
		}
		if wrong := rows[i].misjudges(fault); wrong != "" {
			found = append(found, fmt.Sprintf("%s: %s\n  plan: %+v\n  node: %+v", fault.Name, wrong, rows[i], fault))
		}
		// Unless another row speaks of its disk, nothing may happen to that.
		rows = slices.Delete(rows, i, i+1)
	}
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

func (r Row) faulty() bool { return r.Outcome == "lost" || r.Outcome == "broken" }

// misjudges holds the row of a PV against what is wrong with that PV.
func (r Row) misjudges(fault Fault) string {
	switch {
	case !r.Certain:
	case fault.Home == "" && r.Outcome != "lost":
		return "its disk is gone"
	case fault.Home != "" && r.Outcome != "broken":
		return "its disk is there, and its path does not lead to it"
	case r.Device != "" && r.Device != fault.Home:
		return "its data is on another disk"
	}
	return r.mismatch(fault.PV)
}

func (r Row) fault(fate Fate) string {
	pvs := slices.Concat(fate.Old, fate.New)
	held := r.Outcome == "keep" || r.Outcome == "strand"
	switch {
	case r.faulty():
		return "its PV leads to its disk"
	case !held && !slices.Contains([]string{"take", "wipe", "skip"}, r.Outcome):
		return "the outcome is none of the seven"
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
