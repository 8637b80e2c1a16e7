package examples_test

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

const collect = "kubectl localvolume hardware --dir hardware --yes"

// serving returns a reader whose disk on worker-1 has the bound PV pv-1, with that hardware committed.
func serving(t *testing.T) *reader {
	t.Helper()
	r, _ := started(t)
	edit(t, r.home, "nodes.yaml", "kind: List", fmt.Sprintf(`- apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: pv-1
    labels: {kubernetes.io/hostname: worker-1, storage.openshift.com/owner-kind: LocalVolume, storage.openshift.com/owner-name: local-ssd, storage.openshift.com/owner-namespace: openshift-local-storage}
    annotations: {storage.openshift.com/device-id: %[1]s, storage.openshift.com/device-name: sdb}
  spec:
    capacity: {storage: 1788Gi}
    storageClassName: local-ssd
    persistentVolumeReclaimPolicy: Retain
    local: {path: /mnt/local-storage/local-ssd/%[1]s}
    claimRef: {namespace: shop, name: orders}
  status: {phase: Bound}
kind: List`, path.Base(secondNodesDisk)))
	// The stand-in for kubectl copies this file, where the plugin would name the PVs itself.
	edit(t, r.home, "node/worker-1.json", `{"blockdevices"`, `{"savedAfter": ["pv-1"], "blockdevices"`)
	r.run(collect, "git add hardware", "git commit --quiet -m Collect")
	return r
}

// pipeline returns the script of the shipped GitLab job, for the last commit and with no label.
func (r *reader) pipeline() string {
	r.Helper()
	var jobs map[string]struct{ Script []string }
	check(r.T, yaml.Unmarshal([]byte(read(r.T, examples, "ci/gitlab-ci.yaml")), &jobs))
	return "CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse HEAD~) CI_MERGE_REQUEST_TARGET_BRANCH_SHA= CI_MERGE_REQUEST_LABELS=\n" + strings.Join(jobs["storage"].Script, "\n")
}

func TestReplacingADisk(t *testing.T) {
	r := serving(t)
	r.run(`for file in "$HOME"/node/worker-1.*; do sed s/a1b211/a1b219/g "$file" > ../swapped; mv ../swapped "$file"; done`)
	steps := r.blocks("replacing-a-disk", "", "sh")
	said := r.run(strings.Replace(steps[0], "--pv PV", "--pv pv-1", 1), steps[1])
	r.expect(said, `^\+ +- .*a1b219`, "lvrender render storage -o rendered$", "git add -- storage/volumes.yaml hardware rendered$", "kubectl delete pvc orders -n shop --wait=false$", "retire --pv pv-1 .*--gone --yes$")
	r.expectCommitted()
	r.run(r.pipeline())
}

func TestReplacingAWorkingDiskNeedsTheLabel(t *testing.T) {
	r := serving(t)
	edit(t, r.home, "node/worker-1.json", `{"name": "sdb"`, `{"name": "sdx", "type": "disk", "size": 1920383410176, "wwn": "0x5002538e40a1b219", "fstype": null, "pttype": null, `+
		`"mountpoint": null, "rota": false, "ro": false, "rm": false, "state": "running"}, {"name": "sdb"`)
	edit(t, r.home, "node/worker-1.txt", "/dev/disk/by-id:\ntotal 0\n", "/dev/disk/by-id:\ntotal 0\nlrwxrwxrwx. 1 root root 9 Mar  3 08:00 wwn-0x5002538e40a1b219 -> ../../sdx\n")
	steps := r.blocks("replacing-a-disk", "", "sh")
	r.expect(r.run(strings.Replace(steps[0], "--pv PV", "--pv pv-1", 1), steps[1]), "--keep-data --yes$")
	r.expect(r.refused(r.pipeline()), "^strand ")
}

func TestAddingANode(t *testing.T) {
	r, _ := started(t)
	r.expect(r.run(r.blocks("adding-a-node", "", "sh")[:2]...), "^claim ", "^restart ", `^\+ +- worker-2$`)
	r.expectCommitted()
	r.expect(r.run("lvrender plan storage"), "3 take")
	r.run(r.pipeline())
	// The page restarts a diskmaker by this label.
	r.expect(r.blocks("adding-a-node", "If no PV appears", "sh")[0], "-l app=diskmaker-manager ")
	r.expect(read(t, r.repository, "rendered/daemonset_openshift-local-storage_diskmaker-manager.yaml"), "matchLabels:\n +app: diskmaker-manager$")
}

func TestReplacingANode(t *testing.T) {
	r := serving(t)
	// The Node is deleted, and its PV retired.
	write(t, r.home, "nodes.yaml", regexp.MustCompile(`(?s)- \{[^\n]*worker-1[^\n]*\n|- apiVersion: v1\n.*Bound\}\n`).ReplaceAllString(read(t, r.home, "nodes.yaml"), ""))
	steps := r.blocks("replacing-a-node", "Replacing a dead node", "sh")
	r.run(steps[1])
	r.expect(r.run("lvrender lint storage"), `names worker-1.*\[missing-node\]`, `a1b211.*\[missing-device\]`)
	write(t, r.repository, "storage/volumes.yaml", regexp.MustCompile(`(?m)^.*worker-1.*\n`).ReplaceAllString(read(t, r.repository, "storage/volumes.yaml"), ""))
	r.run(steps[2])
	r.expectCommitted()
	r.expect(r.refused(r.pipeline()), "^strand ")
	r.run(strings.Replace(r.pipeline(), "LABELS=", "LABELS="+acceptLabel, 1))
}

func TestReinstallingANode(t *testing.T) {
	r := serving(t)
	volumes := regexp.MustCompile(`(?m)^.*worker-0.*\n`).ReplaceAllString(read(t, r.repository, "storage/volumes.yaml"), "")
	write(t, r.repository, "storage/volumes.yaml", strings.Replace(volumes, "    devicePaths:\n", "    forceWipeDevicesAndDestroyAllData: true\n    devicePaths:\n", 1))
	const save = "lvrender render storage -o rendered; git commit --quiet -am Wipe"
	r.run(save)
	r.expect(r.run(r.blocks("replacing-a-node", "Reinstalling a node", "sh")[0], save), `^\+ +forceWipeDevicesAndDestroyAllData: false$`)
	r.run(r.pipeline())
}
