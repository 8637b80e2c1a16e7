package examples_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFleetRendersInOneCommand(t *testing.T) {
	dir := copyOf(t, "fleet")
	check(t, os.RemoveAll(filepath.Join(dir, "rendered")))
	output(t, command(t, dir, "lvrender", "render", "--each", "clusters/east", "clusters/west", "-o", "rendered"))
	for cluster, want := range map[string]struct {
		disks int
		image string
	}{"east": {1, "diskmaker-rhel9:v4.22"}, "west": {2, "diskmaker-rhel9:v4.20"}} {
		manifests := output(t, command(t, dir, "kustomize", "build", "rendered/"+cluster))
		if diff := cmp.Diff(output(t, build(t, filepath.Join(dir, "clusters", cluster))), manifests); diff != "" {
			t.Errorf("%s: -kustomize +lvrender:\n%s", cluster, diff)
		}
		if disks := strings.Count(manifests, "- /dev/disk/by-path/"); disks != want.disks || !strings.Contains(manifests, want.image) {
			t.Errorf("%s has %d disks, want %+v", cluster, disks, want)
		}
	}
}

// agent returns the inventory of a host that has the system on sda, and a second disk.
func agent(host string, n int) string {
	return fmt.Sprintf(`{apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, metadata: {name: %[1]s}, spec: {installation_disk_id: /dev/sda},
status: {inventory: {hostname: %[1]s, disks: [
  {name: sda, path: /dev/sda, driveType: SSD, wwn: "0x5002538e4000%02[2]d01", sizeBytes: 480000000000},
  {name: sdb, path: /dev/sdb, driveType: HDD, wwn: "0x5000c500a000%02[2]d02", sizeBytes: 4000000000000}]}}}`, host, n)
}

func TestAFleetFromInitBuildsAndPassesThePipelines(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	start := r.blocks("fleets", "Starting from the hardware", "sh")[0]
	check(t, os.CopyFS(filepath.Join(r.repository, "hardware/east"), os.DirFS("testdata/hardware")))
	write(t, r.repository, "hardware/east/cluster.yaml", `{apiVersion: v1, kind: Node, metadata: {name: db-0, labels: {kubernetes.io/hostname: db-0}}}
---
{apiVersion: v1, kind: Node, metadata: {name: db-1, labels: {kubernetes.io/hostname: db-1}}}`)
	r.expect(r.run(start), "^Wrote 1 cluster in clusters: east")
	base := commit(t, r.repository)

	write(t, r.repository, "hardware/west.yaml", agent("sno-1", 1))
	r.run("lvrender init --each clusters --hardware hardware --assume-blank", start)
	r.expect(r.run("git status --porcelain"), `\A\?\? clusters/west/\n\?\? hardware/west.yaml\n\?\? rendered/west/\n\z`)
	for _, name := range []string{"east", "west"} {
		dir := filepath.Join(r.repository, "clusters", name)
		if diff := cmp.Diff(r.run("kustomize build rendered/"+name), output(t, build(t, dir))); diff != "" {
			t.Errorf("%s: -lvrender +kustomize:\n%s", name, diff)
		}
		r.expect(refusal(t, command(t, dir, "kustomize", "build", "--enable-alpha-plugins", ".")), "local-provisioner")
	}
	commit(t, r.repository)
	write(t, r.home, "lvrender/Makefile", "install:\n\tmkdir -p '$(GOBIN)' && ln -s '"+bin+"/lvrender' '$(GOBIN)'\n")
	added := proposal{fleet: true, report: "sno-1"}
	run := event{action: "opened", commit: "a", fleet: true}.run(t, r.home)
	added.judge(t, r.home, run.failed, run.said, run.summary, run.page)
	added.runGitLab(t, r.home, commit(t, filepath.Join(r.home, "lvrender")), "CI_MERGE_REQUEST_DIFF_BASE_SHA="+base)
}
