// Package manual is the manual that "lvrender explain" prints. A topic is a
// page, such as getting-started, or a rule, such as kernel-name.
package manual

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/docs"
	"github.com/lvrender/lvrender/schemas/finding"
)

//go:generate go run ./internal/generator ../../../docs

// otherNames leads from what a user sees elsewhere, such as a command, a kind or an impact, to its page.
var otherNames = map[string][]string{
	"churn":             {"reordered", "shuffled", "hash-only", "flip-flop", "two-writers"},
	"configuration":     {"renderconfig", "ignore"},
	"disks":             {"localvolume", "localvolumeset", "localvolumediscovery", "diskmaker"},
	"input":             {"render", "lint"},
	"kustomize":         {"fn"},
	"reviewing-changes": {"diff", "wipe", "strand", "recreate", "partial", "claim", "restart", "update"},
}

// Topics returns the names of the pages, and then those of the rules.
func Topics() []string {
	topics := slices.Sorted(maps.Keys(pages()))
	for _, rule := range finding.Rules() {
		topics = append(topics, rule.Name)
	}
	return topics
}

// Markdown returns the source of a topic. The topic "" is the table of contents.
// A rule may keep the brackets that it has in a finding, and a page may be given by its file's name.
func Markdown(topic string) (string, error) {
	if topic == "" {
		return contents(), nil
	}
	name, _, _ := strings.Cut(strings.ToLower(strings.Trim(topic, "[]")), "#")
	name = strings.TrimSuffix(path.Base(name), ".md")
	if rule, ok := finding.Lookup(name); ok {
		return ruleEntry(rule), nil
	}
	for pageName, page := range pages() {
		if name == pageName || slices.Contains(otherNames[pageName], name) {
			return page, nil
		}
	}
	advice := `run "lvrender explain" for the contents`
	if closest := finding.Closest(name, Topics()); closest != "" {
		advice = "did you mean " + closest + "?"
	}
	return "", fmt.Errorf("the manual has no page or rule named %q; %s", topic, advice)
}

// Text returns a topic for a terminal that has so many columns. Links become the commands that print their pages.
func Text(topic string, columns int) (string, error) {
	source, err := Markdown(topic)
	if err != nil {
		return "", err
	}
	return layOut(source, columns), nil
}

// pages returns the source of each page by its name.
func pages() map[string]string {
	all := map[string]string{}
	// Reading embedded files cannot fail.
	files, _ := fs.Glob(docs.Pages, "*.md")
	for _, file := range files {
		source, _ := docs.Pages.ReadFile(file)
		// Git on Windows may have checked it out with other line ends.
		all[strings.TrimSuffix(file, ".md")] = strings.ReplaceAll(string(source), "\r\n", "\n")
	}
	// The file is a copy for those who browse the repository. The table is the source.
	all["rules"] = rulesPage()
	return all
}

func contents() string {
	var out strings.Builder
	out.WriteString("# The lvrender manual\n\nPrint a page with `lvrender explain PAGE`. If you are new, start with getting-started and disks.\n\n```\n")
	all := pages()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		title, _, _ := strings.Cut(all[name], "\n")
		fmt.Fprintf(&out, "%-22s %s\n", name, strings.TrimPrefix(title, "# "))
	}
	out.WriteString("```\n\nEach error and warning ends in the name of its rule, in brackets. " +
		"`lvrender explain RULE` says what goes wrong, how to mend it and how to silence it.\n")
	for _, section := range ruleSections {
		var names []string
		for _, rule := range rulesOf(section.severity) {
			names = append(names, rule.Name)
		}
		fmt.Fprintf(&out, "\n%s: %s\n", section.title, strings.Join(names, ", "))
	}
	return out.String()
}
