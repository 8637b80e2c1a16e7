package plugin

import (
	"os"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

func TestExport(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.operated(t, "storageClassDevices: [", "storageClassDevices: [{storageClassName: SITE-db, volumeMode: Block, devicePaths: [/dev/disk/by-id/ignored]}, ")
	s.Apply(t, s.fill(installed))
	s.kubectl(t, "annotate", "namespace", s.name, "openshift.io/sa.scc.uid-range=1000/10")
	s.kubectl(t, "annotate", "localvolume/db", "argocd.argoproj.io/tracking-id=old")
	got := s.run(t, "adopt", "--export").expect(t, 0, "warning: RenderConfig/lvrender: nodeSelector is pinned", "[force-wipe-risky]").wroteNothing(t).Stdout

	const golden = "testdata/export.yaml"
	if os.Getenv("LVRENDER_UPDATE") == "1" {
		must(t, os.WriteFile(golden, []byte(strings.ReplaceAll(got, s.name, "SITE")), 0o644))
	}
	want, err := os.ReadFile(golden)
	must(t, err)
	if got != s.fill(string(want)) {
		t.Errorf("the export differs from %s", golden)
	}
	if refused := controlplane.Lvrender(t, got, "render", "-"); refused.Code != 2 || !strings.Contains(refused.Stderr, "[force-wipe-risky]") {
		t.Errorf("the export accepts its hazard in the user's place: %+v", refused)
	}
	controlplane.Render(t, acceptForceWipe(got))
}

// acceptForceWipe edits an export as its hazard asks. The config is its first document.
func acceptForceWipe(export string) string {
	return strings.Replace(export, "\nspec:\n", "\nspec:\n  ignore: [{rule: force-wipe-risky, name: LocalVolume/db}]\n", 1)
}

func TestExportNeverGuessesTheRelease(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.operated(t)
	s.run(t, "adopt", "--export").expect(t, 2, "as from 4.22", "--release")
	s.run(t, "adopt", "--export", "--release", "4.23").expect(t, 0, `release: "4.23"`, "VersionTLS13")
	s.run(t, "adopt", "--export", "--release", "4.21").expect(t, 0, "changes the proxy's TLS settings")
	s.run(t, "adopt", "--export", "--release", "4.12").expect(t, 2, "older than 4.18")
	s.kubectl(t, "set", "image", "daemonset/diskmaker-manager", "diskmaker-manager=registry.example:5000/diskmaker:v4.20.0-1")
	s.run(t, "adopt", "--export").expect(t, 2, "seems to be 4.20, but the proxy has --tls-min-version")
	s.kubectl(t, "patch", "daemonset/diskmaker-manager", "--type=json", "-p", `[{"op":"remove","path":"/spec/template/spec/containers/1/args"}]`)
	s.run(t, "adopt", "--export").expect(t, 0, `release: "4.20"`)
}

func TestExportRefusesToClaimADisk(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.AddNodes(t, controlplane.Node(s.name+"-c", map[string]string{"site": s.name}, corev1.Taint{Key: s.name, Effect: corev1.TaintEffectNoSchedule}))
	// The volume has a selector, so there is nothing to pin, and a toleration that the operator never saw.
	s.operated(t, "spec:\n  storageClassDevices", "spec:\n  "+onSite+"\n  tolerations: [{key: SITE, operator: Exists}]\n  storageClassDevices",
		"hostDir: /mnt/local-storage/SITE-db", "hostDir: /srv/SITE-db")
	s.kubectl(t, "delete", "storageclass", s.name+"-osd")
	s.run(t, "adopt", "--export", "--release", "4.22").
		expect(t, 2, "would start on node "+s.name+"-c", "keeps its symlinks in /srv/", "class "+s.name+"-osd has no StorageClass")
}

func TestExportPinsNoPlacementThatIsTheSame(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.operated(t, "spec:\n  storageClassDevices", "spec:\n  "+onSite+"\n  storageClassDevices",
		"      hostPID: true", "      tolerations: [{key: by-hand, operator: Exists}]")
	config, _, _ := strings.Cut(s.run(t, "adopt", "--export", "--release", "4.22").expect(t, 0).Stdout, "---")
	if strings.Contains(config, "nodeSelector") || !strings.Contains(config, "key: by-hand") {
		t.Errorf("the config is:\n%s", config)
	}
}

func TestExportPinsOutNodesWithNoDiskmaker(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.operated(t, "spec:\n  storageClassDevices", "spec:\n  "+onSite+"\n  storageClassDevices")
	// OpenShift's default node selector is not to be had here. A missing account also keeps the pod off a node that the DaemonSet takes in.
	s.kubectl(t, "delete", "serviceaccount", "local-storage-admin")
	c, d := s.name+"-c", s.name+"-d"
	s.AddNodes(t, controlplane.Node(c, map[string]string{"site": s.name}), controlplane.Node(d, map[string]string{"site": s.name}))
	export := s.run(t, "adopt", "--export", "--release", "4.22").expect(t, 0, "# nodeSelector leaves out "+c+", "+d+",", "default node selector").Stdout

	s.run(t, "adopt", "--yes").expect(t, 0)
	s.Apply(t, controlplane.Render(t, export))
	s.awaitDiskmakers(t, s.a, s.b)
	r := s.run(t, "status", "LocalVolume/db").expect(t, 1)
	if outside := strings.Count(r.Stdout, "outside the placement"); outside != 2 {
		t.Errorf("%d nodes are outside the placement, want 2", outside)
	}
}
