package examples_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// runGitLab runs the example's job in a workspace, and has the proposal judge it.
func (p proposal) runGitLab(t *testing.T, dir, lvrender string, variables ...string) (report string) {
	t.Helper()
	var jobs map[string]struct {
		BeforeScript []string `json:"before_script"`
		Script       []string
		Artifacts    struct{ Paths []string }
	}
	check(t, yaml.Unmarshal([]byte(read(t, examples, "ci", p.pipeline("gitlab-ci.yaml"))), &jobs))
	job := jobs["storage"]
	// The runner gives all lines to one shell.
	lines := slices.Concat(job.BeforeScript, job.Script)
	var script strings.Builder
	for i, line := range lines {
		fmt.Fprintf(&script, "printf %d > ../line\n%s\n", i, line)
	}
	labels := "storage,do-not-" + acceptLabel
	if p.labelled {
		labels += "," + acceptLabel
	}
	said, err := bash(dir, script.String(), slices.Concat(variables, []string{
		"PATH=" + os.Getenv("PATH"), "LVRENDER_URL=" + dir + "/lvrender", "LVRENDER_COMMIT=" + lvrender, "CI_MERGE_REQUEST_LABELS=" + labels,
	}))
	var failed string
	if err != nil {
		last, err := strconv.Atoi(read(t, dir, "line"))
		check(t, err)
		failed = lines[last]
	}
	report = optional(t, dir, "cluster", job.Artifacts.Paths[0])
	p.judge(t, dir, failed, said, report, optional(t, dir, "cluster", job.Artifacts.Paths[len(job.Artifacts.Paths)-1]))
	return report
}

func TestGitLabJob(t *testing.T) {
	everyProposal(t, func(t *testing.T, p proposal) {
		dir, base, lvrender := p.workspace(t)
		p.runGitLab(t, dir, lvrender, "CI_MERGE_REQUEST_DIFF_BASE_SHA="+base, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA=")
	})
}

// A request adds a node, and since it branched off the target has stranded a volume.
func TestGitLabMergedResultsShowOnlyTheRequest(t *testing.T) {
	dir, base, lvrender := renamed.workspace(t)
	cluster := filepath.Join(dir, "cluster")
	target := git(t, cluster, "rev-parse", "HEAD")
	edit(t, cluster, "storage/volumes.yaml", "db-1]", "db-1, db-2]")
	output(t, command(t, cluster, "lvrender", "render", "storage", "-o", "rendered"))
	commit(t, cluster)
	report := proposal{report: "db-2"}.runGitLab(t, dir, lvrender, "CI_MERGE_REQUEST_DIFF_BASE_SHA="+base, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA="+target)
	if strings.Contains(report, "LocalVolume/postgres") {
		t.Errorf("the report blames the request for the target's change:\n%s", report)
	}
}
