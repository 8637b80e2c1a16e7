package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/lint"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/scaffold"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
)

const collectAgain = "if a disk is new, collect the hardware again with kubectl localvolume hardware --dir"

// disk is a device with its fate, and with what init would say of it.
type disk struct {
	*scaffold.Candidate
	fate *survey.Fate
}

func (d disk) String() string {
	return fmt.Sprintf("%s (%s) on %s", d.Disk, strings.Join(append(d.Looks(), d.Paths[:min(1, len(d.Paths))]...), ", "), d.Node.Name)
}

// disks returns those of the hardware, as the edits so far leave them.
func (s *Session) disks() (all []disk) {
	fates := map[*device.Disk]*survey.Fate{}
	for _, report := range s.now.Survey.Reports {
		for _, f := range slices.Backward(report.Fates) {
			fates[f.Disk] = f
		}
	}
	for _, c := range s.candidates {
		if f := fates[c.Disk]; f != nil && !f.Unseen {
			all = append(all, disk{c, f})
		}
	}
	return all
}

// spare reports whether init would list the disk, and nothing in the input gets it.
func (d disk) spare() bool { return d.Obstacle == "" && d.fate.Winner == nil }

// named returns the one disk that the user means, of those on the nodes that count. Unlike a spare one,
// it may be a partition or a multipath device, but it too must be proved blank.
func (s *Session) named(name string, counts func(node string) bool) (disk, error) {
	found := slices.DeleteFunc(s.disks(), func(d disk) bool {
		spellings := slices.Concat(d.Paths, d.Links, []string{d.KernelPath()})
		return !counts(d.Node.Name) || !slices.ContainsFunc(spellings, func(path string) bool { return path == name || strings.HasSuffix(path, "/"+name) })
	})
	switch {
	case len(found) == 0:
		return disk{}, fmt.Errorf("the hardware has no device %s on the nodes concerned; lvrender plan lists them, and %s", name, collectAgain)
	case len(found) > 1:
		return disk{}, fmt.Errorf("%s means both %s and %s; give a path that only one has, or name the node", name, found[0], found[1])
	case found[0].Obstacle != "" && (!found[0].fate.Blank() || len(found[0].Paths) == 0):
		return disk{}, fmt.Errorf("%s cannot be listed, since %s", found[0], found[0].Obstacle)
	case found[0].Obstacle != "" && s.report(found[0].Node.Name).Doubt != "":
		return disk{}, fmt.Errorf("%s cannot be listed, since %s", found[0], s.report(found[0].Node.Name).Doubt)
	}
	return found[0], nil
}

// check refuses edits since an earlier side that raise a hazard, that give a PV to any disk but the
// wanted ones or fail to give it, or that strand a PV other than the one that is let go.
func (s *Session) check(earlier *load.Side, wanted map[*device.Disk]string, letGo string) error {
	if news := lint.Check(s.now).Since(lint.Check(earlier)); news.Stops() {
		return fmt.Errorf("the edit would put data at risk:\n%w", news)
	}
	var faults []error
	for i, report := range s.now.Survey.Reports {
		taken, asked := map[*device.Disk]bool{}, map[string]bool{}
		for _, f := range earlier.Survey.Reports[i].Fates {
			taken[f.Disk], asked[f.Name] = taken[f.Disk] || f.New(), asked[f.Name] || f.Asked.Plausible()
		}
		for _, f := range report.Fates {
			switch class, where := wanted[f.Disk], f.Disk.String()+" on "+report.Node.Name; {
			case class != "" && (!f.New() || f.Winner.Class != class || f.Race):
				faults = append(faults, fmt.Errorf("class %s would not get %s: %s", class, where, f.Reason))
			case class == "" && f.New() && !taken[f.Disk]:
				faults = append(faults, fmt.Errorf("the edit would also take %s; give that node a volume of its own", where))
			case f.PV != nil && f.Outcome != survey.Lost && !f.Asked.Plausible() && asked[f.Name] && f.Name != letGo:
				faults = append(faults, fmt.Errorf("the edit would strand %s", f.PV.Title()))
			}
		}
	}
	return errors.Join(faults...)
}
