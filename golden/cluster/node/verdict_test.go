//go:build node

package node

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/node/compare"
	"github.com/lvrender/lvrender/golden/cluster/node/machine"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// faultRules are the rules by which lint reports an outcome.
var faultRules = map[string]string{"lost": "lost-disk", "broken": "broken-link"}

// files lists disks for the class "db", of ext4 filesystems.
func files(paths ...string) schemas.ClassDevices {
	return schemas.ClassDevices{Class: schemas.Class{StorageClassName: "db", FSType: "ext4"}, DevicePaths: paths}
}

// inUse syncs an input, and gives the PV of each of these disks a claim and data. The claim has the PV's name.
func (s *site) inUse(t *testing.T, in input, paths ...string) []*corev1.PersistentVolume {
	t.Helper()
	s.forgetDiscovery(t)
	pvs := s.provision(t, in, paths...)
	for i, pv := range pvs {
		s.bind(t, pv)
		s.writeTable(t, paths[i])
		s.homes[pv.UID] = strings.TrimSpace(s.Shell(t, `home=/dev/disk/by-uuid/$(blkid -p -s UUID -o value "$1"); udevadm wait --timeout 900 "$home"; echo "$home"`, paths[i]))
	}
	s.settle(t)
	s.plugin(t, "status").Must(t)
	return pvs
}

func (s *site) bind(t *testing.T, pv *corev1.PersistentVolume) {
	t.Helper()
	claims := s.Cluster.Client.CoreV1().PersistentVolumeClaims(metav1.NamespaceDefault)
	_, err := claims.Create(t.Context(), &corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{Name: pv.Name},
		Spec: corev1.PersistentVolumeClaimSpec{
			VolumeName: pv.Name, StorageClassName: &pv.Spec.StorageClassName, VolumeMode: pv.Spec.VolumeMode,
			AccessModes: pv.Spec.AccessModes, Resources: corev1.VolumeResourceRequirements{Requests: pv.Spec.Capacity},
		},
	}, metav1.CreateOptions{})
	must(t, err)
	machine.Patience.Until(t, "the claim is bound", func() error {
		claim, err := claims.Get(t.Context(), pv.Name, metav1.GetOptions{})
		if err == nil && claim.Status.Phase != corev1.ClaimBound {
			return fmt.Errorf("it is %s", claim.Status.Phase)
		}
		return err
	})
}

// verdict is what plan, lint and status must say of one PV when an input is synced.
type verdict struct {
	in      input
	pv      *corev1.PersistentVolume
	outcome string
	// blind names the inventories whose sources cannot show what has happened, and which are therefore left out.
	blind []string
}

// expect syncs the input as a subtest, holds its plans against the node, and checks the verdict. It returns lint's remedy.
func (s *site) expect(t *testing.T, name string, want verdict) (remedy string) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		in, rule := want.in.yaml(t), faultRules[want.outcome]
		inventories := slices.DeleteFunc(s.inventories(t, in), func(i inventory) bool { return slices.Contains(want.blind, i.name) })
		s.comparePlans(t, in, controlplane.Render(t, in), inventories)
		for _, inventory := range inventories {
			for _, row := range inventory.rows {
				if row.PV == want.pv.Name {
					t.Logf("from %s: %s, certain: %t; %s", inventory.name, row.Outcome, row.Certain, row.Reason)
				}
			}
		}
		if !slices.ContainsFunc(inventories[0].rows, func(r compare.Row) bool { return r.PV == want.pv.Name && r.Outcome == want.outcome }) {
			t.Errorf("the plan from %s does not say %s of %s", inventories[0].dir, want.outcome, want.pv.Name)
		}
		for _, f := range lint(t, in, "-", "--hardware", inventories[0].dir) {
			switch {
			case f.Rule == rule && strings.Contains(f.Message, want.pv.Name):
				remedy = f.Remedy
			case f.Rule == faultRules["lost"] || f.Rule == faultRules["broken"]:
				t.Errorf("lint reports %s: %s", f.Rule, f.Message)
			}
		}
		if rule != "" && remedy == "" {
			t.Errorf("lint does not report %s for %s", rule, want.pv.Name)
		}
		// The sources of status are those of the inventory "discovery". Where that is blind, status must say that it cannot tell.
		unsure := slices.Contains(want.blind, "discovery")
		if said := s.checkStatus(t, want.pv, rule == "" && !unsure); unsure && !strings.Contains(said, "cannot tell") {
			t.Error("status does not say that it cannot tell")
		}
	})
	return remedy
}

// lint returns the findings of "lvrender lint", with in as its stdin.
func lint(t *testing.T, in string, args ...string) []finding.Finding {
	t.Helper()
	var report struct{ Findings []finding.Finding }
	result := controlplane.Lvrender(t, in, append([]string{"lint", "--format", "json"}, args...)...)
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil {
		t.Fatalf("%v\n%s%s", err, result.Stdout, result.Stderr)
	}
	return report.Findings
}

// checkStatus demands that status is ready, or else that it is not and names the PV. It returns the report.
func (s *site) checkStatus(t *testing.T, pv *corev1.PersistentVolume, ready bool) string {
	t.Helper()
	result := s.plugin(t, "status")
	t.Logf("status exits %d:\n%s%s", result.Code, result.Stdout, result.Stderr)
	switch {
	case ready && result.Code != 0:
		t.Error("status is not ready")
	case !ready && (result.Code != 1 || !strings.Contains(result.Stdout, pv.Name)):
		t.Errorf("status must exit 1 and name %s", pv.Name)
	}
	return result.Stdout
}

// remedyCommand matches the command with which a step of a remedy ends.
var remedyCommand = regexp.MustCompile(`(on the node|with): (.+)$`)

// mend runs a remedy's commands as they were printed, where the remedy says to.
func (s *site) mend(t *testing.T, remedy string) {
	t.Helper()
	t.Logf("the remedy: %s", remedy)
	for step := range strings.SplitSeq(remedy, "; then ") {
		switch match := remedyCommand.FindStringSubmatch(step); {
		case match == nil:
			t.Fatalf("this step has no command: %s", step)
		case match[1] == "on the node":
			s.Shell(t, match[2])
		default:
			controlplane.Run(t, s.Cluster.Command("sh", "-c", match[2])).Must(t)
		}
	}
	s.settle(t)
}

const reader = `
apiVersion: v1
kind: Pod
metadata: {name: reader}
spec:
  restartPolicy: Never
  automountServiceAccountToken: false
  containers:
  - name: reader
    image: ` + machine.Image + `
    command: [bash, -c, "cat /files/table 2>&1"]
    volumeMounts: [{name: files, mountPath: /files}]
  volumes: [{name: files, persistentVolumeClaim: {claimName: %s}}]
`

// checkServes has a pod read the data through the PV's claim.
func (s *site) checkServes(t *testing.T, pv *corev1.PersistentVolume) {
	t.Helper()
	// Without this, the pod would wait for its volume until the patience ends.
	s.Shell(t, `test -b "$1" || { echo "$1 leads to no disk"; exit 1; }`, pv.Spec.Local.Path)
	uid := s.Cluster.Apply(t, fmt.Sprintf(reader, pv.Name))[0].GetUID()
	var log string
	machine.Patience.Until(t, "the pod has run", func() error {
		if log = s.log(t, "reader_"+string(uid)); log == "" {
			return errors.New("it has logged nothing")
		}
		return nil
	})
	if !strings.Contains(log, rows) {
		t.Errorf("the pod did not find the data:\n%s", log)
	}
	s.Cluster.Kubectl(t, "", "delete", "pod", "reader").Must(t)
	machine.Patience.Until(t, "the disk is unmounted", func() error { return s.Command(`! grep -qF "$1" /proc/mounts`, pv.Name).Run() })
}

// initialized returns all the YAML that "lvrender init" writes.
func initialized(t *testing.T, hardware inventory) (all string) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "storage")
	controlplane.Lvrender(t, "", "init", dir, "--hardware", hardware.dir, "--platform", schemas.Kubernetes).Must(t)
	names, err := filepath.Glob(filepath.Join(dir, "*.yaml"))
	must(t, err)
	for _, name := range names {
		content, err := os.ReadFile(name)
		must(t, err)
		all += string(content)
	}
	return all
}
