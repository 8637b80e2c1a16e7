package diskrules

import (
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/placement"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// This file checks that what a volume or set asks for is there.

// selectors needs a dump of the Nodes. Other sources can be of some nodes only.
func (h *hardwareCheck) selectors() {
	if !h.survey.Whole {
		return
	}
	const remedy = "compare it with kubectl get nodes --show-labels, or save the hardware again if the node is new"
	check := func(source *yaml.RNode, written *corev1.NodeSelector) {
		selector := placement.NewSelector(written)
		if absent := h.survey.Absent(selector); len(absent) > 0 {
			h.report.Append(h.st.Report.At("missing-node", source, "spec.nodeSelector", "names "+finding.Few(absent, mostPlaces)+", which the cluster does not have", remedy, aboutNodes(absent)...))
		} else if !slices.ContainsFunc(h.survey.Hardware.Nodes, func(n *hardware.Node) bool { return selector.On(n.Name, n.Object).Possible() }) {
			h.report.Append(h.st.Report.At("missing-node", source, "spec.nodeSelector", "matches none of the cluster's nodes", remedy))
		}
	}
	for _, r := range h.st.Resources {
		if !r.Retired() {
			check(r.Source, r.Placement.NodeSelector)
		}
	}
	check(h.st.Config.Source, h.st.Config.Object.Spec.NodeSelector)
}

// missingPaths passes over a volume that selects no node and the path of a lost or broken PV, which have findings of their own.
func (h *hardwareCheck) missingPaths() {
	faulty := map[string]bool{}
	for _, report := range h.survey.Reports {
		for _, f := range report.Fates {
			for _, w := range f.Wishes {
				faulty[w.Path] = faulty[w.Path] || f.Faulty() && w.Owns(f.PV)
			}
		}
	}
	for _, c := range h.survey.Coverage {
		for i, exists := range c.Exists {
			if !exists.Possible() && c.Nodes > 0 && !faulty[c.Paths[i]] {
				h.missing[c.Owner]++
				h.saw(sighting{rule: "missing-device", owner: c.Owner, class: c.Class, path: c.Paths[i], after: " is on none of the selected nodes",
					remedy: "copy the path from ls -l /dev/disk/by-id on the node, or save the hardware again if the disk is new"}, c.Paths[i], finding.Subject{Device: c.Paths[i]})
			}
		}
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
	case slices.ContainsFunc(report.Fates, func(f *survey.Fate) bool { return f.Faulty() && v.Owns(f.PV) }):
	case v.Filter == nil && !found.Possible() && paths > h.missing[v.Owner]:
		h.saw(sighting{rule: "missing-device", owner: v.Owner, at: "spec.storageClassDevices", before: "none of the listed paths is on ", after: ", which the volume selects",
			remedy: "list a disk of each selected node, or narrow nodeSelector"}, node, finding.Subject{Node: node})
	case v.Filter != nil && nearMiss(report, v) != "":
		h.saw(sighting{rule: "set-takes-nothing", owner: v.Owner, at: "spec.deviceInclusionSpec", before: "the set will probably match no disk on ", after: ", since " + nearMiss(report, v),
			remedy: "mend the filter"}, node, finding.Subject{Node: node})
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

// nearMiss says why a set is unlikely to match the disks that come closest, or is "" if it may well match one or comes near none.
func nearMiss(report *survey.Report, set *survey.Visit) (why string) {
	for _, f := range report.Fates {
		if w := f.Wish(set.Request); w != nil && w.Fits.Plausible() {
			return ""
		} else if w != nil {
			why = w.Fits.Why
		}
	}
	return why
}

// shows reports whether the hardware has every device that a set, given as Kind/name, can reach.
func (h *hardwareCheck) shows(set string) bool {
	c := h.coverage(set)
	return c != nil && !c.Open && c.Nodes > 0 && len(h.survey.Absent(c.Selector)) == 0 && !slices.ContainsFunc(h.survey.Reports, func(r *survey.Report) bool {
		return !r.Node.Shows(c.Filter) && slices.ContainsFunc(r.Visits, func(v *survey.Visit) bool { return v.Request == c.Request && v.Served.Possible() })
	})
}

// allBlank reports whether every device that a set may get is blank.
func (h *hardwareCheck) allBlank(set string) bool {
	request := h.coverage(set).Request
	for _, report := range h.survey.Reports {
		for _, f := range report.Fates {
			if w := f.Wish(request); w != nil && w.Gets.Possible() && !f.Blank() {
				return false
			}
		}
	}
	return true
}

func (h *hardwareCheck) coverage(set string) *survey.Coverage {
	if i := slices.IndexFunc(h.survey.Coverage, func(c *survey.Coverage) bool { return c.Filter != nil && c.Owner.String() == set }); i >= 0 {
		return h.survey.Coverage[i]
	}
	return nil
}
