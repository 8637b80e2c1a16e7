package impact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas"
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

// settle gives the consequences of one impact their real disks and their words. It drops those that
// the hardware rules out, and adds one for each volume or set whose disks only the fates tell of.
func (c *comparison) settle(i Impact, all []Consequence) (standing []Consequence) {
	hits := c.hits(i)
	for _, h := range hits {
		best, bestFit := -1, 0
		for at := range all {
			if fit := all[at].fit(h); fit > bestFit {
				best, bestFit = at, fit
			}
		}
		if best < 0 && h.implied {
			continue
		} else if best < 0 {
			best, all = len(all), append(all, ofFates(i, h))
		}
		all[best].hits = append(all[best].hits, h)
	}
	for _, found := range all {
		switch found.Impact = i; {
		case found.cause == byFates:
			found.Certain, found.Message = anyCertain(found.hits), found.happens()
			found.spareCheck()
		case found.request != nil && !c.stands(&found, slices.ContainsFunc(hits, func(h hit) bool { return found.fit(h) > 0 })):
			continue
		}
		for _, h := range found.hits {
			found.Disks = append(found.Disks, h.Row)
		}
		found.Advice, found.Command, found.Revert = found.advice.do, found.command(), found.advice.revert
		standing = append(standing, found)
	}
	return standing
}

// fit is 0 unless a hit is of the consequence's request, and higher the better the consequence explains it.
// That a node goes explains its disks best, even if their paths go too, since its diskmaker must stay until they are retired.
func (found *Consequence) fit(h hit) (score int) {
	if found.request == nil && found.cause != byFates || found.Object != h.Object || found.Class != h.Class {
		return 0
	}
	if slices.Contains(found.Devices, h.path) {
		score += 2
	}
	if found.byNode() && h.byNode {
		score += 3
	} else if found.byNode() == h.byNode {
		score++
	}
	return score + 1
}

// ofFates returns the consequence for a hit that the selectors do not foretell.
func ofFates(i Impact, h hit) Consequence {
	found := Consequence{Object: h.Object, Class: h.Class, cause: byFates}
	if i == Strand {
		found.detail = "does not ask for all of its PVs"
		return checkStranded.on(h.fate.PV.OwnerID(), found)
	}
	found.advice = map[Impact]advice{Wipe: checkWipe, Claim: checkTaken}[i]
	return found
}

func anyCertain(hits []hit) bool {
	return slices.ContainsFunc(hits, func(h hit) bool { return h.Certain })
}

// spareCheck drops the call to look for data if every device is a disk that is taken, and is proved blank.
func (found *Consequence) spareCheck() {
	shown := map[string]bool{}
	for _, h := range found.hits {
		if shown[h.path] = true; !h.Certain || !h.fate.Blank() {
			return
		}
	}
	if found.Impact == Claim && found.advice != checkFilters && !slices.ContainsFunc(found.Devices, func(path string) bool { return !shown[path] }) {
		found.advice.do = ""
	}
}

// stands words a consequence of the selectors, and reports whether it still holds. Hardware can be stale, so it rules out no wipe, and nothing
// that is certain unless the disks are dead or relisted, or another consequence has them. told is whether the impact has any disk of the request.
func (c *comparison) stands(found *Consequence, told bool) bool {
	if c.plans.after.Hardware == nil || found.cause == byDefaults && len(found.hits) == 0 {
		found.Message = found.forecast()
		return found.cause != byDefaults
	}
	p := c.prove(found)
	refutable := found.Impact != Wipe && (!found.Certain || p.dead || p.relisted || told)
	switch {
	case len(found.hits) > 0:
		if anyCertain(found.hits) || found.Impact == Strand && len(p.unseen) == 0 {
			found.Certain = anyCertain(found.hits)
		}
		found.Message = found.happens()
		if todo, ok := onceProved[found.advice]; ok && found.Certain {
			found.advice = todo
		}
	case refutable && p.whole():
		if p.dead {
			c.notes = append(c.notes, Note{Text: found.event() + " That strands nothing, since the hardware shows that " + few(found.Devices) + " is lost."})
		} else if !told {
			c.notes = append(c.notes, Note{Text: found.forecast() + " The hardware rules this out."})
		}
		return false
	case p.whole() && !told:
		// What force wipe reaches is certain with no disk there, but no strand or claim is.
		found.Certain = found.Certain && found.Impact == Wipe
		found.Message = found.forecast() + " The hardware shows nothing that this would newly " + deeds[found.Impact] + ", but it may be out of date."
	case refutable && !told && len(p.cleared) > 0 && len(p.unseen) == 0:
		found.Message = found.forecast() + " The hardware rules this out on " + few(p.cleared) + "."
	default:
		found.Message = found.forecast()
	}
	if p.whole() {
		found.spareCheck()
	}
	if len(p.unseen) > 0 {
		found.Message += " The hardware does not show " + few(p.unseen) + ", so it may be out of date."
	}
	if len(p.open) > 0 {
		found.Message += " The hardware tells too little about " + few(p.open) + "."
	}
	if p.beyond {
		found.Message += " It may also happen on nodes that the hardware does not cover."
	}
	return true
}

// event says what the change does to the request.
func (found *Consequence) event() string {
	switch found.Impact {
	case Strand:
		return fmt.Sprintf("%s %s.", found.Object, found.detail)
	case Wipe:
		doubt, sure := "", found.Certain
		if found.Doubt != nil {
			doubt, sure = found.Doubt.String()+". ", false
		}
		return fmt.Sprintf("%sForce wipe in %s %s %s, of class %s, on %s%s.", doubt, found.Object, either(sure, "now reaches", "may now reach"), few(found.Devices), found.Class, found.Nodes, found.detail)
	}
	return fmt.Sprintf("%s %s %s for class %s on %s%s.", found.Object, either(found.Certain, "claims", "may claim"), cmp.Or(few(found.Devices), "more disks"), found.Class, found.Nodes, found.detail)
}

// forecast is the event, and what follows from it as far as the input tells. That does not tell which of a volume's paths a node has.
func (found *Consequence) forecast() string {
	if found.Impact != Strand {
		return found.event()
	}
	what := either(found.request.Filter == nil && !found.byNode(), "the PVs of "+few(found.Devices), "its PVs")
	return fmt.Sprintf("%s That %s %s in class %s on %s.", found.event(), either(found.Certain, "strands", "may strand"), what, found.Class, found.Nodes)
}

// happens takes the place of the forecast where the hardware shows the disks. A report lists those in a table.
func (found *Consequence) happens() string {
	switch count := tally(found.Impact, found.hits); {
	case found.Impact == Strand:
		return fmt.Sprintf("%s In class %s, that %s.", found.event(), found.Class, count)
	case found.Impact == Claim:
		return fmt.Sprintf("For class %s, %s %s%s.", found.Class, found.Object, count, found.detail)
	case found.cause == byFates:
		return fmt.Sprintf("In class %s, force wipe in %s %s.", found.Class, found.Object, count)
	default:
		return fmt.Sprintf("%s That %s.", found.event(), count)
	}
}

var deeds = map[Impact]string{Wipe: "erase", Strand: "strand", Claim: "take"}

// tally says how many disks an impact happens to, and how many it may, as in "strands 2 PVs on a, b".
func tally(i Impact, hits []hit) string {
	verb, noun := deeds[i], either(i == Strand, "PV", "disk")
	var clauses []string
	for _, certain := range []bool{true, false} {
		if some := slices.DeleteFunc(slices.Clone(hits), func(h hit) bool { return h.Certain != certain }); len(some) > 0 {
			clauses = append(clauses, either(certain, verb+"s ", "may "+verb+" ")+counted(some, noun))
		}
	}
	return strings.Join(clauses, " and ")
}

func counted(hits []hit, noun string) string {
	var nodes []string
	for _, h := range hits {
		nodes = append(nodes, h.Node)
	}
	return report.Count(len(hits), noun) + " on " + few(schemas.Sorted(nodes))
}
