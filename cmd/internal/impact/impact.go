// Package impact predicts, with no cluster at hand, what applying one render
// over another does to the disks.
package impact

import (
	"cmp"
	"slices"
	"time"

	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Impact is a kind of consequence.
type Impact string

// The impacts. Meaning describes each.
const (
	Wipe     Impact = "wipe"
	Strand   Impact = "strand"
	Recreate Impact = "recreate"
	Partial  Impact = "partial"
	Claim    Impact = "claim"
	Restart  Impact = "restart"
	Update   Impact = "update"
)

// table has the gravest first, which is the order of a report. Update is last,
// since it takes the objects that no other impact speaks of.
var table = []struct {
	Impact
	meaning string
	find    func(*comparison) []Consequence
}{
	{Wipe, "force wipe reaches a device or node that it did not reach before, or a deleted claim erases its disk", (*comparison).wipes},
	{Strand, "PVs are left behind", (*comparison).strands},
	{Recreate, "an immutable field changes, so the apply will be refused", (*comparison).refusals},
	{Partial, "only new PVs get the setting", (*comparison).partials},
	{Claim, "more disks or nodes may be claimed", (*comparison).claims},
	{Restart, "diskmaker pods roll", (*comparison).restarts},
	{Update, "applied in place", (*comparison).updates},
}

// All returns the impacts, the gravest first.
func All() (all []Impact) {
	for _, e := range table {
		all = append(all, e.Impact)
	}
	return all
}

// Gravity is lowest for the gravest impact, and -1 for a name that is none.
func (i Impact) Gravity() int {
	for at, e := range table {
		if e.Impact == i {
			return at
		}
	}
	return -1
}

// Meaning returns a short phrase that explains the impact.
func (i Impact) Meaning() string {
	if at := i.Gravity(); at >= 0 {
		return table[at].meaning
	}
	return ""
}

// Consequence is one thing that a change does.
type Consequence struct {
	Impact Impact `json:"impact"`
	// Certain is false when it depends on labels, taints or disks that only the cluster knows.
	Certain bool `json:"certain"`
	// Object is Kind/name.
	Object  string   `json:"object,omitempty"`
	Class   string   `json:"class,omitempty"`
	Devices []string `json:"devices,omitempty"`
	// Nodes describes the nodes in words.
	Nodes   string `json:"nodes,omitempty"`
	Message string `json:"message"`
	Advice  string `json:"advice,omitempty"`
	// Command is the command that Advice leads up to.
	Command string `json:"command,omitempty"`
	// Revert says what reverting the change would not undo.
	Revert string `json:"revert,omitempty"`
	// Doubt is set if it may follow from a change whose effect is not known.
	Doubt *Doubt `json:"doubt,omitempty"`
	// Disks is the real disks that it speaks of, where hardware was given.
	Disks []survey.Row `json:"disks,omitempty"`

	// request is set where disks are gained or lost. The hardware may settle such a consequence, which is worded only then.
	request *request
	cause   cause
	// detail is the clause that says what changed in the request.
	detail string
	// advice is about the object id, and is worded last.
	advice advice
	id     krm.ID
	// hits is the Disks with their fates.
	hits []hit
}

// Same reports whether two consequences do the same to the same devices and nodes.
func (found Consequence) Same(other Consequence) bool {
	return found.Impact == other.Impact && found.Object == other.Object && found.Class == other.Class &&
		found.Nodes == other.Nodes && slices.Equal(found.Devices, other.Devices)
}

// If returns the consequence as one that follows only on a condition.
func (found Consequence) If(condition string) Consequence {
	found.Certain, found.Message = false, condition+": "+found.Message
	return found
}

// Note says what the consequences rest on. In JSON it is its text.
type Note struct {
	Text string
	// Day is the date that Text gives, if any, as 2006-01-02.
	Day string
}

// MarshalText implements [encoding.TextMarshaler].
func (n Note) MarshalText() ([]byte, error) { return []byte(n.Text), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (n *Note) UnmarshalText(text []byte) error {
	n.Text = string(text)
	return nil
}

// Prediction is what a change does.
type Prediction struct {
	Consequences []Consequence
	Notes        []Note
	Shifts       []Shift
	Capacity     []Capacity
	// Hosts is the nodes that the hardware has or a selector names.
	Hosts []string
}

// Of returns the consequences of going from one side to another, the gravest first. Objects that are equal have none.
// With hardware, the notes give its date, what it ruled out, and what it leaves open.
func Of(before, after *load.Side) (p Prediction, err error) {
	c, err := compare(before, after)
	if err != nil {
		return p, err
	}
	if hardware := after.Hardware(); hardware != nil {
		for _, node := range hardware.Nodes {
			p.Hosts = append(p.Hosts, node.Name)
		}
		if !hardware.Date.IsZero() {
			day := hardware.Date.UTC().Format(time.DateOnly)
			c.notes = []Note{{report.Dated(day), day}}
		}
		if cmp.Or(before.Hardware(), hardware).Unreadable {
			c.notes = append(c.notes, Note{Text: "The old side's hardware cannot be read, so every strand, wipe and claim that the new hardware shows counts as new."})
		}
		for _, text := range hardware.Notes {
			c.notes = append(c.notes, Note{Text: text})
		}
	}
	for _, e := range table {
		for _, found := range c.settle(e.Impact, e.find(c)) {
			p.Consequences, c.explained[found.Object] = append(p.Consequences, found), true
		}
	}
	p.Notes, p.Shifts, p.Capacity = c.notes, c.plans.shifts(p.Consequences), c.plans.capacity()
	for _, r := range slices.Concat(c.before.requests, c.after.requests) {
		named, _ := r.Selector.Named()
		for _, host := range named {
			p.Hosts = append(p.Hosts, host.Value)
		}
	}
	return p, nil
}

// few lists the first few items.
func few(items []string) string { return finding.Few(items, 6) }

// either picks the wording for what is certain or for what is not.
func either(certain bool, will, may string) string {
	if certain {
		return will
	}
	return may
}
