package lint

import (
	"github.com/lvrender/lvrender/functions/reach"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Unchecked says, in whole sentences, what the hardware did not allow to be
// checked, so that silence is not taken for approval. The survey may be nil.
func Unchecked(survey *reach.Survey) []string {
	if survey == nil {
		return nil
	}
	const most = 6
	notes := survey.Gaps()
	if nodes := survey.Unknown(); len(nodes) > 0 {
		notes = append(notes, "The hardware does not tell the disks of "+finding.Few(nodes, most)+", so nothing was checked there.")
	}
	var paths []string
	for _, c := range survey.Coverage {
		for i := range c.Exists {
			if c.Unplaced(i) {
				paths = append(paths, c.Paths[i])
			}
		}
	}
	if len(paths) > 0 {
		notes = append(notes, "The hardware does not tell where "+finding.Few(paths, most)+" may lead; lvrender plan says which source would.")
	}
	return notes
}
