package diskrules

import (
	"cmp"
	"slices"

	"al.essio.dev/pkg/shellescape"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
)

// This file checks the disks that would get a new PV.

// disk checks one wish for one disk.
func (h *hardwareCheck) disk(report *survey.Report, f *survey.Fate, w *survey.Wish) {
	own := f.PV != nil && (w.Owns(f.PV) || f.Faulty()) || f.Outcome == survey.Keep && f.Winner == w
	lists := w.Filter == nil && w.Fits.Probable() && w.Served.Possible() && w.Selected.Sure()
	// A diskmaker that is unlikely to run on the node today may do so tomorrow, with no commit.
	gets := w.Fits.Plausible() && (w.Gets.Plausible() || w.Gets.Possible() && (!w.Served.Plausible() || f.Shared != nil))
	if own || !lists && !gets {
		return
	}
	s := sighting{owner: w.Owner, class: w.Class, path: w.Path, at: "spec.deviceInclusionSpec", before: w.Path + " is "}
	if w.Filter != nil {
		s.before = "the set " + map[bool]string{true: "takes ", false: "may take "}[w.Gets.Sure()]
	}
	switch rival := rivalOf(f, w); {
	case f.Disk.System.Probable():
		s.rule, s.after, s.remedy = "system-disk", ", which "+systemPart(f.Disk), "choose a data disk; lvrender plan shows them"
	case gets && f.Shared != nil:
		s.rule, s.after = "device-shared", ", and "+f.Shared.String()
		s.remedy = "leave it out, since the diskmaker does not notice, and the new PV's claim would overwrite that storage"
	case gets && f.Disk.Data() != "":
		s.rule, s.after, s.remedy = "device-has-data", ", which holds "+f.Disk.Data()+", and "+dataFate(w), dataRemedy(report, f)
	case lists && !w.Gets.Possible():
		if slices.ContainsFunc(report.Fates, func(other *survey.Fate) bool { return other.Astray == f.Disk }) {
			// The broken PV has a finding of its own.
			return
		}
		s.rule, s.after, s.remedy = "device-in-use", ", which the diskmaker refuses, since "+w.Gets.Why, "list another disk, or free this one first"
		if f.Shared != nil && f.Shared.Link != nil {
			s.remedy = "if its data is not needed, or force wipe is off, run: kubectl delete localvolumedevicelink " + shellescape.Quote(f.Shared.Link.Name) + " -n " + shellescape.Quote(f.Shared.Link.Namespace)
		}
	case rival != nil && w.Filter != nil:
		s.rule, s.after, s.remedy = "set-overlap", ", which "+rival.Owner.String()+" asks for too, and whichever is reached first gets it", "separate them by nodes, size, type, model or vendor"
	case rival != nil && rival.Filter == nil:
		s.rule, s.remedy = "device-in-use", "list the disk once"
		s.after = ", which the diskmaker may give to class " + rival.Class + " instead, since " + rival.Owner.String() + " asks for it too"
	default:
		return
	}
	h.sawDisk(s, report, f)
}

// rivalOf returns another wish that may well get the disk, or nil.
func rivalOf(f *survey.Fate, w *survey.Wish) *survey.Wish {
	for _, other := range f.Wishes {
		if other != w && other.Gets.Plausible() && other.Fits.Sure() && (other.Class != w.Class || other.Owner != w.Owner && (w.Filter != nil || other.Filter != nil)) {
			return other
		}
	}
	return nil
}

func systemPart(d *device.Disk) string {
	is := map[bool]string{true: "is", false: "probably is"}[d.System.Sure()]
	if d.Type == "disk" {
		return is + " the operating system's disk"
	}
	return is + " a part of the operating system's disk"
}

func dataFate(w *survey.Wish) string {
	if w.ForceWipe {
		return "force wipe would erase that"
	}
	return "its new PV would give that to a claim, or erase it"
}

// dataRemedy speaks of erasing only a disk that is proved to be no PV's.
func dataRemedy(report *survey.Report, f *survey.Fate) string {
	const lead = "leave it out if the data is needed; otherwise "
	switch data := f.Disk.Filesystem.Value; {
	case report.Doubt != "" || !f.Unclaimed():
		return "a PV may have it, so save the cluster's PVs with kubectl localvolume hardware before you decide"
	case data == "ceph_bluestore":
		return lead + "erase it with ceph-bluestore-tool zap-device and save the hardware again; wipefs is not enough, since Ceph 19 keeps copies of its label"
	case data == "":
		return "leave it out, unless you know whose data that is and that it is not needed"
	}
	return lead + "erase it with wipefs and save the hardware again"
}

// unstable reports a PV that rests on a name which can come to mean another disk.
func (h *hardwareCheck) unstable(report *survey.Report, u survey.Unstable) {
	w := u.Winner
	s := sighting{rule: "unstable-link", owner: w.Owner, class: w.Class, path: w.Path, at: "spec.deviceInclusionSpec", before: "the PV of ",
		after:  " rests on a kernel name, since the disk has no by-id link, and a reboot can give that name to another disk",
		remedy: "give the disks serial numbers, as disk.EnableUUID does on vSphere, or list them in a LocalVolume by their paths in /dev/disk/by-path"}
	if u.Rival != nil {
		s.after = " rests on " + cmp.Or(u.Path, "the link of its WWN") + ", which can as well lead to " + u.Rival.String() + " after a reboot"
	}
	switch {
	case u.PV != nil:
		s.remedy = "move its data off and retire it, then take the disk by a link of its own"
	case u.Better != "":
		s.remedy = "list " + u.Better + " instead"
	case u.Rival != nil:
		s.remedy = "list the disk in a LocalVolume by a by-id link that it alone has, or if it has none leave both disks out"
	}
	if u.Rival != nil && device.Twins(u.Disk, u.Rival) {
		s.remedy = "if the two are paths to one LUN that has changed, rescan it and save the hardware again; otherwise " + s.remedy
	}
	h.sawDisk(s, report, u.Fate)
}
