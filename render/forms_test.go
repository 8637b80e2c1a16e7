package render_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas/finding"
)

const (
	cleanVolume = `apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: db
  annotations:
    note: "a/b 😀"
spec:
  storageClassDevices:
  - {storageClassName: a, fsType: xfs, devicePaths: [/dev/disk/by-id/1, /dev/disk/by-id/2]}
  - {storageClassName: b, fsType: xfs, devicePaths: [/dev/disk/by-id/3]}
`
	cleanDiscovery = "apiVersion: local.storage.openshift.io/v1alpha1\nkind: LocalVolumeDiscovery\nmetadata: {name: auto-discover-devices}\n"
	clean          = cleanVolume + "---\n" + cleanDiscovery

	jsonVolume = `{"apiVersion": "local.storage.openshift.io/v1", "kind": "LocalVolume",
	"metadata": {"name": "db", "annotations": {"note": "a\/b \ud83d\ude00"}},
	"spec": {"storageClassDevices": [
		{"storageClassName": "a", "fsType": "xfs", "devicePaths": ["/dev/disk/by-id/1", "/dev/disk/by-id/2"]},
		{"storageClassName": "b", "fsType": "xfs", "devicePaths": ["/dev/disk/by-id/3"]}]}}`
	jsonDiscovery = `{"apiVersion": "local.storage.openshift.io/v1alpha1", "kind": "LocalVolumeDiscovery", "metadata": {"name": "auto-discover-devices"}}`

	exported = `  name: db
  namespace: openshift-local-storage
  uid: 0b5e
  resourceVersion: "7"
  generation: 2
  creationTimestamp: 2026-01-02T03:04:05Z
  finalizers: [storage.openshift.com/local-volume-protection]
  managedFields: [{manager: kubectl, fieldsV1: {"f:spec": {".": {}}}}]
  labels: {app.kubernetes.io/instance: storage, kustomize.toolkit.fluxcd.io/name: storage}
  annotations:
    argocd.argoproj.io/tracking-id: storage:local.storage.openshift.io/LocalVolume:x/db
    kubectl.kubernetes.io/last-applied-configuration: '{"kind":{"a":{}}}'
`
)

// forms is the clean input as people save it.
func forms() map[string]string {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		if err != nil {
			panic(err)
		}
		return text
	}
	item := func(document string) string {
		return "- " + strings.ReplaceAll(strings.TrimSpace(document), "\n", "\n  ") + "\n"
	}
	return map[string]string{
		"upper.YAML":      clean,
		"short.yml":       strings.TrimSpace(clean),
		"crlf.yaml":       strings.ReplaceAll(clean, "\n", "\r\n"),
		"cr.yaml":         strings.ReplaceAll(clean, "\n", "\r"),
		"bom.yaml":        "\ufeff" + cleanVolume + "\ufeff---\n" + cleanDiscovery,
		"utf16le.yaml":    utf16(unicode.LittleEndian, unicode.UseBOM),
		"utf16be.yaml":    utf16(unicode.BigEndian, unicode.UseBOM),
		"comments.yaml":   "%YAML 1.2\n---\n# {{ only }} a comment\n---\n---\n" + cleanVolume + "...\n--- # next\n" + cleanDiscovery + "---\nnull\n---",
		"list.yaml":       "apiVersion: v1\nkind: List\nitems:\n" + item(cleanVolume) + item("kind: List\nitems:\n"+item(cleanDiscovery)) + "---\nkind: List\nitems: []\n",
		"typed-list.yaml": cleanVolume + "---\napiVersion: local.storage.openshift.io/v1alpha1\nkind: LocalVolumeDiscoveryList\nitems: [metadata: {name: auto-discover-devices}]\n",
		"array.json":      "[" + jsonVolume + "," + jsonDiscovery + "]",
		"stream.JSON":     jsonVolume + "\n" + jsonDiscovery,
		"anchors.yaml":    strings.NewReplacer("- {storageClassName: a", "- &a {storageClassName: a", "b, fsType: xfs", "b, <<: *a").Replace(clean),
		"export.yaml":     strings.Replace(cleanVolume, "  name: db\n  annotations:\n", exported, 1) + "status: {readyReplicas: 0}\n---\n" + cleanDiscovery,
		"nulls.yaml":      cleanVolume + "  nodeSelector:\n  tolerations: ~\n---\n" + cleanDiscovery + "spec:\n",
		"repeats.yaml":    strings.Replace(clean, "1, /dev/disk/by-id/2]}", "2, /dev/disk/by-id/2]}\n  - {storageClassName: a, fsType: xfs, volumeMode: Filesystem, devicePaths: [/dev/disk/by-id/1]}", 1),
	}
}

func TestEveryFormGivesTheBytesOfTheCleanFile(t *testing.T) {
	manifests := func(t *testing.T, name, content string) string {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		result, err := render.Paths([]string{dir}, render.Options{Review: true})
		if err != nil {
			t.Fatal(err)
		}
		text, err := output.YAML(result.Objects)
		// A key with no value gives the same bytes as none, with a warning.
		if err != nil || (len(result.Warnings) > 0) != (name == "nulls.yaml") {
			t.Fatal(err, result.Warnings)
		}
		return string(text)
	}
	want := manifests(t, "clean.yaml", clean)
	for name, content := range forms() {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, manifests(t, name, content)); diff != "" {
				t.Errorf("(-clean +form):\n%s", diff)
			}
		})
	}
}

// FuzzRead feeds the reader, and all that follows it, as the CLI and as the function.
// Any input must either render or be refused with findings.
func FuzzRead(f *testing.F) {
	for _, content := range forms() {
		f.Add([]byte(content))
	}
	archives, _ := filepath.Glob("testdata/rules/*.txtar")
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files[:len(archive.Files)-1] {
			f.Add(file.Data)
		}
	}
	f.Add([]byte(`{"kind": "ResourceList", "items": [` + jsonVolume + `], "functionConfig": {"apiVersion": "lvrender.dev/v1", "kind": "RenderConfig"}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		options := render.Options{Review: true}
		options.Stdin = bytes.NewReader(data)
		result, err := render.Paths([]string{"-"}, options)
		if err == nil {
			_, err = output.Files(result.Objects)
		}
		_, functionErr := render.Function(bytes.NewReader(data), io.Discard)
		for _, err := range []error{err, functionErr} {
			if _, explained := errors.AsType[finding.List](err); err != nil && !explained {
				t.Fatalf("an error with no rule: %v", err)
			}
		}
	})
}
