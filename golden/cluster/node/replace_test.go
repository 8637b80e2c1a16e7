//go:build node

package node

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/node/machine"
	"github.com/lvrender/lvrender/schemas"
)

// checkout is a user's repository, and the shell in which they work.
type checkout struct {
	*site
	dir string
	// ours counts the commands of lvrender and its plugin.
	ours int
}

// run types one command, which must succeed, and returns all that it printed.
func (c *checkout) run(t *testing.T, command string) string {
	t.Helper()
	if strings.HasPrefix(command, "lvrender ") || strings.HasPrefix(command, "kubectl localvolume ") {
		c.ours++
	}
	controlplane.Build(t, "cmd/kubectl-localvolume")
	programs := filepath.Dir(controlplane.Build(t, "cmd/lvrender"))
	cmd := c.Cluster.Command("sh", "-ec", `PATH=$1:$PATH; exec 2>&1; `+command, "sh", programs)
	cmd.Dir, cmd.Env = c.dir, append(cmd.Env, "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1")
	printed := controlplane.Run(t, cmd).Must(t)
	t.Logf("$ %s\n%s", command, printed)
	return printed
}

// collect saves the hardware, and returns the texts of its files.
func (c *checkout) collect(t *testing.T) map[string]string {
	t.Helper()
	c.run(t, "kubectl localvolume hardware --dir hardware --yes --timeout "+machine.Patience.Limit.String())
	texts := map[string]string{}
	for _, name := range []string{"cluster.yaml", machine.Name + ".json", machine.Name + ".txt"} {
		text, err := os.ReadFile(filepath.Join(c.dir, "hardware", name))
		must(t, err)
		texts[name] = string(text)
	}
	return texts
}

const commit = "git -c user.name=test -c user.email=test@example.com commit --quiet --message change"

func (c *checkout) commit(t *testing.T) {
	t.Helper()
	c.run(t, "lvrender render storage -o rendered")
	c.run(t, "git add --all; "+commit)
}

// printedCommand matches the command under one of the steps that "lvrender replace" prints.
var printedCommand = regexp.MustCompile(`(?m)^\d+\. .*\n {5}(.+)$`)

func (s *site) testReplace(t *testing.T) {
	const dying, spare = byID + "wwn-0x5000000000000009", byID + "wwn-0x500000000000000a"
	// Both are larger than any other disk, so only the one can replace the other.
	disk := func(serial, path string) machine.Disk {
		return machine.Disk{Bus: machine.SCSI, Size: 5000 * gib, Serial: serial, Properties: "wwn=" + strings.TrimPrefix(path, byID+"wwn-") + "," + hdd}
	}
	s.forgetDiscovery(t)
	pull := s.plug(t, disk("dying", dying), dying)
	defer func() { pull() }()
	filesystem := schemas.ClassDevices{Class: schemas.Class{StorageClassName: "files", FSType: "xfs"}, DevicePaths: []string{virtioDisk}}
	db := volume("db", filesystem, block("raw", dying))
	db.Spec.NodeSelector = onHost(machine.Name)
	in := s.input(db)
	old := s.provision(t, in, dying)[0]
	defer func() { s.Cluster.Kubectl(t, "", "delete", "pod", "database", "--ignore-not-found").Must(t) }()
	s.startDatabase(t)

	c := &checkout{site: s, dir: t.TempDir()}
	in.config.Spec.Hardware, in.config.Spec.Ignore = "../hardware", nil
	c.run(t, "git init --quiet; mkdir storage")
	must(t, os.WriteFile(filepath.Join(c.dir, "storage", "input.yaml"), []byte(in.yaml(t)), 0o644))
	t.Run("Collect", func(t *testing.T) { c.checkCollection(t, s.pvOn(t, virtioDisk)) })
	c.commit(t)

	pull()
	pull = s.plug(t, disk("spare", spare), spare)
	c.ours = 0
	c.collect(t)
	for _, step := range printedCommand.FindAllStringSubmatch(c.run(t, "lvrender replace storage --pv "+old.Name), -1) {
		// Where a step's words ask for more than its command, the test does that too.
		switch c.run(t, step[1]); {
		case strings.HasPrefix(step[1], "git add"):
			c.run(t, commit)
			c.run(t, "git diff --exit-code")
			pipeline := &checkout{site: s, dir: c.dir}
			pipeline.run(t, "lvrender lint storage")
			pipeline.run(t, "lvrender render storage -o rendered --check")
			pipeline.run(t, "lvrender diff --base HEAD^1 storage --fail-on strand,wipe,warning")
			s.apply(t, controlplane.Lvrender(t, "", "render", filepath.Join(c.dir, "storage")).Must(t))
		case strings.HasPrefix(step[1], "kubectl delete pvc"):
			s.Cluster.Kubectl(t, "", "delete", "pod", "database").Must(t)
			s.Cluster.Kubectl(t, "", "wait", "--for=delete", "pvc/raw", "--timeout", machine.Patience.Limit.String()).Must(t)
		}
	}
	if c.ours > 5 {
		t.Errorf("the replacement took %d commands of lvrender and its plugin, want at most 5", c.ours)
	}
	if s.pvOn(t, dying) != nil || s.hasSymlink(t, old) {
		t.Error("the old PV or its symlink is still there")
	}
	// A StatefulSet would make the claim and the pod again.
	s.runPod(t, claim("raw", "raw"), "echo "+rows+" | dd status=none conv=fsync of=/raw")
	if !s.startsWithRows(t, spare) {
		t.Error("what the pod wrote is not on the new disk")
	}
}

// checkCollection collects the hardware twice, while a pod has this PV mounted.
func (c *checkout) checkCollection(t *testing.T, mounted *corev1.PersistentVolume) {
	first := c.collect(t)
	for _, point := range []string{"/", "/srv", "/var/lib/kubelet/pods/POD/volumes/kubernetes.io~local-volume/" + mounted.Name} {
		if !strings.Contains(first[machine.Name+".json"], fmt.Sprintf("%q", point)) {
			t.Errorf("the host's mount point %s is missing", point)
		}
	}
	if second := c.collect(t); !maps.Equal(first, second) {
		t.Errorf("a second run gives other bytes:\n%v\n%v", first, second)
	}
	if found := lint(t, "", filepath.Join(c.dir, "storage")); len(found) > 0 {
		t.Errorf("lint finds %v", found)
	}
	if left := c.Cluster.Kubectl(t, "", "get", "pods", "--all-namespaces", "--selector", "app=localvolume-host", "--output", "name").Must(t); left != "" {
		t.Errorf("these are left: %s", left)
	}
}
