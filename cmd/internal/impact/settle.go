package impact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
)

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

// settle gives a consequence its real disks and its words, and reports whether it still stands.
// Hardware can be stale, so it rules out neither a wipe nor anything that is certain.
func (c *comparison) settle(found *Consequence) (stands bool) {
	var e evidence
	switch {
	case c.surveys == nil:
		found.Message = found.forecast(found.Certain)
		return found.cause != byDefaults
	case found.Impact == Strand:
		e = c.gather(found, c.surveys.before, c.lost)
	default:
		e = c.gather(found, c.surveys.after, c.gained)
	}
	refutable := !found.Certain && found.Impact != Wipe
	switch {
	case len(e.disks) > 0:
	case found.cause == byDefaults:
		return false
	case refutable && e.whole():
		c.notes = append(c.notes, Note{Text: found.forecast(false) + " The hardware rules this out: " + e.nothing(found.Impact) + "."})
		return false
	}
	slices.SortStableFunc(e.disks, func(a, b survey.Row) int { return urgency(a) - urgency(b) })
	confirmed := slices.ContainsFunc(e.disks, func(d survey.Row) bool { return d.Certain })
	lead := found.forecast(found.Certain)
	if confirmed && e.whole() {
		lead = found.event(true)
	}
	found.Message = strings.Join(append([]string{lead}, e.sentences(found.Impact, refutable)...), " ")
	found.Certain, found.Disks = found.Certain || confirmed, slices.Concat(e.disks, e.spared)
	return true
}

// event says what the change does to the request.
func (found *Consequence) event(sure bool) string {
	switch found.Impact {
	case Strand:
		return fmt.Sprintf("%s %s.", found.Object, found.detail)
	case Wipe:
		doubt := ""
		if found.Doubt != nil {
			doubt, sure = found.Doubt.String()+". ", false
		}
		return fmt.Sprintf("%sForce wipe in %s %s %s, of class %s, on %s%s.", doubt, found.Object, either(sure, "now reaches", "may now reach"), few(found.Devices), found.Class, found.Nodes, found.detail)
	}
	return fmt.Sprintf("%s %s %s for class %s on %s%s.", found.Object, either(sure, "claims", "may claim"), cmp.Or(few(found.Devices), "more disks"), found.Class, found.Nodes, found.detail)
}

// forecast is the event, and what follows from it as far as the input tells.
func (found *Consequence) forecast(sure bool) string {
	if found.Impact != Strand {
		return found.event(sure)
	}
	what := either(found.request.Filter == nil, "the PVs of "+few(found.Devices), "its PVs")
	return fmt.Sprintf("%s That %s %s in class %s on %s.", found.event(sure), either(sure, "strands", "may strand"), what, found.Class, found.Nodes)
}

func (e evidence) whole() bool { return len(e.open) == 0 && !e.beyond }

// sentences says what the hardware shows, and what it leaves open.
func (e evidence) sentences(i Impact, refutable bool) (sentences []string) {
	switch {
	case len(e.disks) > 0:
		if sentences = append(sentences, tell(e.disks)); e.unsaved {
			sentences = append(sentences, "The hardware does not show all of these PVs, but the old side makes them once it is synced.")
		}
	case e.whole():
		sentences = append(sentences, "The hardware shows that "+e.nothing(i)+", but it may be out of date.")
	case len(e.cleared) > 0 && refutable:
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
	return sentences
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
