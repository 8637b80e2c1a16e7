//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

// These rows read hardware. Each is timed at two sizes, as those of growth.go are.
func init() {
	addRow("plan-sets", func(b *bench) {
		plan := func(nodes int) job {
			sets := repeated(sizes, func(i int) string { return fmt.Sprintf(sizedSet, i, 100*(i+1), 100*(i+1)+50) })
			return b.plan(b.writeInput(nodes, sets), b.writeNodes(nodes, 0))
		}
		b.compare("`plan` on 1,000 nodes of 24 disks, with 20 sets", 5, plan(1000), "100 nodes", plan(100), "12, under 512 MiB")
	})
	addRow("plan-listed", func(b *bench) {
		plan := func(nodes int) job { return b.plan(b.writeListed(nodes, 3), b.writeNodes(nodes, 0)) }
		b.compare("`plan` for one volume that lists 3 disks of each of 1,000 nodes", 5, plan(1000), "100 nodes", plan(100), "15")
	})
	addRow("diff-listed", func(b *bench) {
		diff := func(nodes int) job {
			j := command(b.lvrender, "diff", b.writeListed(nodes, 2), b.writeListed(nodes, 3), "--hardware", b.writeNodes(nodes, 2))
			j.exitCode = 1
			return j
		}
		b.compare("`diff` that adds the third disks to that volume", 5, diff(1000), "100 nodes", diff(100), "15")
	})
	addRow("plan-pvs", func(b *bench) {
		plan := func(nodes int) job { return b.plan(b.writeListed(nodes, disks-1), b.writeNodes(nodes, disks-1)) }
		b.compare("`plan` on 1,000 nodes whose 23 data disks are all listed and have PVs", 5, plan(1000), "100 nodes", plan(100), "15, under 512 MiB")
	})
	addRow("plan-luns", func(b *bench) {
		plan := func(luns int) job { return b.plan(b.writeInput(luns, multipathSet), b.writeLUNs(luns)) }
		b.compare("`plan` for a node with 2,000 LUNs of 4 paths", 5, plan(2000), "200 LUNs", plan(200), "15")
	})
}

func (b *bench) plan(input, hardware string) job {
	return command(b.lvrender, "plan", input, "--hardware", hardware, "--format", "json")
}

// A node has this many disks, in this many sizes. The first is the system's.
const disks, sizes = 24, 20

func wwnOf(node, disk int) string { return fmt.Sprintf("5000c500%08x", node*disks+disk) }

const sizedSet = `---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata: {name: set-%[1]d}
spec:
  storageClassName: class-%[1]d
  maxDeviceCount: 2
  deviceInclusionSpec: {minSize: %[2]dGi, maxSize: %[3]dGi}
`

const listingVolume = `apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: db}
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: kubernetes.io/hostname
        operator: In
        values:
%s  storageClassDevices:
  - storageClassName: db
    volumeMode: Block
    devicePaths:
%s`

// writeListed writes one volume that names every node, and lists the first few data disks of each.
func (b *bench) writeListed(nodes, few int) string {
	hosts := repeated(nodes, func(n int) string { return fmt.Sprintf("        - worker-%d\n", n) })
	paths := repeated(nodes*few, func(i int) string { return "    - /dev/disk/by-id/wwn-0x" + wwnOf(i/few, 1+i%few) + "\n" })
	return b.writeInput(nodes*few, fmt.Sprintf(listingVolume, hosts, paths))
}

const labelledNode = `---
apiVersion: v1
kind: Node
metadata:
  name: %[1]s
  labels: {kubernetes.io/hostname: %[1]s}
`

// boundPV is a PV of the volume that writeListed writes.
const boundPV = `---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: local-pv-%[5]x
  labels:
    kubernetes.io/hostname: %[1]s
    storage.openshift.com/owner-kind: LocalVolume
    storage.openshift.com/owner-name: db
    storage.openshift.com/owner-namespace: openshift-local-storage
  annotations:
    pv.kubernetes.io/provisioned-by: local-volume-provisioner-%[1]s
    storage.openshift.com/device-id: wwn-0x%[3]s
    storage.openshift.com/device-name: %[2]s
spec:
  capacity: {storage: %[4]dGi}
  storageClassName: db
  volumeMode: Block
  persistentVolumeReclaimPolicy: Delete
  local: {path: /mnt/local-storage/db/wwn-0x%[3]s}
  claimRef: {namespace: shop, name: data-%[5]d}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - {key: kubernetes.io/hostname, operator: In, values: [%[1]s]}
status: {phase: Bound}
`

// lsblkDisk has the columns that the diskmaker heeds.
const lsblkDisk = `{"name": "%[1]s", "kname": "%[1]s", "type": "disk", "size": %[2]d, "rota": false, "ro": false, "rm": false, "state": "running", ` +
	`"model": "DATA", "vendor": "ATA", "serial": "S%[3]s", "wwn": "0x%[4]s", "pttype": null, "partlabel": null, %[5]s}`

const (
	link                     = "lrwxrwxrwx 1 root root 9 Mar  2 09:14 %s -> ../../%s\n"
	byIDHeading, pathHeading = "/dev/disk/by-id:\ntotal 0\n", "\n/dev/disk/by-path:\ntotal 0\n"
)

// writeNodes writes the nodes' Node objects, lsblk and links, and PVs for the first few data disks of each.
func (b *bench) writeNodes(nodes, few int) string {
	dir := filepath.Join(b.dir, fmt.Sprint("hardware-", nodes))
	var cluster []byte
	for n := range nodes {
		node := fmt.Sprint("worker-", n)
		cluster = fmt.Appendf(cluster, labelledNode, node)
		var devices []string
		byID, byPath := byIDHeading, pathHeading
		for i := range disks {
			name, wwn, gibibytes, use := kernelName(i), wwnOf(n, i), 100*(i%sizes+1), `"fstype": null, "mountpoint": null`
			if i == 0 {
				use = `"fstype": "xfs", "mountpoint": "/"`
			} else if i <= few {
				cluster = fmt.Appendf(cluster, boundPV, node, name, wwn, gibibytes, n*disks+i)
			}
			devices = append(devices, fmt.Sprintf(lsblkDisk, name, int64(gibibytes)<<30, wwn, wwn, use))
			byID += fmt.Sprintf(link, "scsi-3"+wwn, name) + fmt.Sprintf(link, "wwn-0x"+wwn, name)
			byPath += fmt.Sprintf(link, fmt.Sprintf("pci-0000:3b:00.0-scsi-0:0:%d:0", i), name)
		}
		writeNode(dir, node, devices, byID+byPath)
	}
	write(filepath.Join(dir, "cluster.yaml"), string(cluster))
	return dir
}

func writeNode(dir, node string, devices []string, links string) {
	write(filepath.Join(dir, node+".json"), `{"blockdevices": [`+strings.Join(devices, ",\n")+"]}\n")
	write(filepath.Join(dir, node+".txt"), links)
}

// kernelName counts as the kernel does: sda to sdz, then sdaa.
func kernelName(i int) string {
	prefix := "sd"
	if i >= 26 {
		prefix = kernelName(i/26 - 1)
	}
	return fmt.Sprintf("%s%c", prefix, 'a'+i%26)
}
