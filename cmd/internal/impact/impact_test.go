package impact_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/kustomize/kyaml/kio"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/output"
)

// retired follows a name in metadata.
const retired = `, annotations: {lvrender.dev/retire: "true"}`

func object(apiVersion, kind, metadata, rest string) string {
	return fmt.Sprintf("---\napiVersion: %s\nkind: %s\nmetadata: {name: %s}\n%s\n", apiVersion, kind, metadata, rest)
}

func config(spec string) string {
	return object("lvrender.dev/v1", "RenderConfig", "c", "spec: {"+spec+"}")
}

func volume(metadata, spec string) string {
	return object("local.storage.openshift.io/v1", "LocalVolume", metadata, "spec: {"+spec+"}")
}

func set(spec string) string {
	return object("local.storage.openshift.io/v1alpha1", "LocalVolumeSet", "ssd", "spec: {"+spec+"}")
}

func class(fields string) string {
	return object("storage.k8s.io/v1", "StorageClass", "fast", "volumeBindingMode: WaitForFirstConsumer\n"+fields)
}

func in(key, values string) string {
	return fmt.Sprintf("nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: %s, operator: In, values: [%s]}]}]}", key, values)
}

func on(hosts string) string { return in("kubernetes.io/hostname", hosts) }

// volumeSpec is a volume's spec with one class. The rest of the class's entry may follow its name.
func volumeSpec(placement, class, paths string) string {
	return fmt.Sprintf("%s, storageClassDevices: [{storageClassName: %s, devicePaths: [%s]}]", placement, class, paths)
}

func mustRender(t *testing.T, text string) *render.Result {
	t.Helper()
	result, err := tryRender(text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return result
}

// printed returns a side as rendered output has it, after replacing each old text with its new one.
func printed(t *testing.T, result *render.Result, oldNew ...string) *render.Result {
	t.Helper()
	text, err := output.YAML(result.Objects)
	if err != nil {
		t.Fatal(err)
	}
	objects, err := kio.FromBytes([]byte(strings.NewReplacer(oldNew...).Replace(string(text))))
	if err != nil {
		t.Fatal(err)
	}
	return &render.Result{Objects: objects}
}

func TestScenarios(t *testing.T) {
	const (
		anywhere = "nodeSelector: null"
		wipe     = "fast, forceWipeDevicesAndDestroyAllData: true"
		tolerant = "tolerations: [{key: gpu, operator: Exists, effect: NoSchedule}], "
		excludes = "storageClassName: fast, deviceExclusionSpec: {deviceNameFilter: [rbd*]}"
	)
	spec := volumeSpec(on("w0, w1"), "fast", "/dev/a, /dev/b")
	db, wiping := volume("db", spec), volume("db", volumeSpec(in("zone", "a"), wipe, "/dev/a"))
	logs := volume("logs", volumeSpec(on("w0, w1"), "slow", "/dev/l"))
	ssd := set(on("w0") + ", storageClassName: fast")
	var golden strings.Builder
	for _, c := range []struct {
		name, before, after, want string
		// edit is made to the new side's output by hand.
		edit []string
	}{
		{name: "disk added", before: db, after: strings.Replace(db, "/dev/b", "/dev/b, /dev/c", 1), want: "claim"},
		{name: "disk removed", before: db, after: strings.Replace(db, ", /dev/b", "", 1), want: "strand"},
		{name: "path respelled", before: db, after: strings.Replace(db, "/dev/b", "/dev/disk/by-id/b", 1), want: "claim strand"},
		{name: "volume removed", before: db + logs, after: logs, want: "strand update"},
		{name: "volume renamed", before: db, after: volume("data", spec), want: "strand update"},
		{name: "volume with force wipe renamed", before: wiping, after: strings.Replace(wiping, "name: db", "name: data", 1), want: "strand update"},
		{name: "class renamed", before: db, after: strings.Replace(db, "fast", "quick", 1), want: "strand update"},
		{name: "class dropped", before: db + logs, after: volume("db", on("w0, w1")) + logs, want: "strand update"},
		{name: "path moved to another volume", before: db + logs, after: strings.Replace(db, ", /dev/b", "", 1) + strings.Replace(logs, "/dev/l", "/dev/l, /dev/b", 1), want: "strand update"},
		{name: "path moved to another class", before: db, after: strings.Replace(db, ", /dev/b", "]}, {storageClassName: slow, devicePaths: [/dev/b", 1), want: "strand update"},
		{name: "volume becomes a set", before: db, after: ssd, want: "claim restart strand"},
		{name: "set renamed", before: ssd, after: strings.Replace(ssd, "ssd", "nvme", 1), want: "strand update"},
		{name: "set changes class", before: ssd, after: strings.Replace(ssd, "fast", "quick", 1), want: "claim strand update"},
		{name: "set gains the 1Gi default", before: ssd, after: strings.Replace(ssd, "fast", "fast, deviceInclusionSpec: {}", 1), want: "strand"},
		{name: "set selects another node", before: ssd, after: strings.Replace(ssd, "w0", "w1", 1), want: "claim restart strand"},
		{name: "set capped at 0 is removed", before: strings.Replace(ssd, "fast", "fast, maxDeviceCount: 0", 1) + logs, after: logs, want: "strand update"},
		{name: "selectors cannot be compared", before: db, after: volume("db", volumeSpec(in("role", "db"), "fast", "/dev/a, /dev/b")), want: "claim restart strand"},
		{name: "retired", before: db, after: volume("db"+retired, spec), want: "strand"},
		{name: "retired file deleted", before: volume("db"+retired, spec) + logs, after: logs, want: "update"},
		{name: "back from retirement", before: strings.Replace(wiping, "name: db", "name: db"+retired, 1), after: wiping, want: "claim wipe"},
		{name: "force wipe on", before: db, after: strings.Replace(db, "fast", wipe, 1), want: "wipe"},
		{name: "force wipe off", before: strings.Replace(db, "fast", wipe, 1), after: db, want: "update"},
		{name: "another volume's toleration", before: wiping + logs, after: wiping + strings.Replace(logs, "spec: {", "spec: {"+tolerant, 1), want: "claim restart wipe"},
		{name: "toleration removed", before: volume("db", tolerant+spec), after: db, want: "restart strand"},
		{name: "toleration that every DaemonSet has", before: wiping, after: wiping + config("tolerations: [{key: node.kubernetes.io/unschedulable, operator: Exists, effect: NoSchedule}]"), want: "restart"},
		{name: "fixed nodeSelector widened", before: wiping + config(on("w0")), after: wiping + config(on("w0, w1")), want: "claim restart wipe"},
		{name: "fixed nodeSelector widened past the volume", before: db + config(on("w0, w1")), after: db + config(anywhere), want: ""},
		{name: "fixed nodeSelector narrowed", before: db, after: db + config(on("w0")), want: "restart strand"},
		{name: "image bump", before: wiping, after: wiping + config(`release: "4.22", images: {diskmaker: "example.com/diskmaker:v4.22.3"}`), want: "restart"},
		{name: "config deleted", before: db + config(`release: "4.20", platform: kubernetes, imagePullSecrets: [{name: login}]`), after: db, want: "restart update"},
		{name: "config with a namespace deleted", before: wiping + config(`release: "4.20", namespace: disks`), after: wiping, want: "strand update"},
		{name: "release behind a digest", before: db + config(`release: "4.21", images: {diskmaker: "d@sha256:`+strings.Repeat("0", 64)+`", kubeRBACProxy: "p:1"}`),
			after: db + config(`release: "4.22", images: {diskmaker: "d@sha256:`+strings.Repeat("0", 64)+`", kubeRBACProxy: "p:1"}`), want: "restart"},
		{name: "downgrade ignores exclusions", before: set(excludes), after: set(excludes), edit: []string{"diskmaker-rhel9:v4.22", "diskmaker-rhel9:v4.21"}, want: "claim restart"},
		{name: "volume mode", before: db, after: strings.Replace(db, "fast", "fast, volumeMode: Block", 1), want: "partial update"},
		{name: "fsType of a block class", before: strings.Replace(db, "fast", "fast, volumeMode: Block", 1), after: strings.Replace(db, "fast", "fast, volumeMode: Block, fsType: xfs", 1), want: "update"},
		{name: "mount options", before: db, after: db + class("mountOptions: [noatime]"), want: "partial"},
		{name: "own class with Retain deleted", before: db + class("reclaimPolicy: Retain"), after: db, want: "partial recreate"},
		{name: "own class with the defaults", before: db, after: db + class("reclaimPolicy: Delete"), want: "update"},
		{name: "class missing from the ConfigMap", before: db, after: db, edit: []string{"    fast:\n", "    other:\n"}, want: "strand update"},
		{name: "diskmaker missing", before: db, after: db, edit: []string{"kind: DaemonSet", "kind: Other"}, want: "strand update"},
		{name: "pod nodeSelector patched in", before: db, after: db, edit: []string{"      hostPID: true\n", "      hostPID: true\n      nodeSelector: {role: db}\n"}, want: "restart strand"},
		{name: "pod spec and annotations patched", before: db, after: db, edit: []string{"      hostPID: true\n", "      hostPID: false\n", "    metadata:\n      annotations:\n", "    metadata:\n      annotations:\n        team: db\n"}, want: "restart"},
		{name: "claim deleted", before: db + object("v1", "PersistentVolumeClaim", "data, namespace: db", "spec: {storageClassName: fast}"), after: db, want: "wipe"},
		{name: "CRDs left out", before: db, after: db + config("crds: false"), want: "update"},
	} {
		t.Run(c.name, func(t *testing.T) {
			before, after := mustRender(t, c.before), mustRender(t, c.after)
			if c.edit != nil {
				after = printed(t, after, c.edit...)
			}
			fmt.Fprintf(&golden, "== %s\n", c.name)
			for form, sides := range map[string][2]*render.Result{"sources": {before, after}, "output": {printed(t, before), printed(t, after)}} {
				var got []string
				for _, found := range predict(t, sides[0], sides[1]) {
					got = append(got, string(found.Impact))
					if lines := []string{found.Message, found.Advice, found.Command, found.Revert}; form == "sources" {
						fmt.Fprintf(&golden, "%s: %s\n", found.Impact, strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n  "))
					}
					if strings.Contains(found.Command, "--erase") {
						t.Errorf("a pasted command would erase a disk: %s", found.Command)
					}
					if doubtful := found.Impact == "strand" && !found.Certain; doubtful && strings.Contains(found.Advice, "Otherwise first") {
						t.Errorf("a change that may strand nothing leads to deleting claims: %s", found.Advice)
					}
					if c.name == "retired" && !strings.Contains(found.Message, "is retired") {
						t.Errorf("as %s: %s", form, found.Message)
					}
				}
				if slices.Sort(got); strings.Join(slices.Compact(got), " ") != c.want {
					t.Errorf("as %s, the impacts are %q, want %q", form, got, c.want)
				}
			}
		})
	}
	const path = "testdata/scenarios.txt"
	if os.Getenv("LVRENDER_UPDATE") == "1" {
		if err := os.WriteFile(path, []byte(golden.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || string(want) != golden.String() {
		t.Errorf("%s differs (%v):\n%s", path, err, cmp.Diff(string(want), golden.String()))
	}
}
