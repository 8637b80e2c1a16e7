package finding

import "slices"

// Rule is one kind of finding. Its name never changes.
type Rule struct {
	Name string
	// Severity is the usual one. Reason says when a finding has another.
	Severity Severity
	// Reason says what the rule catches and why that matters.
	Reason string
	// Remedy says how to mend it in general. A finding has the remedy for its own case.
	Remedy string
}

// rules is what "lvrender explain" prints, and what "make generate" writes the manual's page of rules from.
var rules = slices.Concat(errorRules, hazardRules, warningRules, normalizeRules)

// Ignorable reports whether the ignore list of a RenderConfig can accept or silence the rule.
func (r Rule) Ignorable() bool {
	return r.Severity != Error && !slices.Contains(normalizeRules, r)
}

// Rules returns every rule, the gravest first.
func Rules() []Rule { return slices.Clone(rules) }

// Lookup returns the rule with that name.
func Lookup(name string) (Rule, bool) {
	if i := slices.IndexFunc(rules, func(rule Rule) bool { return rule.Name == name }); i >= 0 {
		return rules[i], true
	}
	return Rule{}, false
}
