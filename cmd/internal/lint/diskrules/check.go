// Package diskrules has the rules that need hardware. Those that need only the input are in functions/validate.
package diskrules

import (
	"cmp"
	"fmt"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Check returns the findings of a render, judged anew and added to by a survey of the real disks. The state gives each its place.
func Check(findings finding.List, st *state.State, side *load.Side) finding.List {
	found := side.Survey
	h := &hardwareCheck{st: st, survey: found, seen: map[sighting]*sightings{}, served: map[krm.ID]bool{}, missing: map[krm.ID]int{}}
	for _, f := range findings {
		switch {
		case f.Rule == "set-overlap" && h.shows(f.Object):
		case f.Rule == "set-takes-formatted" && h.shows(f.Object) && h.allBlank(f.Object):
			h.report.Append(f.As(finding.Warning))
		default:
			h.report.Append(f)
		}
	}
	h.selectors()
	h.missingPaths()
	h.mismatches()
	h.gaps(side.Ignores)
	for _, c := range found.Coverage {
		h.served[c.Owner] = h.served[c.Owner] || c.Nodes > 0
	}
	for _, report := range found.Reports {
		h.node(report)
	}
	sources := map[string]*yaml.RNode{}
	for _, r := range st.Resources {
		sources[r.Kind+"/"+r.Meta.Name] = r.Source
	}
	for s, seen := range h.seen {
		source := sources[s.owner.String()]
		place := st.Report.Locate(source, s.field(source))
		// A transformer after the function may have renamed the resource, and a PV's owner may be gone.
		place.Object = s.owner.String()
		h.report.Append(finding.New(s.rule, place, s.before+finding.Few(slices.Compact(seen.where), mostPlaces)+s.after, s.remedy, seen.about...))
	}
	return h.report.Findings()
}

// mostPlaces is how many nodes or disks a warning names.
const mostPlaces = 6

type hardwareCheck struct {
	st     *state.State
	survey *survey.Survey
	report finding.Report
	// seen has the nodes or disks of each sighting, so that a fault of a thousand nodes is one finding.
	seen map[sighting]*sightings
	// served is whether a diskmaker may work for a volume or set on any node.
	served map[krm.ID]bool
	// missing counts a volume's paths that no node has.
	missing map[krm.ID]int
}

// sighting is a finding whose message lacks, between before and after, where it holds.
type sighting struct {
	rule  string
	owner krm.ID
	// class and path are set for a warning about one of a volume's paths. Any other is put at the field at.
	class, path, at       string
	before, after, remedy string
}

type sightings struct {
	where []string
	about []finding.Subject
}

func (h *hardwareCheck) saw(s sighting, where string, about finding.Subject) {
	seen := cmp.Or(h.seen[s], &sightings{})
	h.seen[s], seen.where, seen.about = seen, append(seen.where, where), append(seen.about, about)
}

// sawDisk is saw for one disk of a node.
func (h *hardwareCheck) sawDisk(s sighting, report *survey.Report, f *survey.Fate) {
	h.saw(s, f.Disk.String()+" on "+report.Node.Name, finding.Subject{Node: report.Node.Name, Device: f.Disk.Path()})
}

func aboutNodes(nodes []string) (about []finding.Subject) {
	for _, node := range nodes {
		about = append(about, finding.Subject{Node: node})
	}
	return about
}

// field finds a path where the user wrote it, since the render has sorted and merged the lists.
func (s sighting) field(source *yaml.RNode) string {
	if s.path == "" || source == nil {
		return s.at
	}
	for i, entry := range krm.Items(source.YNode(), "spec", "storageClassDevices") {
		listed := slices.IndexFunc(krm.Items(entry, "devicePaths"), func(path *yaml.Node) bool { return path.Value == s.path })
		if listed >= 0 && krm.Text(entry, "storageClassName") == s.class {
			return fmt.Sprintf("spec.storageClassDevices[%d].devicePaths[%d]", i, listed)
		}
	}
	return "spec.storageClassDevices"
}

func (h *hardwareCheck) node(report *survey.Report) {
	for _, u := range report.Unstable() {
		h.unstable(report, u)
	}
	for _, fate := range report.Fates {
		if fate.PV != nil {
			h.pv(report, fate)
		}
		for _, wish := range fate.Wishes {
			h.disk(report, fate, wish)
		}
	}
	// The classes of one volume follow each other.
	for visits := report.Visits; len(visits) > 0; {
		count := 1
		for count < len(visits) && visits[count].Owner == visits[0].Owner {
			count++
		}
		if visits[0].Selected.Sure() {
			h.selected(report, visits[:count])
		}
		visits = visits[count:]
	}
}
