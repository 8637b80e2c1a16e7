package impact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
)

// basis is what the hardware needs to know of a consequence in order to settle it. Without one, it is left alone.
type basis struct {
	cause cause
	// lead is the message's beginning if the hardware confirms it. The disks follow it.
	lead string
}

// cause is which part of a request changed.
type cause int

const (
	byAnything cause = iota
	byLabels
	byTaints
	byFilter
	// byDefaults is the default exclusions, which name no real disk. They strand only what the hardware shows.
	byDefaults
)

// mostDisks is how many disks a message names.
const mostDisks = 6

// settle names the real disks of a consequence, and reports whether it still stands.
// Hardware can be stale, so it rules out neither a wipe nor anything that is certain.
func (c *comparison) settle(found *Consequence) (stands bool) {
	b, has := c.bases[found.Message]
	if c.surveys == nil || !has {
		return b.cause != byDefaults
	}
	var e evidence
	if found.Impact == Strand {
		e = c.gather(found, b.cause, c.surveys.before, c.lost)
	} else {
		e = c.gather(found, b.cause, c.surveys.after, c.gained)
	}
	if b.cause == byDefaults && len(e.disks) == 0 {
		return false
	}
	whole, confirmed := len(e.open) == 0 && !e.beyond, slices.ContainsFunc(e.disks, func(d survey.Row) bool { return d.Certain })
	if whole && len(e.disks) == 0 && !found.Certain && found.Impact != Wipe {
		note := "The hardware rules out that " + strings.TrimSuffix(b.lead, ".")
		if found.Impact == Strand {
			note = b.lead + " The hardware rules out a strand in class " + found.Class
		}
		c.notes = append(c.notes, note+": "+e.nothing(found.Impact)+".")
		return false
	}
	sentences := []string{found.Message}
	if whole && confirmed {
		sentences[0] = b.lead
	}
	slices.SortStableFunc(e.disks, func(a, b survey.Row) int { return urgency(a) - urgency(b) })
	switch {
	case len(e.disks) > 0:
		if sentences = append(sentences, tell(e.disks)); slices.ContainsFunc(e.disks, func(d survey.Row) bool { return d.Reason == notYetSaved }) {
			sentences = append(sentences, "The hardware does not show all of these PVs, but the old side makes them once it is synced.")
		}
	case whole:
		sentences = append(sentences, "The hardware shows that "+e.nothing(found.Impact)+", but it may be out of date.")
	case len(e.cleared) > 0 && !found.Certain && found.Impact != Wipe:
		sentences = append(sentences, "The hardware rules this out on "+few(e.cleared)+".")
	}
	if len(e.spared) > 0 {
		sentences = append(sentences, tell(e.spared))
	}
	if len(e.open) > 0 {
		sentences = append(sentences, "The hardware tells too little about "+few(e.open)+".")
	}
	if e.beyond {
		sentences = append(sentences, "It may also happen on nodes that the hardware does not cover.")
	}
	found.Message, found.Certain, found.Disks = strings.Join(sentences, " "), found.Certain || confirmed, slices.Concat(e.disks, e.spared)
	return true
}

// nothing says that an impact happens to no disk.
func (e evidence) nothing(i Impact) string {
	if len(e.cleared) == 0 {
		return "no node is concerned"
	}
	return map[Impact]string{Wipe: "no disk is newly erased", Strand: "no PV is left behind", Claim: "no further disk is taken"}[i] + " on " + few(e.cleared)
}

// urgency puts first the disks that have a claim or data, and then those that are certain.
func urgency(d survey.Row) int {
	switch {
	case d.Claim != "" || d.Data() != "" && d.Outcome != survey.Strand:
		return 0
	case d.Certain:
		return 1
	}
	return 2
}

// tell says in one sentence what happens to the first few disks.
func tell(disks []survey.Row) string {
	var clauses []string
	node := ""
	for i, d := range disks[:min(len(disks), mostDisks)] {
		clause := happening(d)
		switch {
		case d.Outcome == survey.Strand && i == 0:
			clause = "it " + clause
		case d.Outcome != survey.Strand && d.Node != node:
			clause, node = "on "+d.Node+" it "+clause, d.Node
		}
		clauses = append(clauses, clause)
	}
	if rest := len(disks) - mostDisks; rest > 0 {
		clauses = append(clauses, fmt.Sprintf("and likewise %d more, which --format json lists", rest))
	}
	sentence := strings.Join(clauses, "; ")
	return strings.ToUpper(sentence[:1]) + sentence[1:] + "."
}

func happening(d survey.Row) string {
	var which string
	switch {
	case d.Claim != "" && d.Outcome == survey.Wipe:
		which = ", the disk of " + d.PV + ", bound to " + d.Claim
	case d.Claim != "":
		which = ", bound to " + d.Claim
	case d.Data() != "" && d.Outcome != survey.Strand:
		which = ", which holds " + d.Data()
	case d.Shared() != "":
		which = ", though " + d.Shared()
	case d.SizeBytes > 0 && d.Outcome != survey.Strand:
		which = " (" + device.HumanSize(d.SizeBytes) + ")"
	}
	switch d.Outcome {
	case survey.Strand:
		return either(d.Certain, "strands ", "may strand ") + cmp.Or(d.PV, "a PV of "+d.Name()) + " on " + d.Node + which
	case survey.Wipe:
		return either(d.Certain, "erases ", "may erase ") + d.Name() + which
	case survey.Take:
		return either(d.Certain, "takes ", "may take ") + d.Name() + which
	case survey.Keep:
		return "already has " + d.Name() + ", as " + d.PV
	}
	return "does not get " + d.Name() + " (" + d.Reason + ")"
}
