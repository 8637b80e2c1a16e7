package reach

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/functions/device"
)

// Survey is what a setup does on all the nodes of a cluster.
type Survey struct {
	// Reports has one for each node of the hardware, in its order.
	Reports []*Report
	// Whole is whether the hardware has every node of the cluster, as a dump of its Nodes does.
	Whole bool
	// Coverage has an entry for each request, in the setup's order.
	Coverage []*Coverage
}

// Coverage is how much of what a request asks for is in the hardware.
type Coverage struct {
	*Request
	// Nodes is how many nodes of the hardware the request selects, or may.
	Nodes int
	// Absent is the hosts that its selector names and that the hardware lacks.
	Absent []string
	// Open is whether it may select nodes that the hardware lacks.
	Open bool
	// Exists answers, for each of a volume's paths, whether any selected node has it.
	Exists []device.Answer
}

// Survey returns what the setup does on the hardware.
func (s *Setup) Survey(hardware *Hardware) *Survey {
	survey := &Survey{}
	known := map[string]bool{}
	for _, node := range hardware.Nodes {
		if known[node.Name] = true; node.Object != nil {
			survey.Whole, known[node.Object.Labels[corev1.LabelHostname]] = true, true
		}
	}
	coverage := map[*Request]*Coverage{}
	for _, r := range s.Requests {
		hosts, only := r.Selector.Hosts()
		c := &Coverage{Request: r, Absent: slices.DeleteFunc(hosts, func(host string) bool { return known[host] })}
		c.Open = !survey.Whole && (!only || len(c.Absent) > 0)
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
			coverage[v.Request].Nodes++
		}
		survey.Reports = append(survey.Reports, report)
	}
	return survey
}
