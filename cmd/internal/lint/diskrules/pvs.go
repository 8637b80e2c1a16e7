package diskrules

import (
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// pv reports a PV that is lost, broken or stranded, shares its disk, or offers old data.
func (h *hardwareCheck) pv(report *survey.Report, f *survey.Fate) {
	s, is := sighting{owner: f.PV.OwnerID()}, " is "
	if f.PV.Foreign() {
		s.owner = krm.ID{Kind: "PersistentVolume", Name: f.PV.Name}
	}
	if !f.Certain {
		is = " may be "
	}
	switch {
	case f.Outcome == survey.Lost:
		s.rule, s.after, s.remedy = "lost-disk", is+"lost: "+f.Reason, f.Remedy()
	case f.Outcome == survey.Broken:
		s.rule, s.after, s.remedy = "broken-link", is+"broken: "+f.Reason, f.Remedy()
	case f.Shared != nil:
		s.rule, s.after = "device-in-use", " shares its disk, since "+f.Shared.String()+" too"
		s.remedy = survey.SharedRemedy
	case f.Outcome == survey.Strand:
		s.rule, s.before, s.after = "stranded-pv", "nothing asks for ", ", since "+f.Asked.Why
		if f.Asked.Possible() {
			s.before = "probably " + s.before
		}
		s.remedy = `ask for the disks again, or retire the PVs as "lvrender explain removing-disks" describes`
	case f.OffersOldData():
		s.rule, s.after = "pv-has-data", " is Available, but its disk holds "+f.Disk.Data()+", which the next claim would get"
		s.remedy = f.RecycleRemedy()
	default:
		return
	}
	h.saw(s, f.PV.Title()+" on "+report.Node.Name, finding.Subject{Node: report.Node.Name, Other: "PersistentVolume/" + f.PV.Name})
}
