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

// parts is the table of contents.
var parts = []struct {
	title string
	pages []string
}{
	{"Guide, to read in order", []string{"getting-started", "disks", "hardware", "plan", "reviewing-changes", "pipelines", "argocd", "flux", "fleets"}},
	{"Runbooks", []string{"replacing-a-disk", "adding-a-node", "replacing-a-node", "released-pv", "removing-disks", "upgrading", "recovery", "migration", "other-provisioners"}},
	{"Reference", []string{"install", "init", "configuration", "input", "output", "kustomize", "acm", "plugin", "gate", "monitoring", "normalize", "rules", "architecture", "testing"}},
}

// otherNames leads from what a user sees elsewhere, such as a command, a kind or an impact, to its page or to one section of it.
var otherNames = map[string][]string{
	"adding-a-node":                   {"add", "fix"},
	"configuration":                   {"renderconfig", "ignore"},
	"disks":                           {"localvolume", "localvolumeset", "localvolumediscovery", "diskmaker"},
	"input":                           {"render", "lint"},
	"kustomize":                       {"fn"},
	"migration":                       {"adopt", "converting", "operator-differences"},
	"normalize#Churn":                 {"churn", "reordered", "shuffled", "hash-only", "flip-flop", "two-writers"},
	"output":                          {"determinism"},
	"output#Hashes":                   {"hashes"},
	"plan":                            {"lost", "broken"},
	"plugin#Retire":                   {"retire"},
	"plugin#Status":                   {"status"},
	"released-pv":                     {"recycle"},
	"removing-disks#Renaming a class": {"renaming-a-class"},
	"replacing-a-disk":                {"replace"},
	"reviewing-changes":               {"diff", "reviewing-fleets", "wipe", "strand", "recreate", "partial", "claim", "restart", "update"},
	"testing#On a real node":          {"test-node"},
	"testing#Speed":                   {"performance"},
	"upgrading":                       {"disconnected", "compatibility"},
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
	for target, names := range otherNames {
		if slices.Contains(names, name) {
			name = target
		}
	}
	name, heading, part := strings.Cut(name, "#")
	if page, ok := pages()[name]; ok && !part {
		return page, nil
	} else if _, section, ok := strings.Cut(page, "\n## "+heading+"\n"); ok {
		section, _, _ = strings.Cut(section, "\n## ")
		return "# " + heading + "\n" + section + "\nThis is a part of [lvrender explain " + name + "](" + name + ".md).\n", nil
	}
	advice := `run "lvrender explain" for the contents`
	if closest := finding.Closest(name, Topics()); closest != "" {
		advice = "did you mean " + closest + "?"
	}
	return "", fmt.Errorf("the manual has no page or rule named %q; %s", topic, advice)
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
	out.WriteString("# The lvrender manual\n\nPrint a page with `lvrender explain PAGE`.\n")
	all := pages()
	for _, part := range parts {
		fmt.Fprintf(&out, "\n## %s\n\n```\n", part.title)
		for _, name := range part.pages {
			title, _, _ := strings.Cut(all[name], "\n")
			fmt.Fprintf(&out, "%-20s %s\n", name, strings.TrimPrefix(title, "# "))
		}
		out.WriteString("```\n")
	}
	out.WriteString("\nEach error and warning ends in the name of its rule, in brackets. " +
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
