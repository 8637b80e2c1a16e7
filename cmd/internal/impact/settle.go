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
	// byFates is none: only the fates show the consequence.
	byFates
)

// mostDisks is how many disks a message names.
const mostDisks = 6

// settle gives the consequences of one impact their real disks and their words. It drops those that
// the hardware rules out, and adds one for each volume or set whose disks only the fates tell of.
func (c *comparison) settle(i Impact, all []Consequence) (standing []Consequence) {
	hits := c.hits(i)
	slices.SortStableFunc(hits, func(a, b hit) int { return urgency(a.Row) - urgency(b.Row) })
	struck := map[string]bool{}
	for _, h := range hits {
		best := -1
		for at := range all {
			if fit := all[at].fit(h); fit > 0 && (best < 0 || fit > all[best].fit(h)) {
				best = at
			}
		}
		if best < 0 && h.implied {
			continue
		} else if best < 0 {
			best, all = len(all), append(all, ofFates(i, h))
		}
		all[best].Disks, struck[h.Node] = append(all[best].Disks, h.Row), true
	}
	for _, found := range all {
		told := slices.ContainsFunc(hits, func(h hit) bool { return found.fit(h) > 0 })
		switch found.Impact = i; {
		case found.cause == byFates:
			found.Certain, found.Message = anyCertain(found.Disks), found.Message+" "+tell(found.Disks)
		case found.request != nil && !c.stands(&found, told, struck):
			continue
		}
		standing = append(standing, found)
	}
	return standing
}

// fit is 0 unless a hit is of the consequence's request, and higher the better the consequence explains it.
func (found *Consequence) fit(h hit) (score int) {
	if found.request == nil && found.cause != byFates || found.Object != h.Object || found.Class != h.Class {
		return 0
	}
	if slices.Contains(found.Devices, h.path) {
		score += 2
	}
	if found.byNode() == h.byNode {
		score++
	}
	return score + 1
}

// ofFates returns the consequence for a hit that the selectors do not foretell.
func ofFates(i Impact, h hit) Consequence {
	says := map[Impact]struct {
		happens string
		advice
	}{
		Wipe:   {"has force wipe, and reaches further disks for", checkWipe},
		Strand: {"does not ask for all of its PVs in", checkStranded},
		Claim:  {"gets further disks for", checkTaken},
	}[i]
	return Consequence{Object: h.Object, Class: h.Class, Advice: says.do, Revert: says.revert, cause: byFates,
		Message: fmt.Sprintf("%s %s class %s.", h.Object, says.happens, h.Class)}
}

func anyCertain(disks []survey.Row) bool {
	return slices.ContainsFunc(disks, func(d survey.Row) bool { return d.Certain })
}

// stands words a consequence of the selectors, and reports whether it still holds. Hardware can be stale, so it rules out no wipe, and
// nothing that is certain unless the disks are dead. told is whether the impact has any disk of the request, and struck has all its nodes.
func (c *comparison) stands(found *Consequence, told bool, struck map[string]bool) bool {
	if c.plans == nil || found.cause == byDefaults && len(found.Disks) == 0 {
		found.Message = found.forecast(found.Certain)
		return found.cause != byDefaults
	}
	p := c.prove(found)
	refutable := found.Impact != Wipe && (!found.Certain || p.dead || told && found.Impact == Claim)
	p.cleared = slices.DeleteFunc(p.cleared, func(node string) bool { return struck[node] })
	if anyCertain(found.Disks) || len(found.Disks) > 0 && found.Impact == Strand && len(p.unseen) == 0 {
		found.Certain = anyCertain(found.Disks)
	}
	sentences := []string{found.forecast(found.Certain)}
	none := map[Impact]string{Wipe: "no disk is newly erased", Strand: "no PV is left behind", Claim: "no further disk is taken"}[found.Impact] + " on " + few(p.cleared)
	if len(p.cleared) == 0 {
		none = "no disk is concerned"
	}
	switch {
	case anyCertain(found.Disks) && p.whole():
		sentences = []string{found.event(true), tell(found.Disks)}
	case len(found.Disks) > 0:
		sentences = append(sentences, tell(found.Disks))
	case refutable && p.dead && p.whole():
		c.notes = append(c.notes, Note{Text: found.event(false) + " That strands nothing, since the hardware shows that " + few(found.Devices) + " is lost."})
		return false
	case told && refutable && p.whole():
		return false
	case told:
	case refutable && p.whole():
		c.notes = append(c.notes, Note{Text: sentences[0] + " The hardware rules this out: " + none + "."})
		return false
	case p.whole():
		sentences = append(sentences, "The hardware shows that "+none+", but it may be out of date.")
	case refutable && len(p.cleared) > 0 && len(p.unseen) == 0:
		sentences = append(sentences, "The hardware rules this out on "+few(p.cleared)+".")
	}
	if len(p.unseen) > 0 {
		sentences = append(sentences, "The hardware does not show "+few(p.unseen)+", so it may be out of date.")
	}
	if len(p.open) > 0 {
		sentences = append(sentences, "The hardware tells too little about "+few(p.open)+".")
	}
	if p.beyond {
		sentences = append(sentences, "It may also happen on nodes that the hardware does not cover.")
	}
	found.Message = strings.Join(sentences, " ")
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
	}
	return either(d.Certain, "takes ", "may take ") + d.Name() + which
}
