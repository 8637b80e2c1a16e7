// Package device knows what the diskmaker makes of one block device: what a
// path says about it, which facts keep it from being taken, whether it passes a
// set's filter, and what its PV is called. Package survey applies this to nodes.
package device

// Truth is an answer that an inventory may leave open. The values are ordered,
// so min is "and", max is "or", and the negative is "not". Only No and Yes are
// claims; the others choose the best guess.
type Truth int8

// The zero value is Unknown.
const (
	No Truth = iota - 2
	Unlikely
	Unknown
	Likely
	Yes
)

// Is returns Yes or No.
func Is(known bool) Truth {
	if known {
		return Yes
	}
	return No
}

// Certain reports whether t is Yes or No.
func (t Truth) Certain() bool { return t == Yes || t == No }

// Answer is a Truth with its reason. Unless it is Yes, Why says what stands in
// the way, or what is not known and which source would settle it.
type Answer struct {
	Truth
	Why string
}

// And returns the weaker of two answers, and the first of equals.
func (a Answer) And(b Answer) Answer {
	if b.Truth < a.Truth {
		return b
	}
	return a
}

// Text is a fact that may be unknown, which differs from being known to be empty.
type Text struct {
	Value string
	Known bool
}

// Told returns a Text that is known.
func Told(value string) Text { return Text{value, true} }

// The sources that settle a doubt, as the end of a reason.
const (
	AskLsblk = "; the node's lsblk -J -O -b, run as root, would settle it"
	AskLinks = "; the node's ls -l /dev/disk/by-id /dev/disk/by-path would settle it"
)

// need answers from a fact that must hold. The doubt is the question that is open, such as "it is mounted".
func need(fact Truth, refusal, doubt string) Answer {
	switch fact {
	case Yes:
		return Answer{Truth: Yes}
	case No:
		return Answer{No, refusal}
	}
	return Answer{fact, "the hardware does not tell whether " + doubt + AskLsblk}
}

// unless answers from a fact that must not hold.
func unless(fact Truth, refusal string) Answer { return need(-fact, refusal, refusal) }

// Sure reports whether t is proved.
func (t Truth) Sure() bool { return t == Yes }

// Probable reports whether t is proved, or the evidence speaks for it.
func (t Truth) Probable() bool { return t >= Likely }

// Plausible reports whether no evidence speaks against t.
func (t Truth) Plausible() bool { return t >= Unknown }

// Possible reports whether t has not been disproved.
func (t Truth) Possible() bool { return t != No }

// Told reports whether any evidence speaks for or against t.
func (t Truth) Told() bool { return t != Unknown }

// SurerThan reports whether more speaks for t than for other.
func (t Truth) SurerThan(other Truth) bool { return t > other }

// Not returns the opposite of t.
func (t Truth) Not() Truth { return -t }
