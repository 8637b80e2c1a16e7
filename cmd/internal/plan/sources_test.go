package plan_test

import (
	"fmt"
	"path"
	"strings"
)

// This file writes what users would save of a world.

func (w *world) manifests() (text string) {
	selectors := map[string]string{"": "null"}
	for name, expression := range map[string]string{"host": "key: kubernetes.io/hostname, operator: In, values: [" + node + "]", "label": "key: fast, operator: Exists"} {
		selectors[name] = "{nodeSelectorTerms: [{matchExpressions: [{" + expression + "}]}]}"
	}
	for _, r := range w.requests {
		version, spec := "v1", fmt.Sprintf("storageClassDevices: [{storageClassName: %s, forceWipeDevicesAndDestroyAllData: %t, devicePaths: [%s]}]", r.name, r.wipe, quoted(r.paths))
		if r.paths == nil {
			version, spec = "v1alpha1", fmt.Sprintf("storageClassName: %s, maxDeviceCount: %d, deviceExclusionSpec: {deviceNameFilter: [%q]}, "+
				"deviceInclusionSpec: {deviceTypes: [%s], models: [%s], deviceMechanicalProperties: [%s], minSize: %dGi, maxSize: %dGi}",
				r.name, r.limit, r.excludes, quoted(r.types), r.model, r.spins, r.least, r.most)
		}
		text += fmt.Sprintf("---\napiVersion: local.storage.openshift.io/%s\nkind: %s\nmetadata: {name: %s}\nspec: {nodeSelector: %s, %s}\n", version, r.kind(), r.name, selectors[r.selector], spec)
	}
	return text
}

func quoted(items []string) string { return `"` + strings.Join(items, `", "`) + `"` }

// sources returns the content of each file. The Nodes and the PVs are one source, as they are one dump.
func (w *world) sources() map[string]string {
	return map[string]string{"cluster.yaml": w.cluster(), "discovery.yaml": w.discovery(), "host.yaml": w.bareMetalHost(), node + ".json": w.lsblk(), node + ".txt": w.links()}
}

const heldPV = `---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: %[1]s
  labels: {kubernetes.io/hostname: worker-0, storage.openshift.com/owner-kind: %[2]s, storage.openshift.com/owner-name: %[3]s, storage.openshift.com/owner-namespace: openshift-local-storage}
  annotations: {pv.kubernetes.io/provisioned-by: local-volume-provisioner-worker-0, storage.openshift.com/device-id: %[4]s, storage.openshift.com/device-name: %[5]s}
spec: {capacity: {storage: %[6]dGi}, storageClassName: %[3]s, persistentVolumeReclaimPolicy: Delete, local: {path: /mnt/local-storage/%[3]s/%[4]s}}
status: {phase: Available}
`

func (w *world) cluster() string {
	text := fmt.Sprintf("apiVersion: v1\nkind: Node\nmetadata: {name: %[1]s, labels: {kubernetes.io/hostname: %[1]s, %s: sure}}\n", node, map[bool]string{true: "fast", false: "slow"}[w.fast])
	for _, b := range w.all() {
		if r := b.holder; r != nil {
			text += fmt.Sprintf(heldPV, pvName(b.ids[0], r.name), r.kind(), r.name, b.ids[0], b.name, b.gibibytes)
		}
	}
	return text
}

func (w *world) lsblk() string {
	var list func(blocks []*block) string
	list = func(blocks []*block) string {
		var items []string
		for _, b := range blocks {
			name, table := b.name, ""
			if b.kind == "lvm" {
				name = strings.TrimPrefix(b.ids[0], "dm-name-")
			} else if b.kind == "part" || b.children != nil && b.filesystem == "" {
				table = "gpt"
			}
			item := fmt.Sprintf(`{"name": %q, "kname": %q, "type": %q, "size": %d, "rota": %t, "ro": %t, "rm": %t, "state": "running", "model": %q, "vendor": "", `+
				`"serial": %q, "wwn": %q, "fstype": %q, "pttype": %q, "partlabel": "", "mountpoint": %q`,
				name, b.name, b.kind, int64(b.gibibytes)<<30, b.spinning, b.readOnly, b.removable, b.model, b.serial, b.wwn, b.filesystem, table, b.mount)
			if item = strings.ReplaceAll(item, `""`, "null"); b.children != nil {
				item += `, "children": ` + list(b.children)
			}
			items = append(items, item+"}")
		}
		return "[" + strings.Join(items, ",\n") + "]"
	}
	return `{"blockdevices": ` + list(w.disks) + "}\n"
}

func (w *world) links() string {
	listings := map[string]string{}
	for _, b := range w.all() {
		for _, link := range b.paths()[1:] {
			listings[path.Dir(link)] += fmt.Sprintf("lrwxrwxrwx 1 root root 9 Mar  2 09:14 %s -> ../../%s\n", path.Base(link), b.name)
		}
	}
	return "/dev/disk/by-id:\ntotal 0\n" + listings["/dev/disk/by-id"] + "\n/dev/disk/by-path:\ntotal 0\n" + listings["/dev/disk/by-path"]
}

func (w *world) discovery() string {
	var devices []string
	for _, b := range w.all() {
		filesystem, state, property := b.filesystem, "Available", map[bool]string{true: "Rotational", false: "NonRotational"}[b.spinning]
		if b.kind == "lvm" {
			filesystem = ""
		}
		if filesystem != "" {
			state = "NotAvailable"
		}
		if partitioned := b.children != nil && b.filesystem == ""; !b.readOnly && !partitioned {
			devices = append(devices, fmt.Sprintf(`{deviceID: /dev/disk/by-id/%s, fstype: %q, model: %q, path: /dev/%s, property: %s, serial: %q, size: %d, status: {state: %s}, type: %s, vendor: ""}`,
				b.ids[0], filesystem, b.model, b.name, property, b.serial, int64(b.gibibytes)<<30, state, b.kind))
		}
	}
	return fmt.Sprintf("apiVersion: local.storage.openshift.io/v1alpha1\nkind: LocalVolumeDiscoveryResult\nmetadata: {name: discovery-result-%[1]s}\nspec: {nodeName: %[1]s}\n"+
		"status: {discoveredDevices: [%s], discoveredTimeStamp: '2026-03-02T09:14:00Z'}\n", node, strings.Join(devices, ", "))
}

func (w *world) bareMetalHost() string {
	var disks []string
	for _, b := range w.disks {
		disks = append(disks, fmt.Sprintf("{name: /dev/disk/by-path/%[1]s, alternateNames: [/dev/%[2]s, /dev/disk/by-path/%[1]s], model: %[3]s, serialNumber: %[4]s, sizeBytes: %[5]d, rotational: %[6]t, wwn: %[7]q}",
			b.slot, b.name, b.model, b.serial, int64(b.gibibytes)<<30, b.spinning, b.wwn))
	}
	return fmt.Sprintf("apiVersion: metal3.io/v1alpha1\nkind: BareMetalHost\nmetadata: {name: %[1]s}\nspec: {rootDeviceHints: {serialNumber: %[2]s}}\n"+
		"status: {hardware: {hostname: %[1]s, storage: [%[3]s]}, poweredOn: true, provisioning: {state: provisioned}}\n", node, w.disks[0].serial, strings.Join(disks, ", "))
}
