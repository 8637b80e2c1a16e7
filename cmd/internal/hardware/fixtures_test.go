package hardware

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lvrender/lvrender/schemas/device"
)

// files is the text of each file of a hardware directory.
type files map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f files) save(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range f {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	return dir
}

// outcome returns all that reading the files gives, or the error, as text.
func (f files) outcome(t testing.TB) string {
	t.Helper()
	dir := f.save(t)
	return strings.ReplaceAll(describe(Read([]string{dir})), dir+string(filepath.Separator), "")
}

// with returns the files with one added or replaced.
func (f files) with(name, text string) files {
	changed := maps.Clone(f)
	changed[name] = text
	return changed
}

// load returns the files of a case under testdata, and the case.
func load(t testing.TB, name string) (files, *txtar.Archive) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	must(t, err)
	f := files{}
	for _, file := range archive.Files {
		if file.Name != "want" {
			f[file.Name] = string(file.Data)
		}
	}
	return f, archive
}

func describe(h *Hardware, err error) string {
	if err != nil {
		return "error: " + err.Error() + "\n"
	}
	var text strings.Builder
	for _, n := range h.Nodes {
		fmt.Fprintf(&text, "node %s complete=%t ordered=%t listed=%v\n", n.Name, n.Complete, n.Ordered, n.Listed)
		if n.Object != nil {
			fmt.Fprintf(&text, "  labels %v\n", n.Object.Labels)
			for _, taint := range n.Object.Spec.Taints {
				fmt.Fprintf(&text, "  taint %s\n", taint.ToString())
			}
		}
		for _, pv := range n.PVs {
			fmt.Fprintf(&text, "  pv %s %s %s %s claim=%q target=%s ids=%v\n", pv.Name, pv.OwnerID(), pv.Spec.Capacity.Storage(), pv.Status.Phase, pv.Claim(), pv.Target(), pv.IDs())
		}
		for _, pv := range n.OtherPVs {
			fmt.Fprintf(&text, "  other pv %s %s\n", pv.Name, pv.Path())
		}
		for _, link := range n.Orphans {
			fmt.Fprintf(&text, "  orphan %s %v\n", link.Name, link.IDs)
		}
		for _, d := range n.Disks {
			text.WriteString(describeDisk(d))
		}
	}
	if !h.Date.IsZero() {
		fmt.Fprintln(&text, "date", h.Date)
	}
	for _, note := range h.Notes {
		fmt.Fprintln(&text, "note:", note)
	}
	for _, mismatch := range h.Mismatches {
		fmt.Fprintln(&text, "mismatch:", mismatch.Nodes, mismatch.Why)
	}
	return text.String()
}

// describeDisk leaves out what is unknown. A fact is +yes or -no, and ~ marks a guess.
func describeDisk(d *device.Disk) string {
	words := []string{"  " + d.Name + ":" + d.Type}
	if d.Parent != nil {
		words = append(words, "on="+d.Parent.String())
	}
	if d.HasSize() {
		words = append(words, strings.TrimSuffix(fmt.Sprintf("size=%d±%d", d.Size, d.SizeError), "±0"))
	}
	for i, text := range []device.Text{d.Vendor, d.Model, d.Serial, d.WWN, d.BestLink, d.Filesystem, d.PartitionTable, d.PartLabel} {
		if name := strings.Fields("vendor model serial wwn best fs table label")[i]; text.Known {
			words = append(words, fmt.Sprintf("%s=%q", name, text.Value))
		} else if text.Value != "" {
			words = append(words, fmt.Sprintf("%s~%q", name, text.Value))
		}
	}
	for i, truth := range []device.Truth{d.Rotational, d.ReadOnly, d.Removable, d.Suspended, d.Mounted, d.Partitioned, d.Busy, d.Unavailable, d.System} {
		if truth != device.Unknown {
			words = append(words, []string{"-", "~-", "", "~+", "+"}[truth-device.No]+strings.Fields("rota ro rm susp mounted parts busy unavail system")[i])
		}
	}
	if d.MayBeGone {
		words = append(words, "may-be-gone")
	}
	text := strings.Join(append(words, d.MountPoints...), " ") + "\n"
	if len(d.Links) > 0 {
		text += "      " + strings.Join(d.Links, " ") + "\n"
	}
	return strings.ReplaceAll(text, "/dev/disk/", "")
}

// drive is a disk of a made-up node, from which each source can be written.
type drive struct {
	name, filesystem string
	// id makes the disk's WWN, serial number and slot.
	id int
}

const driveSize = 100 << 30

func (d drive) wwn() string    { return fmt.Sprintf("0x5000c500%08x", d.id) }
func (d drive) serial() string { return fmt.Sprintf("ZC%07d", d.id) }
func (d drive) link() string   { return byID + "/wwn-" + d.wwn() }
func (d drive) slot() string   { return fmt.Sprintf("%s/pci-0000:18:00.0-scsi-0:0:%d:0", byPath, d.id) }

// lsblkOf returns the drives beside a system disk, without the named columns.
func lsblkOf(drives []drive, without ...string) string {
	row := func(name, wwn, serial, filesystem, mount string) map[string]any {
		columns := map[string]any{"name": name, "type": "disk", "size": driveSize, "model": "M1", "wwn": wwn, "serial": serial, "fstype": filesystem,
			"pttype": nil, "mountpoint": mount, "rota": true, "ro": false, "rm": false, "state": "running"}
		maps.DeleteFunc(columns, func(column string, _ any) bool { return slices.Contains(without, column) })
		return columns
	}
	var rows []any
	for _, d := range drives {
		rows = append(rows, row(d.name, d.wwn(), d.serial(), d.filesystem, ""))
	}
	text, _ := json.MarshalIndent(map[string]any{"blockdevices": append(rows, row("vda", "", "system", "xfs", "/"))}, "", "   ")
	return string(text) + "\n"
}

func listingOf(drives []drive) string {
	const details = "lrwxrwxrwx. 1 root root 9 Jan  5 10:00 "
	ids, slots := details+"virtio-system -> ../../vda\n", details+"pci-0000:00:03.0 -> ../../vda\n"
	for _, d := range drives {
		ids += details + filepath.Base(d.link()) + " -> ../../" + d.name + "\n"
		slots += details + filepath.Base(d.slot()) + " -> ../../" + d.name + "\n"
	}
	return byID + ":\ntotal 0\n" + ids + "\n" + byPath + ":\ntotal 0\n" + slots
}

// The objects are items of a List, as kubectl prints them.

func list(items ...string) string {
	return "apiVersion: v1\nitems:\n" + strings.Join(items, "") + "kind: List\nmetadata:\n  resourceVersion: \"\"\n"
}

func nodeItem(name string) string {
	return fmt.Sprintf("- apiVersion: v1\n  kind: Node\n  metadata:\n    labels:\n      kubernetes.io/hostname: %s\n    name: %[1]s\n", name)
}

func discoveryItem(node string, drives []drive) string {
	text := fmt.Sprintf(`- apiVersion: local.storage.openshift.io/v1alpha1
  kind: LocalVolumeDiscoveryResult
  metadata:
    name: discovery-result-%s
  spec:
    nodeName: %[1]s
  status:
    discoveredDevices:
`, node)
	entry := func(id, name, serial, filesystem string) {
		text += fmt.Sprintf("    - {deviceID: %s, path: /dev/%s, serial: %s, fstype: %q, type: disk, model: M1, size: %d, property: Rotational, status: {state: %s}}\n",
			id, name, serial, filesystem, driveSize, map[bool]string{true: "Available", false: "NotAvailable"}[filesystem == ""])
	}
	for _, d := range drives {
		entry(d.link(), d.name, d.serial(), d.filesystem)
	}
	entry(byID+"/virtio-system", "vda", "system", "xfs")
	return text + "    discoveredTimeStamp: \"2026-01-05T10:00:00Z\"\n"
}

func hostItem(node string, drives []drive) string {
	text := fmt.Sprintf("- apiVersion: metal3.io/v1alpha1\n  kind: BareMetalHost\n  metadata:\n    name: %s\n  status:\n    hardware:\n      storage:\n", node)
	for _, d := range drives {
		text += fmt.Sprintf("      - {name: /dev/%s, alternateNames: [%q], wwn: %q, serialNumber: %s, sizeBytes: %d, rotational: true}\n", d.name, d.slot(), d.wwn(), d.serial(), driveSize)
	}
	return text
}

func pvItem(node string, d drive) string {
	return fmt.Sprintf(`- apiVersion: v1
  kind: PersistentVolume
  metadata:
    annotations:
      pv.kubernetes.io/provisioned-by: local-volume-provisioner-%s
      storage.openshift.com/device-id: wwn-%s
      storage.openshift.com/device-name: %s
    finalizers:
    - kubernetes.io/pv-protection
    labels:
      kubernetes.io/hostname: %[1]s
      storage.openshift.com/owner-kind: LocalVolumeSet
      storage.openshift.com/owner-name: fast
    name: local-pv-%[4]x
  spec:
    capacity:
      storage: 100Gi
    local:
      path: /mnt/local-storage/fast/wwn-%[2]s
    nodeAffinity:
      required:
        nodeSelectorTerms:
        - matchExpressions:
          - key: kubernetes.io/hostname
            operator: In
            values:
            - %[1]s
    storageClassName: fast
  status:
    phase: Available
`, node, d.wwn(), d.name, d.id)
}

// cluster returns every source of a running cluster whose nodes have 24 disks, each with a PV.
func cluster(nodes int) files {
	f, items := files{}, []string{}
	for n := range nodes {
		name, drives := fmt.Sprintf("worker-%04d", n), []drive{}
		for i := range 24 {
			drives = append(drives, drive{name: "sd" + string(rune('a'+i)), id: n*24 + i + 1})
			items = append(items, pvItem(name, drives[i]))
		}
		f[name+".json"], f[name+".txt"], items = lsblkOf(drives), listingOf(drives), append(items, nodeItem(name), discoveryItem(name, drives))
	}
	return f.with("cluster.yaml", list(items...))
}
