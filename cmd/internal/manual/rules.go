package manual

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/finding"
)

const (
	errorEffect   = "An error stops the run with exit code 2, and nothing is written. It cannot be silenced."
	hazardEffect  = "A hazard means that applying the input can erase, expose or lose data. It stops `render`, `lint` and the kustomize function, and a new one fails `diff`."
	warningEffect = "A warning does not stop a render, but it fails `lvrender lint --strict`."
	howToSilence  = "If the input is what you mean, add an entry to `ignore` in the [RenderConfig](configuration.md#ignoring-a-finding), which is usually in `lvrender.yaml`:\n\n" +
		"```yaml\nspec:\n  ignore:\n  - rule: %s\n    name: NAME  # the object's name; leave it out for every object\n    reason: Say why this is safe.\n```\n"
	normalizeEffect = "Only `lvrender normalize` raises this warning. It does not change the exit code, and it cannot be silenced."
)

var ruleSections = []struct {
	severity       finding.Severity
	title, opening string
}{
	{finding.Error, "Errors", errorEffect + "\n"},
	{finding.Hazard, "Hazards", hazardEffect + " " + fmt.Sprintf(howToSilence, "RULE")},
	{finding.Warning, "Warnings", warningEffect + " An entry in `ignore` silences it, as it accepts a hazard.\n"},
}

func rulesOf(severity finding.Severity) []finding.Rule {
	return slices.DeleteFunc(finding.Rules(), func(rule finding.Rule) bool { return rule.Severity != severity })
}

// ruleEntry is what "lvrender explain RULE" prints.
func ruleEntry(rule finding.Rule) string {
	silencing := errorEffect + "\n"
	switch {
	case rule.Severity == finding.Hazard:
		silencing = hazardEffect + " " + fmt.Sprintf(howToSilence, rule.Name)
	case rule.Ignorable():
		silencing = warningEffect + " " + fmt.Sprintf(howToSilence, rule.Name)
	case rule.Severity == finding.Warning:
		silencing = normalizeEffect + "\n"
	}
	return fmt.Sprintf("# %s (%s)\n\n## What goes wrong\n\n%s\n\n## How to mend it\n\n%s\n\n## How to silence it\n\n%s",
		rule.Name, rule.Severity, linked(rule.Reason), linked(rule.Remedy), silencing)
}

// rulesPage has every entry, and says once what they have in common.
func rulesPage() string {
	var page strings.Builder
	page.WriteString("# Rules: every error, hazard and warning\n\nEach finding ends in the name of its rule, which never changes. " +
		"`lvrender explain RULE` prints one rule. [Input and findings](input.md) has the formats of findings.\n")
	for _, section := range ruleSections {
		fmt.Fprintf(&page, "\n## %s\n\n%s", section.title, section.opening)
		for _, rule := range rulesOf(section.severity) {
			fmt.Fprintf(&page, "\n### %s\n\n%s\n\nTo mend it: %s\n", rule.Name, linked(rule.Reason), linked(rule.Remedy))
			if rule.Severity == finding.Warning && !rule.Ignorable() {
				page.WriteString("\n" + normalizeEffect + "\n")
			}
		}
	}
	return page.String()
}

// linked turns a message's citation of a page into a link.
func linked(text string) string {
	return citation().ReplaceAllString(text, "[$1]($2.md)")
}
