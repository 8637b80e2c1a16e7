package render_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas/finding"
)

func ExamplePaths() {
	result, err := render.Paths([]string{"../examples/quickstart"}, render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	manifests, err := output.YAML(result.Objects[:1])
	if err != nil {
		log.Fatal(err)
	}
	head, _, _ := strings.Cut(string(manifests), "metadata:")
	fmt.Print(head)
	// Output:
	// apiVersion: v1
	// kind: Namespace
}

// When the input is at fault, the error lists every problem.
func ExamplePaths_findings() {
	var options render.Options
	options.Stdin = strings.NewReader(`
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: db}
spec:
  storageClassDevices:
  - {storageClassName: fast, fstype: xfs, devicePaths: [/dev/disk/by-id/wwn-0x1]}`)
	_, err := render.Paths([]string{"-"}, options)
	if findings, ok := errors.AsType[finding.List](err); ok {
		fmt.Println(findings[0].Line, findings[0].Rule)
	}
	// Output: 7 unknown-field
}

func ExampleFunction() {
	request := strings.NewReader(`
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: local.storage.openshift.io/v1
  kind: LocalVolume
  metadata: {name: db}
  spec:
    storageClassDevices:
    - {storageClassName: fast, devicePaths: [/dev/sdb]}`)
	var response bytes.Buffer
	warnings, err := render.Function(request, &response)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(yaml.MustParse(response.String()).GetKind(), warnings[0].Rule)
	// Output: ResourceList kernel-name
}

func ExampleObjects() {
	volume := yaml.MustParse(`
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: db}
spec:
  storageClassDevices:
  - {storageClassName: fast, devicePaths: [/dev/sdb]}`)
	config := yaml.MustParse(`{apiVersion: lvrender.dev/v1, kind: RenderConfig, spec: {crds: false}}`)

	result, err := render.Objects([]*yaml.RNode{volume, config})
	if err != nil {
		log.Fatal(err)
	}
	for _, object := range result.Objects {
		fmt.Println(object.GetKind(), object.GetName())
	}
	fmt.Println(result.Warnings[0].Rule)
	// Output:
	// Namespace openshift-local-storage
	// StorageClass fast
	// ServiceAccount local-storage-diskmaker
	// Role local-storage-diskmaker
	// ClusterRole local-storage-diskmaker-openshift-local-storage
	// RoleBinding local-storage-diskmaker
	// ClusterRoleBinding local-storage-diskmaker-openshift-local-storage
	// ConfigMap local-provisioner
	// Service local-storage-diskmaker-metrics
	// DaemonSet diskmaker-manager
	// LocalVolume db
	// kernel-name
}
