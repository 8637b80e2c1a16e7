package plan

import (
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
)

// asJSON gives a fleet the shape of one cluster. Each entry then names its cluster.
func asJSON(r Report) []byte {
	all := Plan{Disks: []survey.Row{}, Missing: []Path{}, Unplaced: []Path{}, Classes: []Class{}, UnknownNodes: []Node{}, Notes: []string{}}
	for _, p := range r.Plans {
		all.Disks, all.Classes, all.UnknownNodes = append(all.Disks, p.Disks...), append(all.Classes, p.Classes...), append(all.UnknownNodes, p.UnknownNodes...)
		all.Missing, all.Unplaced = append(all.Missing, p.Missing...), append(all.Unplaced, p.Unplaced...)
		for _, note := range p.Notes {
			all.Notes = append(all.Notes, p.prefix()+note)
		}
		if p.Date != "" && (all.Date == "" || p.Date < all.Date) {
			all.Date = p.Date
		}
	}
	return report.JSON(struct {
		Version int `json:"version"`
		Plan
		Failed []string `json:"failed,omitempty"`
	}{report.JSONVersion, all, r.Failed})
}
