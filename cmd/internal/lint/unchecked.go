package lint

import (
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Unchecked says, in whole sentences, what the hardware did not allow to be
// checked, so that silence is not taken for approval. The survey may be nil.
func Unchecked(survey *survey.Survey) []string {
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
	var disks []string
	for _, report := range survey.Reports {
		for _, fate := range report.Fates {
			if report.Doubt == "" && !fate.Certain && len(fate.Wishes) > 0 {
				disks = append(disks, fate.Disk.String()+" on "+report.Node.Name)
			}
		}
	}
	if len(disks) > 0 {
		notes = append(notes, "It is not certain what is on, or what becomes of, "+finding.Few(disks, most)+"; lvrender plan says why.")
	}
	return notes
}
