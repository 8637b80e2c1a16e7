package reach

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/functions/device"
	"github.com/lvrender/lvrender/functions/inventory"
)

// Survey is what a setup does on all the nodes of a cluster.
type Survey struct {
	Hardware *Hardware
	// Reports has one for each node of the hardware, in its order.
	Reports []*Report
	// Whole is whether the hardware has every node of the cluster, as a dump of its Nodes does.
	Whole bool
	// Coverage has an entry for each request, in the setup's order.
	Coverage []*Coverage

	// hosts has the nodes by name and by hostname label.
	hosts map[host]bool
}

// host is one way to ask for a node: key is its hostname label or its name field.
type host struct{ key, value string }

// Coverage is how much of what a request asks for is in the hardware.
type Coverage struct {
	*Request
	// Nodes is how many nodes of the hardware the request selects and a diskmaker serves, or may.
	Nodes int
	// Open is whether it may select nodes that the hardware lacks.
	Open bool
	// Exists answers, for each of a volume's paths, whether any selected node has it.
	Exists []device.Answer
}

// Unplaced reports whether the hardware leaves open where the i-th of the Paths leads, if anywhere.
func (c *Coverage) Unplaced(i int) bool {
	return c.Exists[i].Truth != device.No && c.Exists[i].Truth < device.Likely
}

// Survey returns what the setup does on the hardware.
func (s *Setup) Survey(hardware *Hardware) *Survey {
	survey := &Survey{Hardware: hardware, hosts: map[host]bool{}}
	for _, node := range hardware.Nodes {
		hostname := node.Name
		if node.Object != nil {
			survey.Whole, hostname = true, node.Object.Labels[corev1.LabelHostname]
		}
		survey.hosts[host{metav1.ObjectNameField, node.Name}], survey.hosts[host{corev1.LabelHostname, hostname}] = true, true
	}
	coverage := map[*Request]*Coverage{}
	for _, r := range s.Requests {
		c := &Coverage{Request: r, Open: survey.Open(r.Selector)}
		unseen := device.Answer{Truth: device.No}
		if c.Open {
			unseen = device.Answer{Truth: device.Unlikely, Why: "it may be on a node that the hardware does not cover" + askCluster}
		}
		c.Exists = slices.Repeat([]device.Answer{unseen}, len(r.Paths))
		survey.Coverage, coverage[r] = append(survey.Coverage, c), c
	}
	for _, node := range hardware.Nodes {
		report := s.on(node, func(r *Request, path int, exists device.Answer) {
			if best := &coverage[r].Exists[path]; exists.Truth >= best.Truth {
				*best = exists
			}
		})
		for _, v := range report.Visits {
			if v.mayBeServed() {
				coverage[v.Request].Nodes++
			}
		}
		survey.Reports = append(survey.Reports, report)
	}
	return survey
}

// Absent returns, sorted, the hosts that a selector names and that the hardware lacks.
func (s *Survey) Absent(selector *Selector) (absent []string) {
	named, _ := selector.named()
	for _, h := range named {
		if !s.hosts[h] {
			absent = append(absent, h.value)
		}
	}
	return inventory.Set(absent)
}

// Open reports whether a selector may match nodes that the hardware lacks.
func (s *Survey) Open(selector *Selector) bool {
	if s.Whole {
		return false
	}
	_, only := selector.named()
	return !only || len(s.Absent(selector)) > 0
}
