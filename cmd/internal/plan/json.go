package plan

import (
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
)

// asJSON gives a fleet the shape of one cluster. Each entry then names its cluster.
func asJSON(r Report) []byte {
	all := Plan{Disks: []survey.Row{}, Missing: []Path{}, Unplaced: []Path{}, Classes: []Class{}, UnknownNodes: []Node{}, Notes: []string{}}
	var clusters []total
	for _, p := range r.Plans {
		all.Disks, all.Classes, all.UnknownNodes = append(all.Disks, p.Disks...), append(all.Classes, p.Classes...), append(all.UnknownNodes, p.UnknownNodes...)
		all.Missing, all.Unplaced = append(all.Missing, p.Missing...), append(all.Unplaced, p.Unplaced...)
		for _, note := range p.Notes {
			all.Notes = append(all.Notes, p.prefix()+note)
		}
		if all.Date = earlier(all.Date, p.Date); r.Fleet || r.Summary {
			clusters = append(clusters, p.total())
		}
	}
	return report.JSON(struct {
		Version int `json:"version"`
		Plan
		Clusters []total  `json:"clusters,omitempty"`
		Failed   []string `json:"failed,omitempty"`
	}{report.JSONVersion, all, clusters, r.Failed})
}

// total sums up one cluster.
type total struct {
	Cluster  string                 `json:"cluster"`
	Release  string                 `json:"release"`
	Bytes    int64                  `json:"capacityBytes"`
	Outcomes map[survey.Outcome]int `json:"outcomes"`
}

func (p *Plan) total() total {
	t := total{Cluster: p.Cluster, Release: p.Release, Outcomes: map[survey.Outcome]int{}}
	for _, outcome := range survey.Outcomes() {
		t.Outcomes[outcome] = 0
	}
	for _, d := range p.Disks {
		t.Outcomes[d.Outcome]++
	}
	for _, class := range p.Classes {
		t.Bytes += class.Bytes
	}
	return t
}
