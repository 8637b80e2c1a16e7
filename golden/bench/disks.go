//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

func init() {
	addRow("plan", func(b *bench) {
		plan := func(nodes int) job {
			dir := writeDisks(filepath.Join(b.dir, fmt.Sprint(nodes)), nodes)
			return command(b.lvrender, "plan", filepath.Join(dir, "sets.yaml"), "--hardware", filepath.Join(dir, "hardware"), "--format", "json")
		}
		b.compare("`plan` on 1,000 nodes of 24 disks, with 20 sets", 5, plan(1000), "100 nodes", plan(100), "12, under 512 MiB")
	})
}

const sizedSet = `---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata: {name: set-%[1]d}
spec:
  storageClassName: class-%[1]d
  maxDeviceCount: 2
  deviceInclusionSpec: {minSize: %[2]dGi, maxSize: %[3]dGi}
`

const labelledNode = `---
apiVersion: v1
kind: Node
metadata:
  name: %[1]s
  labels: {kubernetes.io/hostname: %[1]s}
`

// lsblkDisk has the columns that the diskmaker heeds.
const lsblkDisk = `{"name": "%[1]s", "kname": "%[1]s", "type": "disk", "size": %[2]d, "rota": false, "ro": false, "rm": false, "state": "running", ` +
	`"model": "DATA", "vendor": "ATA", "serial": "S%[3]x", "wwn": "0x%016[3]x", "pttype": null, "partlabel": null, %[4]s}`

// writeDisks writes 20 sets that every node matches, each for disks of one size, and the nodes' Node objects, lsblk and links.
func writeDisks(dir string, nodes int) string {
	const sets, disks = 20, 24
	var manifests, cluster []byte
	for i := range sets {
		manifests = fmt.Appendf(manifests, sizedSet, i, 100*(i+1), 100*(i+1)+50)
	}
	write(filepath.Join(dir, "sets.yaml"), string(manifests))
	for n := range nodes {
		node := fmt.Sprint("worker-", n)
		cluster = fmt.Appendf(cluster, labelledNode, node)
		var devices []string
		byID, byPath := "/dev/disk/by-id:\ntotal 0\n", "\n/dev/disk/by-path:\ntotal 0\n"
		for i := range disks {
			name, wwn, use := fmt.Sprintf("sd%c", 'a'+i), 0x5000c50000000000+uint64(n*disks+i), `"fstype": null, "mountpoint": null`
			if i == 0 {
				use = `"fstype": "xfs", "mountpoint": "/"`
			}
			devices = append(devices, fmt.Sprintf(lsblkDisk, name, int64(100*(i%sets+1))<<30, wwn, use))
			const link = "lrwxrwxrwx 1 root root 9 Mar  2 09:14 %s -> ../../%s\n"
			byID += fmt.Sprintf(link, fmt.Sprintf("scsi-3%016x", wwn), name) + fmt.Sprintf(link, fmt.Sprintf("wwn-0x%016x", wwn), name)
			byPath += fmt.Sprintf(link, fmt.Sprintf("pci-0000:3b:00.0-scsi-0:0:%d:0", i), name)
		}
		write(filepath.Join(dir, "hardware", node+".json"), `{"blockdevices": [`+strings.Join(devices, ",\n")+"]}\n")
		write(filepath.Join(dir, "hardware", node+".txt"), byID+byPath)
	}
	write(filepath.Join(dir, "hardware", "cluster.yaml"), string(cluster))
	return dir
}
