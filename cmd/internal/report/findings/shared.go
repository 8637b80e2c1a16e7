package findings

import (
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/report/alike"
	"github.com/lvrender/lvrender/schemas/finding"
)

const (
	// many is how many clusters must have a finding, each in a file of its own, before it is said once.
	many = 3
	// mostNamed is how many clusters, and how many files, a line names.
	mostNamed = 20
)

// shared groups the findings that differ only in their cluster, as those in a common base do.
func shared(findings finding.List) [][]finding.Finding {
	return alike.Group(findings, func(f finding.Finding) []string {
		f.Cluster = ""
		return []string{f.String()}
	})
}

// sharedAcrossFiles also groups what many clusters have in files of their own, and about disks of their own.
func sharedAcrossFiles(findings finding.List) (groups [][]finding.Finding) {
	if len(clustersOf(findings)) < many {
		return shared(findings)
	}
	for _, like := range alike.Group(findings, func(f finding.Finding) []string { return []string{alike.Finding(f)} }) {
		// Two findings of one cluster are two things to mend, however alike: its second joins the others' second.
		var rounds []finding.List
		seen := map[string]int{}
		for _, f := range like {
			round := seen[f.Cluster]
			if seen[f.Cluster]++; round == len(rounds) {
				rounds = append(rounds, nil)
			}
			rounds[round] = append(rounds[round], f)
		}
		for _, round := range rounds {
			if len(round) >= many {
				groups = append(groups, round)
			} else {
				groups = append(groups, shared(round)...)
			}
		}
	}
	return groups
}

// summary returns a group's first finding, with the clusters and the other files that have it.
func summary(group finding.List) finding.Finding {
	first, clusters := group[0], clustersOf(group)
	if len(clusters) < 2 {
		return first
	}
	where := report.Count(len(clusters), "cluster") + ": " + finding.Few(clusters, mostNamed)
	others := distinct(group, finding.Finding.Position)[1:]
	if len(others) > 0 {
		where += "; also at " + finding.Few(others, mostNamed)
	}
	same := func(a, b finding.Subject) bool { return a.WithoutPosition() == b.WithoutPosition() }
	if slices.ContainsFunc(group, func(f finding.Finding) bool {
		return f.Object != first.Object || !slices.EqualFunc(f.About, first.About, same)
	}) {
		where += "; each with its own names and disks"
	}
	first.Cluster, first.Remedy = "", first.Remedy+" ("+where+")"
	return first
}

func clustersOf(findings finding.List) []string {
	return distinct(findings, func(f finding.Finding) string { return f.Cluster })
}

// distinct returns each value once, in the order of the findings.
func distinct(findings finding.List, value func(finding.Finding) string) []string {
	var values []string
	seen := map[string]bool{}
	for _, f := range findings {
		if v := value(f); !seen[v] {
			seen[v], values = true, append(values, v)
		}
	}
	return values
}
