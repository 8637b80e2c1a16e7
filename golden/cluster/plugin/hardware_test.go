package plugin

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// It prints every node, and so needs a cluster of its own.
func TestStatusAndPlanAgreeOnADiskThatWasRefused(t *testing.T) {
	t.Parallel()
	c := controlplane.Start(t, options)
	c.Apply(t, toYAML(t, storageCRDs(t)...))
	s := newSiteIn(t, equip(t, c))
	pvs := append(s.attach(s.a, "wwn-0xa1"), s.attach(s.b, "wwn-0xb1")...)
	input := volume("db", "wwn-0xa1", "wwn-0xa2", "wwn-0xb1")
	s.sync(t, input)
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	s.bind(t, pvs[0])
	s.run(t, "hardware").expect(t, 0, "has no discovery result")

	s.Apply(t, s.fill("apiVersion: local.storage.openshift.io/v1alpha1\nkind: LocalVolumeDiscoveryResult\nmetadata: {name: of-a, namespace: SITE}\nspec: {nodeName: SITE-a}"))
	report := func(at string) {
		const rest = `"type": "disk", "size": 107374182400, "property": "Rotational", "model": "", "vendor": "", "serial": "", "fstype": ""`
		s.kubectl(t, "patch", "localvolumediscoveryresult/of-a", "--subresource=status", "--type=merge", "-p", `{"status": {"discoveredTimeStamp": "`+at+`", "discoveredDevices": [
			{"path": "/dev/sda", "deviceID": "/dev/disk/by-id/wwn-0xa1", "status": {"state": "Available"}, `+rest+`},
			{"path": "/dev/sdb", "deviceID": "/dev/disk/by-id/wwn-0xa2", "status": {"state": "NotAvailable"}, `+rest+`}]}}`)
	}
	report("2026-01-01T00:00:00Z")
	const why = "it is mounted or busy"
	s.run(t, "status", "--all-disks=false").expect(t, 0, byID+"wwn-0xa2 on "+s.a, why)
	s.run(t, "status").expect(t, 1, "1 of 3 listed disks has no PV")

	saved := s.run(t, "hardware").expect(t, 0).wroteNothing(t).Stdout
	report("2026-02-02T00:00:00Z")
	s.kubectl(t, "annotate", "node", s.a, "example.com/heartbeat=2")
	if again := s.run(t, "hardware").expect(t, 0).Stdout; again != saved {
		t.Error("the same hardware gave other bytes")
	}

	file := filepath.Join(t.TempDir(), "cluster.yaml")
	must(t, os.WriteFile(file, []byte(saved), 0o600))
	plan := s.Command(controlplane.Build(t, "cmd/lvrender"), "plan", "-", "--hardware", file, "--format", "json")
	plan.Stdin = strings.NewReader(s.fill(input))
	result{Result: controlplane.Run(t, plan)}.expect(t, 0, `"pv": "`+pvs[1]+`"`, `"claim": "`+s.name+"/"+pvs[0]+`"`, why)
}

// The stand-in kubelet runs no container, so this shows what the API server admits under the documented role, and that no pod stays.
func TestCollectingNeedsOnlyItsRoleAndNoNamespace(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Apply(t, "{apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: kube-system}}")
	args := []string{"hardware", "--dir", t.TempDir(), "--node", s.a, "--timeout", "3s", "--namespace", "not-yet"}
	s.run(t, args...).expect(t, 0, "namespace kube-system", "busybox", "Nothing was changed")
	s.run(t, append(args, "--yes")...).expect(t, 1, s.a+" did not answer", "did not finish in 3s")
	pods, err := s.Client.CoreV1().Pods("kube-system").List(t.Context(), metav1.ListOptions{LabelSelector: "app=localvolume-host"})
	if must(t, err); len(pods.Items) > 0 {
		t.Errorf("%d pods are left", len(pods.Items))
	}
}
