package plans

import (
	"github.com/lvrender/lvrender/cmd/internal/plan"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
)

// total sums up one cluster.
type total struct {
	Cluster  string `json:"cluster"`
	Release  string `json:"release"`
	Bytes    int64  `json:"capacityBytes"`
	Outcomes tally  `json:"outcomes"`
}

// asJSON gives a fleet the shape of one cluster. Each entry then names its cluster.
func asJSON(r Report, _ report.Terminal) []byte {
	all := plan.Plan{Disks: []survey.Row{}, Missing: []plan.Path{}, Unplaced: []plan.Path{}, Classes: []plan.Class{}, UnknownNodes: []plan.Node{}, Notes: []string{}, Date: r.date()}
	var clusters []total
	for _, p := range r.Plans {
		all.Disks, all.Classes, all.UnknownNodes = append(all.Disks, p.Disks...), append(all.Classes, p.Classes...), append(all.UnknownNodes, p.UnknownNodes...)
		all.Missing, all.Unplaced = append(all.Missing, p.Missing...), append(all.Unplaced, p.Unplaced...)
		for _, note := range p.Notes {
			all.Notes = append(all.Notes, prefix(p)+note)
		}
		sum := total{Cluster: p.Cluster, Release: p.Release}
		sum.Outcomes, _ = count(p)
		for _, class := range p.Classes {
			sum.Bytes += class.Bytes
		}
		if r.Fleet || r.Summary {
			clusters = append(clusters, sum)
		}
	}
	return report.JSON(struct {
		Version int `json:"version"`
		plan.Plan
		Clusters []total  `json:"clusters,omitempty"`
		Failed   []string `json:"failed,omitempty"`
	}{report.JSONVersion, all, clusters, r.Failed})
}
