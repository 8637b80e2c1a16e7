package diff

import (
	"context"

	"al.essio.dev/pkg/shellescape"

	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Outcome is one cluster's change, or its failure. Outside a fleet it has no name.
type Outcome = load.Outcome[*Change]

// Run compares the sides that [load.Pairs] finds. An error is one that stops the whole run; a failed cluster of a fleet is among the outcomes.
func Run(ctx context.Context, request load.Request, base string) ([]Outcome, error) {
	outcomes, unread, err := load.Pairs(ctx, request, base, Between)
	// In a fleet, each file that no side read stands as a cluster of its own.
	for _, gone := range unread {
		if request.Each {
			outcomes = append(outcomes, Outcome{Cluster: load.Cluster{Name: gone.Path}, Value: &Change{}})
		}
		outcomes[len(outcomes)-1].Value.add(mayStrand(gone.Files, gone.Path, request.Each))
	}
	return outcomes, err
}

func mayStrand(files []string, path string, each bool) impact.Consequence {
	advice := "To compare it, add its old path to the command: " + finding.Printable(shellescape.Quote(path))
	if each {
		advice = "To compare it, quote the pattern, or add the old path of its cluster to the command. " +
			"For a renamed cluster, give its old and its new path without --each."
	}
	return impact.Consequence{
		Impact: impact.Strand,
		Message: "The change deletes or renames " + finding.Few(files, 4) + ". That was not read for the old side, and may have volumes, sets or their config. " +
			"If it was part of this input, any disks that the new side lacks are stranded.",
		Advice: advice,
	}
}
