package examples_test

import (
	"cmp"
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
	fork, fleet           bool
	// target is the branch to merge into, unless that is main.
	target string
}

// evaluate returns the value of one of the workflow's expressions.
func (e event) evaluate(t *testing.T, expression string) string {
	t.Helper()
	const accepting = "github.event.action == 'labeled' && github.event.label.name == 'accept-storage-impact'"
	accepts, title := e.action == "labeled" && e.label == acceptLabel, "storage review of 7 into "
	if accepts {
		title = "storage accepted for 7 into "
	}
	value, known := map[string]any{
		"github.token":                       "TOKEN",
		"github.event.number":                7,
		"github.event.pull_request.head.sha": e.commit,
		"github.event.pull_request.head.repo.full_name == github.repository":         !e.fork,
		"contains(github.event.pull_request.labels.*.name, 'accept-storage-impact')": slices.Contains(e.labels, acceptLabel),
		accepting: accepts,
		"format('storage {0} {1} into {2}', " + accepting + " && 'accepted for' || 'review of', github.event.number, github.base_ref)": title + cmp.Or(e.target, "main"),
	}[strings.Trim(expression, "${} ")]
	if !known {
		t.Fatalf("give %s a value in this test", expression)
	}
	return fmt.Sprint(value)
}

// ghStandIn lists the titles of a commit's runs, and keeps each comment as comments/ID.AUTHOR. It needs jq for the workflow's filter.
const ghStandIn = `#!/bin/bash
shopt -s nullglob
mkdir -p ../comments && cd ../comments
all=(*)
case "$GH_TOKEN $*" in
'TOKEN api repos/o/r/compare/stale...'*' --jq .ahead_by') echo 1 ;;
'TOKEN api repos/o/r/compare/'*' --jq .ahead_by') echo 0 ;;
'TOKEN api --paginate repos/o/r/issues/7/comments --jq '*)
  for file in *; do
    jq -Rs --arg id "${file%%.*}" --arg login "${file#*.}" '[{id: $id, user: {login: $login}, body: .}]' "$file" | jq -r "$5" || exit
  done ;;
'TOKEN api --silent --method POST repos/o/r/issues/7/comments --field body=@'*) cp "${7#body=@}" "${#all[@]}.github-actions[bot]" ;;
'TOKEN api --silent --method PATCH repos/o/r/issues/comments/'*' --field body=@'*) cp "${7#body=@}" "${5##*/}".* ;;
'TOKEN run list --workflow storage --commit '*' --json displayTitle --jq .[].displayTitle') cat "../runs/$6" ;;
*) exit 1 ;;
esac
`

const bot = ".github-actions[bot]"

// githubRun is the script that failed, if any, with what it said, and what the run published.
type githubRun struct{ failed, said, summary, comment, page string }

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
	check(t, yaml.Unmarshal([]byte(read(t, examples, "ci", proposal{fleet: e.fleet}.pipeline("github-workflow.yaml"))), &workflow))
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
			"RUNNER_TEMP="+temp, "GITHUB_PATH="+temp+"/path", "GITHUB_ENV="+temp+"/env", "GITHUB_STEP_SUMMARY="+temp+"/summary", "GITHUB_WORKFLOW="+workflow.Name,
			"GITHUB_REPOSITORY=o/r", "GITHUB_WORKFLOW_REF=o/r/.github/workflows/storage.yaml@refs/pull/7/merge", "GITHUB_BASE_REF="+cmp.Or(e.target, "main"))
		for name, expression := range step.Env {
			env = append(env, name+"="+e.evaluate(t, expression))
		}
		var err error
		if result.said, err = bash(dir, step.Run, env); err != nil {
			result.failed = step.Run
			break
		}
	}
	result.summary, result.page = optional(t, temp, "summary"), optional(t, temp, "storage-plan.html")
	_, result.comment, _ = strings.Cut(optional(t, dir, "comments", "0"+bot), "\n\n")
	return result
}

func TestGitHubWorkflow(t *testing.T) {
	everyProposal(t, func(t *testing.T, p proposal) {
		dir, _, _ := p.workspace(t)
		e := event{action: "opened", commit: "a", fork: p.fork, fleet: p.fleet}
		if p.labelled {
			e.action, e.label, e.labels = "labeled", acceptLabel, []string{acceptLabel}
		}
		run := e.run(t, dir)
		p.judge(t, dir, run.failed, run.said, run.summary, run.page)
		// The summary has the plan as well, if there is one.
		plan, startsAlike := strings.CutPrefix(run.summary, run.comment)
		switch {
		case p.fork || p.report == "":
			if run.comment != "" {
				t.Errorf("commented %q, want no comment", run.comment)
			}
		case !startsAlike || !strings.Contains(run.comment, p.report) || (plan == "") != (p.hardware == ""):
			t.Errorf("commented %q beside the summary %q", run.comment, run.summary)
		}
	})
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
		{"edited", "", "a", false},
		{"labeled", acceptLabel, "a", true},
		{"labeled", "storage", "a", true},
		{"unlabeled", "urgent", "a", true},
		{"reopened", "", "a", true},
		{"edited", "", "a", true},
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

func TestGitHubReviewsAgainForAnotherTarget(t *testing.T) {
	t.Parallel()
	dir, _, _ := renamed.workspace(t)
	labels := []string{acceptLabel}
	if run := (event{action: "labeled", label: acceptLabel, commit: "a", labels: labels, target: "stacked"}).run(t, dir); run.failed != "" {
		t.Fatal(run.said)
	}
	for target, want := range map[string]string{"main": "strand", "stale": "merged into an earlier target"} {
		if run := (event{action: "edited", commit: "a", labels: labels, target: target}).run(t, dir); run.failed == "" || !strings.Contains(run.said, want) {
			t.Errorf("into %s it failed at %q:\n%s", target, run.failed, run.said)
		}
	}
}

func TestGitHubKeepsOneCommentAndTouchesNoOther(t *testing.T) {
	t.Parallel()
	dir, _, _ := renamed.workspace(t)
	const mark = "<!-- o/r/.github/workflows/storage.yaml -->\n"
	others := map[string]string{"0.person": mark + "A copy.", "1" + bot: "<!-- o/r/.github/workflows/other.yaml -->\nIt quotes " + mark}
	for name, text := range others {
		write(t, dir, "comments/"+name, text)
	}
	event{action: "opened", commit: "a"}.run(t, dir)
	if own := read(t, dir, "comments", "2"+bot); !strings.HasPrefix(own, mark+"For a.") || !strings.Contains(own, "strand") {
		t.Errorf("it commented:\n%s", own)
	}
	git(t, filepath.Join(dir, "cluster"), "commit", "--quiet", "--allow-empty", "--message", "no change")
	event{action: "synchronize", commit: "b"}.run(t, dir)
	if own := read(t, dir, "comments", "2"+bot); !strings.HasPrefix(own, mark+"For b.") || strings.Contains(own, "strand") {
		t.Errorf("with no change left, the comment is:\n%s", own)
	}
	others["3"+bot] = ""
	for name, text := range others {
		if got := optional(t, dir, "comments", name); got != text {
			t.Errorf("comment %s is %q, want %q", name, got, text)
		}
	}
}
