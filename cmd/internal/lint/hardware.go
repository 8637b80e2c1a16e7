package lint

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/placement"
)

// checkHardware warns of what a survey of the real disks shows to be amiss. The
// survey is of the finished render, and the state gives each warning its place.
func checkHardware(st *state.State, survey *survey.Survey) {
	h := &hardwareCheck{st: st, survey: survey, where: map[sighting][]string{}, about: map[sighting][]finding.Subject{}, served: map[krm.ID]bool{}, missing: map[krm.ID]int{}}
	h.selectors()
	h.missingPaths()
	for _, report := range survey.Reports {
		for _, v := range report.Visits {
			h.served[v.Owner] = h.served[v.Owner] || v.Served.Possible()
		}
	}
	for _, report := range survey.Reports {
		h.node(report)
	}
	sources := map[string]*yaml.RNode{}
	for _, r := range st.Resources {
		sources[r.Kind+"/"+r.Meta.Name] = r.Source
	}
	for s, places := range h.where {
		source := sources[s.owner.String()]
		place := st.Report.Locate(source, s.field(source))
		// A transformer after the function may have renamed the resource.
		place.Object = s.owner.String()
		st.Report.Append(finding.New(s.rule, place, s.before+finding.Few(slices.Compact(places), mostPlaces)+s.after, s.remedy, h.about[s]...))
	}
}

// mostPlaces is how many nodes or disks a warning names.
const mostPlaces = 6

type hardwareCheck struct {
	st     *state.State
	survey *survey.Survey
	// where has the nodes or disks of each sighting, so that a fault of a thousand nodes is one warning.
	where map[sighting][]string
	about map[sighting][]finding.Subject
	// served is whether a diskmaker may work for a volume or set on any node.
	served map[krm.ID]bool
	// missing counts a volume's paths that no node has.
	missing map[krm.ID]int
}

// sighting is a warning whose message lacks, between before and after, where it holds.
type sighting struct {
	rule  string
	owner krm.ID
	// class and path are set for a warning about one of a volume's paths. Any other is put at the field at.
	class, path, at       string
	before, after, remedy string
}

func (h *hardwareCheck) saw(s sighting, where string, about finding.Subject) {
	h.where[s], h.about[s] = append(h.where[s], where), append(h.about[s], about)
}

// field finds a path where the user wrote it, since the render has sorted and merged the lists.
func (s sighting) field(source *yaml.RNode) string {
	if s.path == "" || source == nil {
		return s.at
	}
	for i, entry := range elements(source.YNode(), "spec", "storageClassDevices") {
		listed := slices.IndexFunc(elements(entry, "devicePaths"), func(path *yaml.Node) bool { return path.Value == s.path })
		if listed >= 0 && krm.Text(entry, "storageClassName") == s.class {
			return fmt.Sprintf("spec.storageClassDevices[%d].devicePaths[%d]", i, listed)
		}
	}
	return "spec.storageClassDevices"
}

func elements(node *yaml.Node, keys ...string) []*yaml.Node {
	if list := krm.Get(node, keys...); list != nil {
		return list.Content
	}
	return nil
}

// selectors needs a dump of the Nodes. Other sources can be of some nodes only.
func (h *hardwareCheck) selectors() {
	if !h.survey.Whole {
		return
	}
	const remedy = "compare it with kubectl get nodes --show-labels, or save the hardware again if the node is new"
	check := func(source *yaml.RNode, written *corev1.NodeSelector) {
		selector := placement.NewSelector(written)
		if absent := h.survey.Absent(selector); len(absent) > 0 {
			var about []finding.Subject
			for _, node := range absent {
				about = append(about, finding.Subject{Node: node})
			}
			h.st.Report.Add("missing-node", source, "spec.nodeSelector", "names "+finding.Few(absent, mostPlaces)+", which the cluster does not have", remedy, about...)
		} else if !slices.ContainsFunc(h.survey.Hardware.Nodes, func(n *hardware.Node) bool { return selector.On(n.Name, n.Object).Possible() }) {
			h.st.Report.Add("missing-node", source, "spec.nodeSelector", "matches none of the cluster's nodes", remedy)
		}
	}
	for _, r := range h.st.Resources {
		if !r.Retired() {
			check(r.Source, r.Placement.NodeSelector)
		}
	}
	check(h.st.Config.Source, h.st.Config.Object.Spec.NodeSelector)
}

// missingPaths passes over a volume that selects no node, which missing-node has reported.
func (h *hardwareCheck) missingPaths() {
	for _, c := range h.survey.Coverage {
		for i, exists := range c.Exists {
			if !exists.Possible() && c.Nodes > 0 {
				h.missing[c.Owner]++
				h.saw(sighting{rule: "missing-device", owner: c.Owner, class: c.Class, path: c.Paths[i], after: " is on none of the selected nodes",
					remedy: "copy the path from ls -l /dev/disk/by-id on the node, or save the hardware again if the disk is new"}, c.Paths[i], finding.Subject{Device: c.Paths[i]})
			}
		}
	}
}

func (h *hardwareCheck) node(report *survey.Report) {
	for _, fate := range report.Fates {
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

// selected checks that a volume or set has a disk on a node that it selects.
func (h *hardwareCheck) selected(report *survey.Report, visits []*survey.Visit) {
	v, node := visits[0], report.Node.Name
	paths, found := 0, device.No
	for _, each := range visits {
		paths, found = paths+len(each.Paths), max(found, each.Found)
	}
	switch {
	case !v.Served.Possible():
		// A broad selector takes in tainted nodes, such as the control plane's, that nobody meant.
		if hosts, _ := v.Selector.Hosts(); !h.served[v.Owner] || len(hosts) > 0 || listsByID(report, v.Owner) {
			rule := map[string]string{schemas.VolumeKind: "missing-node", schemas.SetKind: "set-takes-nothing"}[v.Owner.Kind]
			h.saw(sighting{rule: rule, owner: v.Owner, at: "spec.nodeSelector", before: "gets no disk on ", after: ", since " + v.Served.Why,
				remedy: "let the diskmaker run there, with tolerations or the RenderConfig's nodeSelector, or leave the node out"}, node, finding.Subject{Node: node})
		}
	case v.Filter == nil && !found.Possible() && paths > h.missing[v.Owner]:
		h.saw(sighting{rule: "missing-device", owner: v.Owner, at: "spec.storageClassDevices", before: "none of the listed paths is on ", after: ", which the volume selects",
			remedy: "list a disk of each selected node, or narrow nodeSelector"}, node, finding.Subject{Node: node})
	case v.Filter != nil && report.Node.Shows(v.Filter) && !slices.ContainsFunc(report.Fates, func(f *survey.Fate) bool { return mayHave(f, v) }):
		h.saw(sighting{rule: "set-takes-nothing", owner: v.Owner, at: "spec.deviceInclusionSpec", before: "the set has no disk on ", after: ", which it selects",
			remedy: "run lvrender plan to see why each disk is skipped, then mend the filter or narrow nodeSelector"}, node, finding.Subject{Node: node})
	}
}

// listsByID reports whether a volume lists one of a node's disks by a path that no other node can have.
func listsByID(report *survey.Report, owner krm.ID) bool {
	return slices.ContainsFunc(report.Fates, func(f *survey.Fate) bool {
		return slices.ContainsFunc(f.Wishes, func(w *survey.Wish) bool {
			return w.Owner == owner && w.Fits.Sure() && device.IsByID(w.Path)
		})
	})
}

// mayHave reports whether a set has a disk already, or may get it.
func mayHave(f *survey.Fate, set *survey.Visit) bool {
	w := f.Wish(set.Request)
	return w != nil && (w == f.Winner || w.Gets.Possible() || f.PV != nil && w.Owns(f.PV))
}

// disk checks one wish for one disk.
func (h *hardwareCheck) disk(report *survey.Report, f *survey.Fate, w *survey.Wish) {
	own := f.PV != nil && w.Owns(f.PV) || f.Outcome == survey.Keep && f.Winner == w
	lists := w.Filter == nil && w.Fits.Probable() && w.Served.Possible() && w.Selected.Sure()
	// A diskmaker that is unlikely to run on the node today may do so tomorrow, with no commit.
	gets := w.Fits.Plausible() && w.Gets.Truth >= max(min(w.Served.Truth, device.Unknown), device.Unlikely)
	if own || !lists && !gets {
		return
	}
	s := sighting{owner: w.Owner, class: w.Class, path: w.Path, at: "spec.deviceInclusionSpec", before: w.Path + " is "}
	if w.Filter != nil {
		s.before = "the set " + map[bool]string{true: "takes ", false: "may take "}[w.Gets.Sure()]
	}
	switch refusal := refusal(f, w); {
	case f.Disk.System.Probable():
		s.rule, s.after, s.remedy = "system-disk", ", which "+systemPart(f.Disk), "choose a data disk; lvrender plan shows them"
	case lists && refusal != "":
		s.rule, s.after, s.remedy = "device-in-use", ", which the diskmaker "+refusal, "list another disk, or free this one first"
	case gets && f.Shared != "":
		s.rule, s.after, s.remedy = "device-in-use", ", and "+f.Shared, "leave it out, since the diskmaker does not notice and two claims would write to the same storage"
	case gets && f.Disk.Data() != "":
		s.rule, s.after, s.remedy = "device-has-data", ", which holds "+f.Disk.Data()+", and "+dataFate(report, w),
			"leave it out if the data is needed; otherwise erase it with wipefs and save the hardware again"
	default:
		return
	}
	h.saw(s, f.Disk.String()+" on "+report.Node.Name, finding.Subject{Node: report.Node.Name, Device: f.Disk.Path()})
}

func systemPart(d *device.Disk) string {
	is := map[bool]string{true: "is", false: "probably is"}[d.System.Sure()]
	if d.Type == "disk" {
		return is + " the operating system's disk"
	}
	return is + " a part of the operating system's disk"
}

// refusal says why the diskmaker will not, or may not, give a volume a disk that it lists. It is "" if nothing is known to stand in the way.
func refusal(f *survey.Fate, w *survey.Wish) string {
	if f.PV != nil {
		return fmt.Sprintf("refuses, since it is held by a PV of %s, in class %s", f.PV.OwnerID(), f.PV.Spec.StorageClassName)
	}
	if free := f.Disk.Free(); !free.Possible() {
		return "refuses, since " + free.Why
	}
	for _, other := range f.Wishes {
		if other.Class != w.Class && other.Gets.Plausible() && other.Fits.Sure() && f.Disk.Data() == "" {
			return fmt.Sprintf("may give to class %s instead, since %s asks for it too", other.Class, other.Owner)
		}
	}
	return ""
}

func dataFate(report *survey.Report, w *survey.Wish) string {
	fate := "its new PV would give that to a claim, or erase it"
	if w.ForceWipe {
		fate = "force wipe would erase that"
	}
	if report.Doubt != "" {
		fate += ", unless the disk has a PV that the hardware lacks"
	}
	return fate
}

// soften makes a warning of each set-takes-formatted whose set can reach only devices that the hardware shows to be blank.
func soften(findings finding.List, survey *survey.Survey) {
	for i, f := range findings {
		if f.Rule == "set-takes-formatted" && shownBlank(survey, f.Object) {
			findings[i].Severity = finding.Warning
		}
	}
}

func shownBlank(found *survey.Survey, set string) bool {
	i := slices.IndexFunc(found.Coverage, func(c *survey.Coverage) bool { return c.Owner.String() == set })
	if i < 0 || found.Coverage[i].Open || found.Coverage[i].Nodes == 0 || len(found.Absent(found.Coverage[i].Selector)) > 0 {
		return false
	}
	request := found.Coverage[i].Request
	for _, report := range found.Reports {
		if slices.ContainsFunc(report.Visits, func(v *survey.Visit) bool { return v.Request == request }) && !report.Node.Shows(request.Filter) {
			return false
		}
		for _, f := range report.Fates {
			if w := f.Wish(request); w != nil && w.Gets.Possible() && (!f.Disk.Filesystem.Known || f.Disk.Data() != "") {
				return false
			}
		}
	}
	return true
}
