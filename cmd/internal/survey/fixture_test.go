package survey_test

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/survey"
)

// disk is one of the node n1, beside its system disk sda. Its size is in GiB, and links has names in /dev/disk/by-id.
type disk struct {
	name, wwn, serial, holds string
	mount, state             string
	size                     int
	links                    []string
}

// pv is of the class db. With an owner it is a diskmaker's, made of the by-id link id. Without one it is hand-written, at the path id.
type pv struct {
	name, owner, id, phase string
	// node is n1 and mode is Block, unless they are set.
	node, mode string
	size       int
	// known is the by-id links in its device link.
	known []string
	// late is set if it was made after the node's files were saved.
	late bool
}

const byID = "/dev/disk/by-id/"

func volume(links ...string) string {
	return "{apiVersion: local.storage.openshift.io/v1, kind: LocalVolume, metadata: {name: db}, spec: {storageClassDevices: " +
		"[{storageClassName: db, volumeMode: Block, devicePaths: [" + byID + strings.Join(links, ", "+byID) + "]}]}}\n---\n"
}

func set(class string) string {
	return "{apiVersion: local.storage.openshift.io/v1alpha1, kind: LocalVolumeSet, metadata: {name: db}, spec: {storageClassName: " + class + ", volumeMode: Block}}\n---\n"
}

func (p pv) String() string {
	text := fmt.Sprintf(`---
apiVersion: v1
kind: PersistentVolume
status: {phase: %s}
spec:
  capacity: {storage: %dGi}
  storageClassName: db
  volumeMode: %s
  persistentVolumeReclaimPolicy: Delete
  nodeAffinity: {required: {nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%s]}]]}}
`, cmp.Or(p.phase, "Bound"), p.size, cmp.Or(p.mode, "Block"), cmp.Or(p.node, "n1"))
	if p.owner == "" {
		return text + fmt.Sprintf("  local: {path: %s}\nmetadata: {name: %s}\n", p.id, p.name)
	}
	text += fmt.Sprintf(`  local: {path: /mnt/local-storage/db/%[1]s}
metadata:
  name: %[2]s
  annotations: {pv.kubernetes.io/provisioned-by: local-volume-provisioner-%[4]s, storage.openshift.com/device-id: %[1]s}
  labels:
    kubernetes.io/hostname: %[4]s
    storage.openshift.com/owner-kind: %[3]s
    storage.openshift.com/owner-name: db
    storage.openshift.com/owner-namespace: openshift-local-storage
`, p.id, p.name, p.owner, cmp.Or(p.node, "n1"))
	if p.known != nil {
		text += fmt.Sprintf(`---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolumeDeviceLink
metadata: {name: %[1]s, namespace: openshift-local-storage}
spec: {nodeName: n1, persistentVolumeName: %[1]s}
status: {currentLinkTarget: %[2]s, validLinkTargets: [%[3]s]}
`, p.name, byID+p.id, byID+strings.Join(p.known, ", "+byID))
	}
	return text
}

// surveyOf saves the node as a user would, and surveys it.
func surveyOf(t *testing.T, input string, disks []disk, pvs []pv) *survey.Report {
	t.Helper()
	const device = `{"name": %[1]q, "kname": %[1]q, "type": %q, "size": %d, "ro": false, "rm": false, "rota": false, "state": "running", "model": "FAST", "vendor": null,
		"wwn": %q, "serial": %q, "fstype": %q, "pttype": %q, "partlabel": null, "mountpoint": %q, "children": [%s]}`
	root := fmt.Sprintf(device, "sda1", "part", 100<<30, "", "", "xfs", "gpt", "/", "")
	devices := []string{fmt.Sprintf(device, "sda", "disk", 120<<30, "0x5000c500aaaaaaaa", "BOOT", "", "gpt", "", root)}
	links := path.Dir(byID) + ":\ntotal 0\nlrwxrwxrwx 1 root root 9 Mar  2 09:14 wwn-0x5000c500aaaaaaaa -> ../../sda\n" +
		"lrwxrwxrwx 1 root root 9 Mar  2 09:14 wwn-0x5000c500aaaaaaaa-part1 -> ../../sda1\n"
	for _, d := range disks {
		row := fmt.Sprintf(device, d.name, "disk", d.size<<30, d.wwn, d.serial, d.holds, "", d.mount, "")
		devices = append(devices, strings.Replace(row, "running", cmp.Or(d.state, "running"), 1))
		if d.wwn != "" {
			d.links = append(d.links, "wwn-"+d.wwn)
		}
		for _, link := range d.links {
			links += "lrwxrwxrwx 1 root root 9 Mar  2 09:14 " + link + " -> ../../" + d.name + "\n"
		}
	}
	cluster, earlier := node, []string{}
	for _, p := range pvs {
		if cluster += p.String(); !p.late {
			earlier = append(earlier, strconv.Quote(p.name))
		}
	}
	lsblk := fmt.Sprintf(`{"savedAfter": [%s], "blockdevices": [%s]}`, strings.Join(earlier, ","), strings.Join(devices, ","))
	return surveyFiles(t, input, map[string]string{"n1.json": lsblk, "n1.txt": links, "cluster.yaml": cluster})
}

// surveyFiles returns the report of the first node.
func surveyFiles(t *testing.T, input string, files map[string]string) *survey.Report {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	request := load.Request{Paths: []string{"-"}, Hardware: []string{dir}}
	request.Options.Stdin = strings.NewReader(input)
	sides, err := load.Each(request, load.Cluster.Render)
	if err != nil {
		t.Fatal(err)
	}
	return sides[0].Value.Survey.Reports[0]
}
