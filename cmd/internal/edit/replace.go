package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Replace lists a new disk in place of a PV's. with names it, or is "" for the node's one spare disk that is large enough.
func (s *Session) Replace(pv, with string) error {
	node, old, err := s.findPV(pv)
	if err != nil {
		return err
	}
	wish := s.listing(node, old)
	switch {
	case old.PV.Foreign():
		return fmt.Errorf("no diskmaker made %s, so the input does not list its disk; use lvrender add for the new disk", pv)
	case old.Outcome == survey.Broken:
		return fmt.Errorf("the disk of %s may still be there: %s; %s. If it is dead after all, retire the PV and use lvrender add", pv, old.Reason, old.Remedy())
	case wish == nil:
		return fmt.Errorf("the input no longer asks for the disk of %s; retire it with: %s, and use lvrender add for the new disk", pv, retireCommand(old.PV, old.Outcome == survey.Lost))
	case wish.Filter != nil && with != "":
		return fmt.Errorf("%s lists no disks, and takes those that fit its filter; leave --with out", wish.Owner)
	}
	if with == "" && s.needsNoEdit(node, wish) {
		s.steps = retirement(old, true)
		return nil
	}
	next, err := s.successor(node, old, with)
	if err != nil {
		return err
	}
	c := change{field: field{wish.Owner.String(), wish.Class, pathsField}, old: wish.Path, new: next.Paths[0]}
	// A slot or a virtual disk's name may serve other nodes too.
	stays := s.servesOthers(wish, old)
	if stays {
		c.old, c.beside = "", []string{wish.Path}
	}
	s.steps = retirement(old, stays)
	if err := s.apply(c); err != nil {
		return err
	}
	s.note("%s takes the place of %s. It starts empty, so the application must copy or restore its data.", next, old.PV.Title())
	return s.check(s.before, map[*device.Disk]string{next.Disk: wish.Class}, pv)
}

func (s *Session) findPV(name string) (node string, _ *survey.Fate, _ error) {
	var lost []string
	for _, report := range s.now.Survey.Reports {
		for _, f := range report.Fates {
			if f.PV != nil && f.PV.Name == name {
				return report.Node.Name, f, nil
			} else if f.Outcome == survey.Lost {
				lost = append(lost, f.PV.Name)
			}
		}
	}
	advice := "lvrender plan lists the PVs, and if this one is retired already, lvrender add lists the new disk"
	if len(lost) > 0 {
		advice = "these are lost: " + finding.Few(lost, 6)
	}
	return "", nil, fmt.Errorf("the hardware has no local PV %s; %s", name, advice)
}

// listing returns how the input asks for a PV's disk, or nil. A PV does not record its slot, so for a lost one that is a slot with no PV in it.
func (s *Session) listing(node string, old *survey.Fate) *survey.Wish {
	report := s.report(node)
	for _, v := range report.Visits {
		if !v.Owns(old.PV) {
			continue
		}
		if w := old.Wish(v.Request); w != nil || old.Outcome != survey.Lost {
			return w
		}
		for _, path := range v.Paths {
			if !device.IsByID(path) && !slices.ContainsFunc(report.Fates, func(f *survey.Fate) bool {
				return f.PV != nil && f.Wish(v.Request) != nil && f.Wish(v.Request).Path == path
			}) {
				return &survey.Wish{Visit: v, Path: path}
			}
		}
	}
	return nil
}

// successor chooses the disk that replaces a PV's.
func (s *Session) successor(node string, old *survey.Fate, with string) (disk, error) {
	if with != "" {
		next, err := s.named(with, func(name string) bool { return name == node })
		if err == nil && next.fate.Winner != nil {
			err = fmt.Errorf("%s goes to class %s already; choose another disk", next, next.fate.Winner.Class)
		}
		return next, err
	}
	var fit, unfit []string
	var next disk
	for _, d := range s.disks() {
		switch {
		case d.Node.Name != node || !d.spare():
		case d.Size < old.Capacity().Value():
			unfit = append(unfit, d.String())
		default:
			fit, next = append(fit, d.String()), d
		}
	}
	switch {
	case len(fit) > 1:
		return next, fmt.Errorf("several disks could replace %s: %s; choose one with --with", old.PV.Name, finding.Few(fit, 24))
	case len(fit) == 0 && len(unfit) > 0:
		return next, fmt.Errorf("%s has %s, and the blank disks are smaller: %s; to use one all the same, give --with", old.PV.Name, old.Capacity(), finding.Few(unfit, 6))
	case len(fit) == 0:
		return next, fmt.Errorf("%s has no disk that is proved blank and is not in a class; lvrender plan says what each holds, and %s", node, collectAgain)
	}
	return next, nil
}

// servesOthers reports whether a volume's path gives it any disk besides one PV's, and the one that its symlink holds by mistake.
func (s *Session) servesOthers(wish *survey.Wish, but *survey.Fate) bool {
	return slices.ContainsFunc(s.now.Survey.Reports, func(report *survey.Report) bool {
		return slices.ContainsFunc(report.Fates, func(f *survey.Fate) bool {
			w := f.Wish(wish.Request)
			return f != but && (f.Disk != but.Astray || f.PV != nil) && w != nil && w.Path == wish.Path && w.Fits.Plausible()
		})
	})
}

// needsNoEdit reports whether a new disk gets its PV as the input stands, as with a set or a slot. If so, it notes what will happen.
func (s *Session) needsNoEdit(node string, wish *survey.Wish) bool {
	how := "takes any blank disk that fits its filter, within its maxDeviceCount"
	if wish.Filter == nil {
		how = "lists " + wish.Path + ", and takes whichever disk is there"
	}
	for _, d := range s.disks() {
		if w := d.fate.Wish(wish.Request); d.Node.Name == node && d.fate.New() && w == d.fate.Winner && w.Path == wish.Path {
			s.note("Git need not change: %s %s. It takes %s.", wish.Owner, how, d)
			return true
		}
	}
	// Any other path may never lead to the next disk.
	if wish.Filter == nil && !strings.HasPrefix(wish.Path, "/dev/disk/by-path/") {
		return false
	}
	s.note("Git need not change: %s %s. The hardware shows no new disk for it on %s. Put one in; lvrender plan says why a disk is skipped.", wish.Owner, how, node)
	return true
}
