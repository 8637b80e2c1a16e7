package examples_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// event is what GitHub tells a workflow about pull request 7.
type event struct {
	// label is the one that was just added or removed, and labels those that the request now has.
	action, label, commit string
	labels                []string
	fork                  bool
}

// evaluate returns the value of one of the workflow's expressions.
func (e event) evaluate(t *testing.T, expression string) string {
	t.Helper()
	const accepting = "github.event.action == 'labeled' && github.event.label.name == 'accept-storage-impact'"
	accepts, title := e.action == "labeled" && e.label == acceptLabel, "storage review of 7"
	if accepts {
		title = "storage accepted for 7"
	}
	value, known := map[string]any{
		"github.token":                       "TOKEN",
		"github.event.number":                7,
		"github.event.pull_request.html_url": "URL",
		"github.event.pull_request.head.sha": e.commit,
		"github.event.pull_request.head.repo.full_name == github.repository && !github.event.label": !e.fork && e.label == "",
		"contains(github.event.pull_request.labels.*.name, 'accept-storage-impact')":                slices.Contains(e.labels, acceptLabel),
		accepting: accepts,
		"format('storage {0} {1}', " + accepting + " && 'accepted for' || 'review of', github.event.number)": title,
	}[strings.Trim(expression, "${} ")]
	if !known {
		t.Fatalf("give %s a value in this test", expression)
	}
	return fmt.Sprint(value)
}

// ghStandIn saves a comment, and lists the titles of a commit's runs.
const ghStandIn = `#!/bin/sh
case "$GH_TOKEN $*" in
'TOKEN pr comment URL --body-file '*) cat "$5" >> "$RUNNER_TEMP/comment" ;;
'TOKEN run list --workflow storage --commit '*' --json displayTitle --jq .[].displayTitle') cat "../runs/$6" ;;
*) exit 1 ;;
esac
`

// githubRun is the script that failed, if any, with what it said, and what the run published.
type githubRun struct{ failed, said, summary, comment string }

// run runs the example's workflow in a workspace, which remembers the titles of its runs.
func (e event) run(t *testing.T, dir string) (result githubRun) {
	t.Helper()
	var workflow struct {
		Name    string
		RunName string `json:"run-name"`
		// The YAML reader takes the key "on" for a boolean.
		On struct {
			PullRequest struct{ Types []string } `json:"pull_request"`
		} `json:"true"`
		Jobs map[string]struct {
			If          string
			Permissions struct{ Actions string }
			Steps       []struct {
				If, Run string
				Env     map[string]string
			}
		}
	}
	check(t, yaml.Unmarshal([]byte(read(t, examples, "ci/github-workflow.yaml")), &workflow))
	job := workflow.Jobs["review"]
	if !slices.Contains(workflow.On.PullRequest.Types, e.action) || job.If != "" || job.Permissions.Actions != "read" {
		t.Fatalf("the job must run on every %s event, with the right to list runs", e.action)
	}
	write(t, dir, "runs/"+e.commit, e.evaluate(t, workflow.RunName)+"\n"+optional(t, dir, "runs", e.commit))
	temp := t.TempDir()
	write(t, temp, "stand-ins/gh", ghStandIn)
	check(t, os.Chmod(filepath.Join(temp, "stand-ins/gh"), 0o755))
	lines := func(name string) []string {
		return strings.FieldsFunc(optional(t, temp, name), func(r rune) bool { return r == '\n' })
	}
	for _, step := range job.Steps {
		if strings.Contains(step.Run, "${{") || step.If != "" {
			t.Fatalf("a script has an expression pasted into it, or a condition that this test does not follow:\n%s", step.Run)
		}
		env := append(lines("env"), "PATH="+strings.Join(append(lines("path"), temp+"/stand-ins", os.Getenv("PATH")), ":"),
			"RUNNER_TEMP="+temp, "GITHUB_PATH="+temp+"/path", "GITHUB_ENV="+temp+"/env", "GITHUB_STEP_SUMMARY="+temp+"/summary", "GITHUB_WORKFLOW="+workflow.Name)
		for name, expression := range step.Env {
			env = append(env, name+"="+e.evaluate(t, expression))
		}
		var err error
		if result.said, err = bash(dir, step.Run, env); err != nil {
			result.failed = step.Run
			break
		}
	}
	result.summary, result.comment = optional(t, temp, "summary"), optional(t, temp, "comment")
	return result
}

func TestGitHubWorkflow(t *testing.T) {
	for _, p := range proposals {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			dir, _, _ := p.workspace(t)
			e := event{action: "opened", commit: "a", fork: p.fork}
			if p.labelled {
				e.action, e.label, e.labels = "labeled", acceptLabel, []string{acceptLabel}
			}
			run := e.run(t, dir)
			p.judge(t, dir, run.failed, run.said, run.summary)
			// The summary has the plan as well, if there is one.
			plan, startsAlike := strings.CutPrefix(run.summary, run.comment)
			switch {
			case p.fork || p.labelled || p.report == "":
				if run.comment != "" {
					t.Errorf("commented %q, want no comment", run.comment)
				}
			case !startsAlike || !strings.Contains(run.comment, p.report) || (plan == "") != (p.hardware == ""):
				t.Errorf("commented %q beside the summary %q", run.comment, run.summary)
			}
		})
	}
}

func TestGitHubAcceptsOneCommitWhateverOtherLabelsDo(t *testing.T) {
	dir, _, _ := renamed.workspace(t)
	var labels []string
	for i, step := range []struct {
		action, label, commit string
		passes                bool
	}{
		{"opened", "", "a", false},
		{"labeled", "urgent", "a", false},
		{"labeled", acceptLabel, "a", true},
		{"labeled", "storage", "a", true},
		{"unlabeled", "urgent", "a", true},
		{"reopened", "", "a", true},
		{"synchronize", "", "b", false},
		{"labeled", "urgent", "b", false},
		{"unlabeled", acceptLabel, "b", false},
		{"labeled", acceptLabel, "b", true},
		{"unlabeled", acceptLabel, "b", false},
		{"labeled", "later", "b", false},
	} {
		switch step.action {
		case "labeled":
			labels = append(labels, step.label)
		case "unlabeled":
			labels = slices.DeleteFunc(labels, func(label string) bool { return label == step.label })
		}
		run := event{action: step.action, label: step.label, commit: step.commit, labels: labels}.run(t, dir)
		if passed := run.failed == ""; passed != step.passes || !passed && !strings.Contains(run.said, "strand") {
			t.Errorf("event %d, %+v: failed at %q:\n%s", i, step, run.failed, run.said)
		}
	}
}
