package golden

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas/krm"
)

const (
	gateSettings = "  gate:\n    image: registry.example.com/lvrender:v1\n    minPerNode: 2\n"
	waveKey      = "argocd.argoproj.io/sync-wave"
	thirdVolume  = `---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: logs, annotations: {}}
spec:
  nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-5]}]}]}
  storageClassDevices: [{storageClassName: logs, devicePaths: [/dev/disk/by-id/wwn-0x8, /dev/disk/by-id/wwn-0x9]}]
`
)

// gateInput returns the golden case of the gate, with old replaced. An empty old adds to its end.
func gateInput(t *testing.T, old, replacement string) []byte {
	t.Helper()
	input := string(read(t, "cases/gate/input.yaml"))
	if old == "" {
		return []byte(input + replacement)
	}
	if !strings.Contains(input, old) {
		t.Fatalf("the case has no %q", old)
	}
	return []byte(strings.Replace(input, old, replacement, 1))
}

func gateOf(t *testing.T, r *render.Result) *yaml.RNode {
	t.Helper()
	jobs := slices.DeleteFunc(slices.Clone(r.Objects), func(o *yaml.RNode) bool { return o.GetKind() != "Job" })
	if len(jobs) != 1 {
		t.Fatalf("there are %d Jobs, want 1", len(jobs))
	}
	return jobs[0]
}

func annotatedVolume(annotation string) string {
	return strings.Replace(thirdVolume, "annotations: {}", "annotations: {"+annotation+"}", 1)
}

func TestTheGateRunsAgainOnlyOnAChangeOfMeaning(t *testing.T) {
	before := result(t, gateInput(t, "", ""), "-")
	for _, tc := range []struct {
		name, old, replacement string
		again                  bool
	}{
		{"a label", "  name: db\n", "  name: db\n  labels: {team: dba}\n", false},
		{"a wave", `sync-wave: "2"`, `sync-wave: "3"`, false},
		{"what only the operator reads", "  storageClassDevices:", "  logLevel: Debug\n  storageClassDevices:", false},
		{"a size in other words", "500Gi", "512000Mi", false},
		{"the diskmaker's release", "  crds: false", "  crds: false\n  release: \"4.23\"", false},
		{"discovery", "", "---\n{apiVersion: local.storage.openshift.io/v1alpha1, kind: LocalVolumeDiscovery, metadata: {name: auto-discover-devices}}", false},
		{"a retired volume", "", annotatedVolume(`lvrender.dev/retire: "true"`), false},
		{"a volume", "", thirdVolume, true},
		{"a disk", "wwn-0x3", "wwn-0x5", true},
		{"a node", "[ceph-0]", "[ceph-0, ceph-1]", true},
		{"a filter", "500Gi", "400Gi", true},
		{"a cap", "maxDeviceCount: 4", "maxDeviceCount: 5", true},
		{"the gate's minimum", "minPerNode: 2", "minPerNode: 1", true},
		{"the gate's image", "lvrender:v1", "lvrender:v2", true},
		{"a pull secret", "{name: mirror}", "{name: other}", true},
	} {
		t.Run(tc.name, func(t *testing.T) {
			after := result(t, gateInput(t, tc.old, tc.replacement), "-")
			if again := gateOf(t, before).GetName() != gateOf(t, after).GetName(); again != tc.again {
				t.Errorf("the Job has a new name: %t, want %t", again, tc.again)
			}
			edited := filepath.Join(t.TempDir(), "input.yaml")
			write(t, edited, string(gateInput(t, tc.old, tc.replacement)))
			announced := false
			for _, c := range changeOf(t, "cases/gate/input.yaml", edited).Consequences {
				if c.Impact == "recreate" {
					t.Errorf("diff expects a refusal: %s", c.Message)
				}
				announced = announced || c.Impact == "update" && strings.Contains(c.Message, "The gate runs again")
				if strings.HasPrefix(c.Message, "Deleted") && strings.Contains(c.Message, "Job/") {
					t.Errorf("diff lists the old Job apart: %s", c.Message)
				}
			}
			if announced != tc.again {
				t.Errorf("diff says that the gate runs again: %t, want %t", announced, tc.again)
			}
		})
	}
}

func TestTheGateIsInTheLastWaveThatThePVsNeed(t *testing.T) {
	const class = "---\n{apiVersion: storage.k8s.io/v1, kind: StorageClass, volumeBindingMode: WaitForFirstConsumer, metadata: {annotations: {" + waveKey + `: "7"}, name: `
	for _, tc := range []struct{ name, old, replacement, want string }{
		{"the later volume's", "", "", "2"},
		{"a negative one", `sync-wave: "2"`, `sync-wave: "-5"`, "-1"},
		{"none", `sync-wave: "2"`, `sync-wave: "0"`, ""},
		{"that of the user's class", "", class + "db}}", "7"},
		{"not that of another class", "", class + "unrelated}, provisioner: example.com/other}", "2"},
		{"not that of a retired volume", "", annotatedVolume(`lvrender.dev/retire: "true", ` + waveKey + `: "9"`), "2"},
	} {
		if got := krm.Annotation(gateOf(t, result(t, gateInput(t, tc.old, tc.replacement), "-")), waveKey); got != tc.want {
			t.Errorf("%s: the wave is %q, want %q", tc.name, got, tc.want)
		}
	}
}

func TestTheGateChangesNoOtherObject(t *testing.T) {
	gated := result(t, gateInput(t, "", ""), "-").Objects
	others, err := output.YAML(slices.DeleteFunc(gated, func(o *yaml.RNode) bool { return strings.HasPrefix(o.GetName(), "local-storage-gate") }))
	check(t, err)
	same(t, "the render without a gate", others, rendered(t, gateInput(t, gateSettings, ""), "-"))
	same(t, "the render with gate: null", others, rendered(t, gateInput(t, gateSettings, "  gate: null\n"), "-"))
}

func TestAGateWithNothingToWaitForIsLeftOut(t *testing.T) {
	config, _ := splitConfig(gateInput(t, "", ""))
	if got := rendered(t, []byte(config+annotatedVolume(`lvrender.dev/retire: "true"`)), "-"); bytes.Contains(got, []byte("local-storage-gate")) {
		t.Errorf("a gate that could never open is rendered:\n%s", got)
	}
}

func TestAnOverlayReplacesTheGateOfItsBase(t *testing.T) {
	base := string(read(t, "cases/gate/want.yaml"))
	config, _ := splitConfig(gateInput(t, "", ""))
	overlay := func(config, base string) []byte { return []byte(config + "---\n" + base + thirdVolume) }
	same(t, "the overlay's output", rendered(t, gateInput(t, "", thirdVolume), "-"), rendered(t, overlay(config, base), "-"))

	labelled := strings.Replace(base, "  labels:\n    app: local-storage-gate\n", "  labels:\n    team: dba\n    app: local-storage-gate\n", 1)
	for want, input := range map[string][]byte{
		"":                          overlay(config, base),
		"at their defaults: gate; ": overlay(strings.Replace(config, gateSettings, "", 1), base),
		"which drops team; ":        overlay(config, labelled),
	} {
		warnings := result(t, input, "-").Warnings
		if len(warnings) != min(len(want), 1) || !strings.Contains(warnings.Error(), want) {
			t.Errorf("want the warning %q alone, got:\n%v", want, warnings)
		}
	}
}

func TestTheOutputDirectoryKeepsOneGate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "rendered")
	for _, input := range [][]byte{gateInput(t, "", ""), gateInput(t, "", thirdVolume)} {
		r := result(t, input, "-")
		_, err := output.WriteDir(dir, r.Objects, nil)
		check(t, err)
		files, err := filepath.Glob(filepath.Join(dir, "job_*"))
		check(t, err)
		if name := gateOf(t, r).GetName(); len(files) != 1 || !strings.Contains(files[0], name) {
			t.Errorf("the directory has %v, want the file of %s alone", files, name)
		}
	}
}
