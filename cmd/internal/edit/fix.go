package edit

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
)

// remedies has one for each rule that fix knows, in the order in which they are tried.
// A remedy returns the changes that mend a volume's class. Its error says what needs a decision.
var remedies = []struct {
	rule   string
	remedy func(*Session, *survey.Coverage) ([]change, error)
}{{"kernel-name", kernelNames}, {"broken-link", renamedLinks}, {"force-wipe", wipeOff}}

// Rules returns the rules that Fix can mend.
func Rules() (rules []string) {
	for _, r := range remedies {
		rules = append(rules, r.rule)
	}
	return rules
}

// Fix applies the remedies of the given rules, or of all, and notes what it must leave.
func (s *Session) Fix(rules []string) error {
	for _, rule := range rules {
		if !slices.Contains(Rules(), rule) {
			return fmt.Errorf("fix has no remedy for %q; give one of %s", rule, finding.Few(Rules(), len(remedies)))
		}
	}
	for _, r := range remedies {
		for i, c := range s.before.Survey.Coverage {
			ignored := s.now.Ignores(finding.New(r.rule, finding.Place{Object: c.Owner.String()}, "", ""))
			if c.Filter != nil || !slices.Contains(rules, r.rule) && (len(rules) > 0 || ignored) {
				continue
			}
			earlier, edited := s.now, maps.Clone(s.files.edited)
			changes, err := r.remedy(s, s.now.Survey.Coverage[i])
			if len(changes) > 0 {
				if err = s.apply(changes...); err == nil {
					err = s.check(earlier, nil, "")
				}
			}
			if errors.Is(err, errUnsure) {
				return err
			} else if err != nil {
				s.now, s.files.edited = earlier, edited
				s.note("%s is left in class %s of %s, since %v.", r.rule, c.Class, c.Owner, err)
			}
		}
	}
	// No edit mends a symlink, so each broken PV still needs its remedy.
	for _, report := range s.now.Survey.Reports {
		for _, f := range report.Fates {
			if f.Outcome == survey.Broken {
				s.steps = append(s.steps, step{why: "Mend the broken PV " + f.PV.Title() + " on " + report.Node.Name + ": " + f.Remedy()})
			}
		}
	}
	if len(s.files.edited)+len(s.notes)+len(s.steps) == 0 {
		s.note("There is nothing to fix.")
	}
	return nil
}

// reports returns the nodes on which a volume may be served. Its error names those of which the hardware tells too little.
func (s *Session) reports(c *survey.Coverage) (reports []*survey.Report, _ error) {
	if c.Open {
		return nil, errors.New("the volume may select nodes that the hardware lacks; collect it again with kubectl localvolume hardware --dir")
	}
	unknown := s.now.Survey.Unknown()
	for _, report := range s.now.Survey.Reports {
		if !slices.ContainsFunc(report.Visits, func(v *survey.Visit) bool { return v.Request == c.Request && v.Served.Possible() }) {
			continue
		}
		if report.Doubt != "" || slices.Contains(unknown, report.Node.Name) {
			return nil, fmt.Errorf("the hardware does not settle the disks and PVs of %s; lvrender plan says what it lacks", report.Node.Name)
		}
		reports = append(reports, report)
	}
	return reports, nil
}

// kernelNames lists, in place of kernel names, the disks that the volume's PVs are on, whatever names those have today.
func kernelNames(s *Session, c *survey.Coverage) (changes []change, _ error) {
	names := slices.DeleteFunc(slices.Clone(c.Paths), func(path string) bool { return !device.IsKernelName(path) })
	if len(names) == 0 {
		return nil, nil
	}
	reports, err := s.reports(c)
	if err != nil {
		return nil, err
	}
	stable := map[*device.Disk][]string{}
	for _, d := range s.disks() {
		stable[d.Disk] = d.Paths
	}
	listed, at := slices.Clone(c.Paths), field{c.Owner.String(), c.Class, pathsField}
	for _, name := range names {
		var paths []string
		for _, report := range reports {
			for _, f := range meantBy(report, c.Request, name, names) {
				switch {
				case f.PV != nil && f.Outcome != survey.Broken && device.IsByID(f.PV.Target()):
					paths = append(paths, f.PV.Target())
				case f.PV == nil && f.Blank() && len(stable[f.Disk]) > 0:
					paths = append(paths, stable[f.Disk][0])
				default:
					return nil, fmt.Errorf("on %s no stable path is proved to lead to the disk that %s stands for; lvrender lint says more", report.Node.Name, name)
				}
			}
		}
		paths = slices.DeleteFunc(schemas.Sorted(paths), func(path string) bool { return slices.Contains(listed, path) })
		if listed = append(listed, paths...); len(paths) == 0 {
			return nil, fmt.Errorf("%s stands for no disk that is not listed otherwise; remove it by hand", name)
		}
		changes = append(changes, change{field: at, old: name, new: paths[0]})
		for i, path := range paths[1:] {
			changes = append(changes, change{field: at, new: path, beside: paths[i : i+1]})
		}
	}
	return changes, nil
}

// meantBy returns the PVs that a volume has from one of its kernel names. Only on a node where it has none does the name mean today's disk.
func meantBy(report *survey.Report, r *survey.Request, name string, names []string) (fates []*survey.Fate) {
	var today []*survey.Fate
	for _, f := range report.Fates {
		w := f.Wish(r)
		has := w != nil && w.Path == name
		switch {
		case f.PV == nil && has && w == f.Winner:
			today = append(today, f)
		case f.PV != nil && r.Owns(f.PV):
			if recorded := "/dev/" + f.PV.KernelName(); recorded == name || has && !slices.Contains(names, recorded) {
				fates = append(fates, f)
			}
		}
	}
	if len(fates) == 0 {
		return today
	}
	return fates
}

// renamedLinks lists a broken PV's disk by the link that it has now, if the diskmaker would know the disk by that.
func renamedLinks(s *Session, c *survey.Coverage) (changes []change, _ error) {
	for _, report := range s.now.Survey.Reports {
		for _, f := range report.Fates {
			w := f.Wish(c.Request)
			if f.Outcome != survey.Broken || w == nil || !c.Owns(f.PV) || !device.IsByID(w.Path) || !f.Mendable() || s.servesOthers(w, f) {
				continue
			}
			if _, exists := report.Node.Resolve(w.Path); !exists.Sure() {
				changes = append(changes, change{field: field{c.Owner.String(), c.Class, pathsField}, old: w.Path, new: f.Disk.Path()})
			}
		}
	}
	return changes, nil
}

// wipeOff turns force wipe off once it has nothing left to do.
func wipeOff(s *Session, c *survey.Coverage) ([]change, error) {
	if !c.ForceWipe {
		return nil, nil
	}
	reports, err := s.reports(c)
	if err != nil {
		return nil, err
	}
	served := map[string]bool{}
	for _, report := range reports {
		for _, f := range report.Fates {
			if w := f.Wish(c.Request); w != nil && f.PV == nil && w.Gets.Possible() {
				return nil, fmt.Errorf("%s on %s has no PV yet", f.Disk, report.Node.Name)
			} else if w != nil && f.PV != nil && c.Owns(f.PV) {
				served[w.Path] = true
			}
		}
	}
	if waiting := slices.DeleteFunc(slices.Clone(c.Paths), func(path string) bool { return served[path] }); len(waiting) > 0 {
		return nil, fmt.Errorf("the hardware shows no PV for %s", finding.Few(waiting, 4))
	}
	return []change{{field: field{c.Owner.String(), c.Class, wipeField}, old: "true", new: "false"}}, nil
}
