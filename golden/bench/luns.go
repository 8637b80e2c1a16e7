//go:build unix

package main

import (
	"fmt"
	"path/filepath"
)

const multipathSet = `apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata: {name: san}
spec:
  storageClassName: san
  deviceInclusionSpec: {deviceTypes: [mpath]}
`

// multipathChild is what lsblk prints for each path of a multipath device, beside the columns of lsblkDisk.
const multipathChild = `"fstype": "mpath_member", "mountpoint": null, "children": [{"name": "3%s", "kname": "dm-%d", "type": "mpath", "size": %d, ` +
	`"rota": false, "ro": false, "rm": false, "state": "running", "model": null, "vendor": null, "serial": null, "wwn": null, ` +
	`"pttype": null, "partlabel": null, "fstype": null, "mountpoint": null}]`

// writeLUNs writes a node with LUNs of four paths each. As on one storage array, their WWNs share the first 16 digits.
func (b *bench) writeLUNs(luns int) string {
	const node, paths, size = "worker-0", 4, int64(100) << 30
	var devices []string
	byID, byPath := []byte(byIDHeading), []byte(pathHeading)
	for lun := range luns {
		wwn := fmt.Sprintf("600a098038304437%016x", lun)
		for _, prefix := range []string{"dm-name-3", "dm-uuid-mpath-3", "scsi-3", "wwn-0x"} {
			byID = fmt.Appendf(byID, link, prefix+wwn, fmt.Sprint("dm-", lun))
		}
		for path := range paths {
			name := kernelName(lun*paths + path)
			devices = append(devices, fmt.Sprintf(lsblkDisk, name, size, wwn, wwn, fmt.Sprintf(multipathChild, wwn, lun, size)))
			byPath = fmt.Appendf(byPath, link, fmt.Sprintf("pci-0000:3b:00.%d-fc-0x500a098000000001-lun-%d", path, lun), name)
		}
	}
	dir := filepath.Join(b.dir, fmt.Sprint("hardware-", luns))
	writeNode(dir, node, devices, string(byID)+string(byPath))
	write(filepath.Join(dir, "cluster.yaml"), fmt.Sprintf(labelledNode, node))
	return dir
}
