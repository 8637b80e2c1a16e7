package examples_test

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// proposal is a pull request against the Argo CD example, and what its pipeline must do.
type proposal struct {
	name, old, replacement string
	// stale leaves rendered/ as it was.
	stale, labelled, fork bool
	// fleet makes the example the cluster east of a fleet, beside a cluster west that has no hardware.
	fleet bool
	// earlier is what the target has in place of the first disk, and earlierStale leaves that unrendered.
	earlier      string
	earlierStale bool
	// hardware is where the repository keeps an inventory, if it has one.
	hardware string
	// failure is in the command that fails, and report in the report.
	failure, report string
}

const (
	firstDisk = "/dev/disk/by-id/nvme-eui.0025388b91c0a001"
	// In testdata/hardware, db-0 has the spare disk, and no node has the absent one.
	addSpare    = firstDisk + "\n    - /dev/disk/by-id/nvme-eui.0025388b91c0a003"
	addAbsent   = firstDisk + "\n    - /dev/disk/by-id/nvme-eui.0025388b91c0a004"
	acceptLabel = "accept-storage-impact"
)

var renamed = proposal{name: "renamed", old: "name: postgres", replacement: "name: pg", failure: "--fail-on", report: "strand"}

var proposals = []proposal{
	{name: "reordered", old: "[db-0, db-1]", replacement: "[db-1, db-0]"},
	{name: "added node", old: "db-1]", replacement: "db-1, db-2]", report: "db-2"},
	{name: "from a fork", old: "db-1]", replacement: "db-1, db-2]", fork: true, report: "db-2"},
	{name: "not rendered", old: "db-1]", replacement: "db-1, db-2]", stale: true, failure: "--check"},
	{name: "kernel name", old: firstDisk, replacement: firstDisk + "\n    - /dev/sdb", failure: "--fail-on", report: "kernel-name"},
	{name: "kernel name on purpose", old: firstDisk, replacement: firstDisk + "\n    - /dev/sdb", labelled: true, report: "kernel-name"},
	{name: "an old warning", earlier: firstDisk + "\n    - /dev/sdb", old: "fsType: xfs", replacement: "fsType: ext4", report: "ext4"},
	{name: "a hazard on purpose", old: firstDisk, replacement: "/dev/disk/by-partlabel/root", stale: true, labelled: true, failure: "lint"},
	{name: "a strand that was merged unrendered", earlier: "/dev/disk/by-id/nvme-eui.0025388b91c0a003", earlierStale: true, old: "fsType: xfs", replacement: "fsType: xfs #", failure: "--fail-on", report: "strand"},
	renamed,
	{name: "renamed on purpose", old: "name: postgres", replacement: "name: pg", labelled: true, report: "strand"},
	{name: "force wipe", old: "fsType: xfs", replacement: "fsType: xfs\n    forceWipeDevicesAndDestroyAllData: true", failure: "--fail-on", report: "wipe"},
	{name: "shell syntax", old: firstDisk, replacement: firstDisk + "\n    - /dev/disk/by-id/a`>executed`", report: "executed"},
	{name: "absent disk, no hardware", old: firstDisk, replacement: addAbsent, report: "a004"},
	{name: "absent disk", old: firstDisk, replacement: addAbsent, hardware: "hardware", failure: "--fail-on", report: "missing-device"},
	{name: "absent disk, hardware in the input", old: firstDisk, replacement: addAbsent, hardware: "storage/hardware", failure: "--fail-on", report: "missing-device"},
	{name: "spare disk", old: firstDisk, replacement: addSpare, hardware: "hardware", report: "nvme1n1"},
	{name: "renamed, with hardware", old: "name: postgres", replacement: "name: pg", hardware: "hardware", failure: "--fail-on", report: "strand"},
}

// everyProposal runs a test on each proposal, for one cluster and for a fleet.
func everyProposal(t *testing.T, test func(*testing.T, proposal)) {
	for _, p := range proposals {
		for _, p.fleet = range []bool{false, true} {
			t.Run(p.pipeline(p.name), func(p proposal) func(*testing.T) {
				return func(t *testing.T) {
					t.Parallel()
					test(t, p)
				}
			}(p))
		}
	}
}

func (p proposal) pipeline(name string) string {
	if p.fleet {
		return "fleet-" + name
	}
	return name
}

// The pipelines of a fleet are those of one cluster, but for their paths and their plan.
func TestTheFleetsPipelinesDoNotDrift(t *testing.T) {
	forFleet := strings.NewReplacer("lint storage", "lint --each clusters/*/", "render storage", "render --each clusters/*/", "lvrender diff", "lvrender diff --each",
		"=storage", "=clusters", `"storage rendered"`, `"clusters rendered"`, "storage/ and", "clusters/NAME/ and", "[storage-report.md]", "[storage-report.md, storage-plan.html]")
	for name, plan := range map[string]*regexp.Regexp{
		"github-workflow.yaml": regexp.MustCompile(`(?s)( +# The plan [^\n]*\n)? +- name: Show what becomes.*?\n\n`),
		"gitlab-ci.yaml":       regexp.MustCompile(`(?s)# A plan needs.*?# To accept`),
	} {
		one, fleet := plan.ReplaceAllString(read(t, examples, "ci", name), ""), plan.ReplaceAllString(read(t, examples, "ci", "fleet-"+name), "")
		if diff := cmp.Diff(forFleet.Replace(one), fleet); diff != "" {
			t.Errorf("%s: -one cluster +fleet:\n%s", name, diff)
		}
	}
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
	input, render := "storage", []string{"render", "storage", "-o", "rendered"}
	if p.fleet {
		input, render = "clusters/east", []string{"render", "--each", "clusters/east", "clusters/west", "-o", "rendered"}
		for _, name := range render[2:4] {
			check(t, os.CopyFS(filepath.Join(cluster, name), os.DirFS(filepath.Join(cluster, "storage"))))
		}
		check(t, errors.Join(os.RemoveAll(filepath.Join(cluster, "storage")), os.RemoveAll(filepath.Join(cluster, "rendered"))))
		check(t, command(t, cluster, "lvrender", render...).Run())
	}
	if p.hardware != "" {
		saved := strings.Replace(p.hardware, "storage", input, 1)
		check(t, os.CopyFS(filepath.Join(cluster, saved), os.DirFS("testdata/hardware")))
		edit(t, cluster, input+"/lvrender.yaml", "spec:", "spec:\n  hardware: "+strings.Repeat("../", strings.Count(input, "/")+1)+saved)
	}
	if p.earlier != "" {
		edit(t, cluster, input+"/volumes.yaml", firstDisk, p.earlier)
	}
	if !p.earlierStale {
		check(t, command(t, cluster, "lvrender", render...).Run())
	}
	base = commit(t, cluster)
	// The path with shell syntax would be a new warning.
	edit(t, cluster, input+"/lvrender.yaml", "spec:", "spec:\n  ignore: [rule: unlikely-path]")
	edit(t, cluster, input+"/volumes.yaml", p.old, p.replacement)
	if !p.stale {
		check(t, command(t, cluster, "lvrender", render...).Run())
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
func (p proposal) judge(t *testing.T, workspace, failed, said, report, page string) {
	t.Helper()
	if (failed == "") != (p.failure == "") || !strings.Contains(failed, p.failure) {
		t.Errorf("failed at %q, want at %q:\n%s", failed, p.failure, said)
	}
	if !strings.Contains(report, p.report) {
		t.Errorf("the report lacks %q:\n%s", p.report, report)
	}
	// Only the plan names a disk that the change does not touch.
	if p.fleet && p.hardware != "" && (!strings.Contains(page, "nvme2n1") || !strings.Contains(report, "west")) {
		t.Errorf("want nvme2n1 in the plan's page of %d bytes, and west named as not planned:\n%s", len(page), report)
	}
	if !p.fleet && p.hardware != "" && p.failure == "" && (!strings.Contains(report, "nvme2n1") || strings.Count(report, p.report) < 2) {
		t.Errorf("want %s in both the diff and the plan, and nvme2n1 in the plan:\n%s", p.report, report)
	}
	if left := git(t, filepath.Join(workspace, "cluster"), "status", "--porcelain", ":!storage-report.md", ":!storage-plan.html"); left != "" {
		t.Errorf("the pipeline changed the work tree:\n%s", left)
	}
}
