package examples_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// proposal is a pull request against the Argo CD example, and what its pipeline must do.
type proposal struct {
	name, old, replacement string
	// stale leaves rendered/ as it was.
	stale, labelled, fork bool
	// failure is in the command that fails, and report in the report.
	failure, report string
}

const firstDisk = "/dev/disk/by-id/nvme-eui.0025388b91c0a001"

var proposals = []proposal{
	{name: "reordered", old: "[db-0, db-1]", replacement: "[db-1, db-0]"},
	{name: "added node", old: "db-1]", replacement: "db-1, db-2]", report: "db-2"},
	{name: "from a fork", old: "db-1]", replacement: "db-1, db-2]", fork: true, report: "db-2"},
	{name: "not rendered", old: "db-1]", replacement: "db-1, db-2]", stale: true, failure: "--check"},
	{name: "kernel name", old: firstDisk, replacement: "/dev/sdb", stale: true, failure: "lint"},
	{name: "renamed", old: "name: postgres", replacement: "name: pg", failure: "--fail-on", report: "strand"},
	{name: "renamed on purpose", old: "name: postgres", replacement: "name: pg", labelled: true, report: "strand"},
	{name: "force wipe", old: "fsType: xfs", replacement: "fsType: xfs\n    forceWipeDevicesAndDestroyAllData: true", stale: true, failure: "lint"},
	{name: "shell syntax", old: firstDisk, replacement: firstDisk + "\n    - /dev/disk/by-id/a`>executed`", report: "executed"},
}

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = dir, []string{"GIT_CONFIG_NOSYSTEM=1"}
	return strings.TrimSpace(output(t, cmd))
}

func commit(t *testing.T, dir string) string {
	t.Helper()
	git(t, dir, "init", "--quiet")
	git(t, dir, "add", ".")
	git(t, dir, "commit", "--quiet", "--message", "change")
	return git(t, dir, "rev-parse", "HEAD")
}

// workspace holds the repository "cluster", with the proposal as its last commit, and
// the repository "lvrender", which installs the binary that is built already.
func (p proposal) workspace(t *testing.T) (dir, base, lvrender string) {
	t.Helper()
	dir = t.TempDir()
	cluster := filepath.Join(dir, "cluster")
	check(t, os.CopyFS(cluster, os.DirFS(filepath.Join(examples, "argocd"))))
	base = commit(t, cluster)
	// The path with shell syntax must get past lint, to reach the report.
	edit(t, cluster, "storage/lvrender.yaml", "spec:", "spec:\n  ignore: [rule: unlikely-path]")
	edit(t, cluster, "storage/volumes.yaml", p.old, p.replacement)
	if !p.stale {
		output(t, command(t, cluster, "lvrender", "render", "storage", "-o", "rendered"))
	}
	commit(t, cluster)
	check(t, buildPrograms())
	write(t, dir, "lvrender/Makefile", "install:\n\tmkdir -p '$(GOBIN)' && ln -s '"+bin+"/lvrender' '$(GOBIN)'\n")
	return dir, base, commit(t, filepath.Join(dir, "lvrender"))
}

func bash(workspace, script string, env []string) (string, error) {
	cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = filepath.Join(workspace, "cluster"), slices.Concat(env, []string{"TMPDIR=" + workspace})
	said, err := cmd.CombinedOutput()
	return string(said), err
}

// optional reads a file that a pipeline may not have written.
func optional(t *testing.T, path ...string) string {
	t.Helper()
	if _, err := os.Stat(filepath.Join(path...)); errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return read(t, path...)
}

// judge takes the command that failed, if any, with what it said.
func (p proposal) judge(t *testing.T, workspace, failed, said, report string) {
	t.Helper()
	if (failed == "") != (p.failure == "") || !strings.Contains(failed, p.failure) {
		t.Errorf("failed at %q, want at %q:\n%s", failed, p.failure, said)
	}
	if !strings.Contains(report, p.report) {
		t.Errorf("the report lacks %q:\n%s", p.report, report)
	}
	if left := git(t, filepath.Join(workspace, "cluster"), "status", "--porcelain"); left != "" && left != "?? storage-report.md" {
		t.Errorf("the pipeline changed the work tree:\n%s", left)
	}
}

func TestGitHubWorkflow(t *testing.T) {
	var workflow struct {
		Jobs map[string]struct {
			Steps []struct {
				Run string
				Env map[string]string
			}
		}
	}
	check(t, yaml.Unmarshal([]byte(read(t, examples, "ci/github-workflow.yaml")), &workflow))
	for _, p := range proposals {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			dir, _, _ := p.workspace(t)
			write(t, dir, "stand-ins/gh", "#!/bin/sh\n[ \"$1 $2 $3 $4 $GH_TOKEN\" = 'pr comment URL --body-file TOKEN' ] && cat \"$5\" >> \"$RUNNER_TEMP/comment\"\n")
			check(t, os.Chmod(filepath.Join(dir, "stand-ins/gh"), 0o755))
			expressions := map[string]any{
				"github.token":                       "TOKEN",
				"github.event.pull_request.html_url": "URL",
				"github.event.pull_request.head.repo.full_name == github.repository && github.event.action != 'labeled'": !p.fork && !p.labelled,
				"github.event.label.name == 'accept-storage-impact'":                                                     p.labelled,
			}
			var failed, said string
			for _, step := range workflow.Jobs["review"].Steps {
				if strings.Contains(step.Run, "${{") {
					t.Fatalf("an expression is pasted into a script:\n%s", step.Run)
				}
				path := append(strings.FieldsFunc(optional(t, dir, "path"), func(r rune) bool { return r == '\n' }), dir+"/stand-ins", os.Getenv("PATH"))
				env := []string{"PATH=" + strings.Join(path, ":"), "RUNNER_TEMP=" + dir, "GITHUB_PATH=" + dir + "/path", "GITHUB_STEP_SUMMARY=" + dir + "/summary"}
				for name, expression := range step.Env {
					value, known := expressions[strings.Trim(expression, "${} ")]
					if !known {
						t.Fatalf("give %s a value in this test", expression)
					}
					env = append(env, fmt.Sprint(name, "=", value))
				}
				var err error
				if said, err = bash(dir, step.Run, env); err != nil {
					failed = step.Run
					break
				}
			}
			summary := optional(t, dir, "summary")
			p.judge(t, dir, failed, said, summary)
			if p.fork || p.labelled || p.report == "" {
				summary = ""
			}
			if comment := optional(t, dir, "comment"); comment != summary {
				t.Errorf("commented %q, want %q", comment, summary)
			}
		})
	}
}

func TestGitLabJob(t *testing.T) {
	var jobs map[string]struct {
		BeforeScript []string `json:"before_script"`
		Script       []string
		Artifacts    struct{ Paths []string }
	}
	check(t, yaml.Unmarshal([]byte(read(t, examples, "ci/gitlab-ci.yaml")), &jobs))
	job := jobs["storage"]
	// The runner gives all lines to one shell.
	lines := slices.Concat(job.BeforeScript, job.Script)
	var script strings.Builder
	for i, line := range lines {
		fmt.Fprintf(&script, "printf %d > ../line\n%s\n", i, line)
	}
	for _, p := range proposals {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			dir, base, lvrender := p.workspace(t)
			labels := "storage,do-not-accept-storage-impact"
			if p.labelled {
				labels += ",accept-storage-impact"
			}
			said, err := bash(dir, script.String(), []string{
				"PATH=" + os.Getenv("PATH"), "LVRENDER_URL=" + dir + "/lvrender", "LVRENDER_COMMIT=" + lvrender,
				"CI_MERGE_REQUEST_DIFF_BASE_SHA=" + base, "CI_MERGE_REQUEST_LABELS=" + labels,
			})
			var failed string
			if err != nil {
				last, err := strconv.Atoi(read(t, dir, "line"))
				check(t, err)
				failed = lines[last]
			}
			p.judge(t, dir, failed, said, optional(t, dir, "cluster", job.Artifacts.Paths[0]))
		})
	}
}
