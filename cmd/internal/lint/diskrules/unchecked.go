package diskrules

import (
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// This file checks the hardware itself, so that silence is never taken for approval.

// gaps reports, once for a cluster, what the hardware did not allow to be checked.
func (h *hardwareCheck) gaps(ignores func(finding.Finding) bool) {
	gaps := h.survey.Gaps()
	// An ignore entry that vouches for some disks must not hide the other gaps.
	if ignores(h.unchecked(slices.DeleteFunc(slices.Clone(gaps), func(gap survey.Gap) bool { return !gap.Assumable }))) {
		gaps = slices.DeleteFunc(gaps, func(gap survey.Gap) bool { return gap.Assumable })
	}
	if len(gaps) > 0 {
		h.report.Append(h.unchecked(gaps))
	}
}

func (h *hardwareCheck) unchecked(gaps []survey.Gap) finding.Finding {
	var clauses []string
	var about []finding.Subject
	for _, gap := range gaps {
		clauses, about = append(clauses, gap.Says), append(about, gap.About...)
	}
	return finding.New("unchecked", finding.Place{File: h.st.Name}, "the hardware does not let every disk be checked: "+strings.Join(clauses, "; "),
		`collect it again as "lvrender explain hardware" describes; lvrender plan says what each disk lacks`, about...)
}

// mismatches reports the files that cannot all be true.
func (h *hardwareCheck) mismatches() {
	var clauses, nodes []string
	for _, mismatch := range h.survey.Mismatches {
		clauses, nodes = append(clauses, mismatch.Why), append(nodes, mismatch.Nodes...)
	}
	if len(clauses) > 0 {
		h.report.Append(finding.New("hardware-mismatch", finding.Place{File: h.st.Name}, "the hardware cannot all be true: "+finding.Few(clauses, 4),
			"collect those nodes' files again, each under its own name; if a disk was moved, retire its old PV first", aboutNodes(schemas.Sorted(nodes))...))
	}
}
