package survey

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/placement"
)

// Survey is what a setup does on all the nodes of a cluster.
type Survey struct {
	Hardware *hardware.Hardware
	// Reports has one for each node of the hardware, in its order.
	Reports []*Report
	// Whole is whether the hardware has every node of the cluster, as a dump of its Nodes does.
	Whole bool
	// Coverage has an entry for each request, in the setup's order.
	Coverage []*Coverage
	// Mismatches has the hardware's, and those that the PVs show.
	Mismatches []hardware.Mismatch

	// hosts has the nodes by name and by hostname label.
	hosts map[placement.Host]bool
	// byWWN has the disks by their TwinKey.
	byWWN map[string][]*Fate
}

// Coverage is how much of what a request asks for is in the hardware.
type Coverage struct {
	*Request
	// Nodes is how many nodes of the hardware the request selects and a diskmaker serves, or may.
	Nodes int
	// Open is whether it may select nodes that the hardware lacks.
	Open bool
	// Exists answers, for each of a volume's paths, whether any selected node has it.
	Exists []device.Answer

	paths *device.Paths
	// doubted is set once Exists has the answers of a node that may have any by-id path. Another such node adds only its own disks.
	doubted bool
}

// Unplaced reports whether the hardware leaves open where the i-th of the Paths leads, if anywhere.
func (c *Coverage) Unplaced(i int) bool {
	return c.Exists[i].Possible() && !c.Exists[i].Probable()
}

// Survey returns what the setup does on the hardware.
func (s *Setup) Survey(hardware *hardware.Hardware) *Survey {
	survey := &Survey{Hardware: hardware, Mismatches: slices.Clone(hardware.Mismatches), hosts: map[placement.Host]bool{}}
	for _, node := range hardware.Nodes {
		hostname := node.Name
		if node.Object != nil {
			survey.Whole, hostname = true, node.Object.Labels[corev1.LabelHostname]
		}
		survey.hosts[placement.Host{Key: metav1.ObjectNameField, Value: node.Name}], survey.hosts[placement.Host{Key: corev1.LabelHostname, Value: hostname}] = true, true
	}
	for _, r := range s.Requests {
		c := &Coverage{Request: r, Open: survey.Open(r.Selector), paths: device.NewPaths(r.Paths)}
		unseen := device.Answer{Truth: device.No}
		if c.Open {
			unseen = device.Answer{Truth: device.Unlikely, Why: "it may be on a node that the hardware does not cover" + askCluster}
		}
		c.Exists = slices.Repeat([]device.Answer{unseen}, len(r.Paths))
		survey.Coverage = append(survey.Coverage, c)
	}
	for _, node := range hardware.Nodes {
		survey.Reports = append(survey.Reports, s.on(node, survey.Whole && node.Object == nil && blind(node), survey.Coverage))
	}
	survey.shareAcross()
	for _, r := range survey.Reports {
		for _, mismatch := range survey.Mismatches {
			if r.Doubt == "" && slices.Contains(mismatch.Nodes, r.Node.Name) {
				r.Doubt = mismatch.Why + "; collect those files again"
			}
		}
		// A doubt spares the system's disk, which can have no PV whatever else is unknown, and the PVs that lead to their disks.
		for _, f := range r.Fates {
			f.Certain = f.Certain && (r.Doubt == "" || f.Disk.IsSystemDisk() || f.PV != nil && !f.Faulty())
		}
	}
	return survey
}

// Absent returns, sorted, the hosts that a selector names and that the hardware lacks.
func (s *Survey) Absent(selector *placement.Selector) (absent []string) {
	named, _ := selector.Named()
	for _, h := range named {
		if !s.hosts[h] {
			absent = append(absent, h.Value)
		}
	}
	return schemas.Sorted(absent)
}

// Open reports whether a selector may match nodes that the hardware lacks.
func (s *Survey) Open(selector *placement.Selector) bool {
	if s.Whole {
		return false
	}
	_, only := selector.Named()
	return !only || len(s.Absent(selector)) > 0
}
