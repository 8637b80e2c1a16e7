//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// These rows render plain files, which do not go through kustomize's library.
func init() {
	addRow("small", func(b *bench) {
		small := writeCluster(b.dir, "small", 8, 2)
		b.compare("8 volumes", 101, b.render(small), "kustomize", command(b.kustomize, "build", small), "1.1")
	})
	addRow("large", func(b *bench) {
		large := writeCluster(b.dir, "large", 1000, 1000)
		b.compare("1,000 volumes", 7, b.render(large), "kustomize", command(b.kustomize, "build", large), "0.33")
	})
	addRow("huge", func(b *bench) {
		huge, large := writeCluster(b.dir, "huge", 10_000, 10_000), writeCluster(b.dir, "large", 1000, 1000)
		b.compare("10,000 volumes", 7, b.render(huge), "1,000 volumes", b.render(large), "12, under 512 MiB")
	})
	addRow("clusters", func(b *bench) {
		each, builds := []string{b.lvrender, "render", "--each"}, job{}
		for i := range 1000 {
			cluster := writeCluster(b.dir, fmt.Sprint("cluster-", i), 8, 2)
			each, builds.commands = append(each, cluster), append(builds.commands, []string{b.kustomize, "build", cluster})
		}
		// Each round writes a new tree, which costs more than finding an old one unchanged.
		b.compare("1,000 clusters of 8 volumes, with `--each`", 3, command(append(each, "-o", freshDir)...), "kustomize", builds, "0.5")
	})
}

// render is the job of rendering what writeCluster wrote.
func (b *bench) render(cluster string) job {
	return command(b.lvrender, "render", filepath.Join(cluster, volumesFile))
}

const volumesFile = "volumes.yaml"

const volume = `---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: volume-%d
  namespace: openshift-local-storage
spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - key: kubernetes.io/hostname
        operator: In
        values:
        - worker-%d
  storageClassDevices:
  - storageClassName: class-%d
    volumeMode: Filesystem
    fsType: xfs
    devicePaths:
    - /dev/disk/by-path/pci-0000:3b:00.0-nvme-%d
`

// writeCluster writes a kustomization of volumes on up to 100 classes, one node
// each. With a node to a volume, all share one device path, which is the worst
// case for finding conflicts.
func writeCluster(parent, name string, volumes, nodes int) string {
	dir := filepath.Join(parent, name)
	var text []byte
	for i := range volumes {
		text = fmt.Appendf(text, volume, i, i%nodes, i%100, i/nodes)
	}
	write(filepath.Join(dir, volumesFile), string(text))
	write(filepath.Join(dir, "kustomization.yaml"), "resources:\n- "+volumesFile+"\n")
	return dir
}

// write makes a file and the directories above it.
func write(path, text string) {
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(text), 0o644))
}
