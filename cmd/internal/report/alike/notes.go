package alike

import (
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Note is a sentence about a cluster, which is "" outside a fleet. Names is the cluster's nodes.
type Note struct {
	Cluster, Text string
	Names         []string
}

// Once returns the notes' sentences. One that several clusters share, but for their own names, is said once and names them.
func Once(notes []Note) (sentences []string) {
	for _, group := range Group(notes, func(n Note) []string {
		if n.Cluster == "" {
			return []string{n.Text}
		}
		var own Own
		own.Names(n.Cluster)
		own.Names(n.Names...)
		return []string{own.Mask(n.Text)}
	}) {
		var clusters []string
		for _, n := range group {
			clusters = append(clusters, n.Cluster)
		}
		sentence := group[0].Text
		if clusters = slices.Compact(clusters); clusters[0] != "" {
			sentence = clusters[0] + ": " + sentence
		}
		if others := clusters[1:]; len(others) > 0 {
			sentence += " Likewise in " + report.Count(len(others), "more cluster") + ": " + finding.Few(others, 6) + "."
		} else if len(group) > 1 {
			sentence += " Likewise on " + report.Count(len(group)-1, "more node") + "."
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}
