//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

// These rows are inputs in which everything could be compared with everything
// else. Each is timed at two sizes, to show that the time grows with the input and no faster.
func init() {
	addRow("fixed-placement", func(b *bench) {
		// The new side has one more node, in the config too, so every volume's reach must be compared.
		diff := func(volumes int) job {
			j := command(b.lvrender, "diff", b.writeFixed(volumes), b.writeFixed(volumes+1))
			j.exitCode = 1
			return j
		}
		b.compare("`diff` on 3,000 volumes under a fixed `nodeSelector` with a term per node", 5, diff(3000), "300 volumes", diff(300), "15, under 512 MiB")
	})
	addGrowth("sets-by-size", "sets that share a selector and differ in size", func(i int) string {
		return fmt.Sprintf(set, i, fmt.Sprintf("{minSize: %dGi, maxSize: %dGi}", 2*i+1, 2*i+2))
	})
	addGrowth("sets-by-model", "sets that share a selector and differ in model", func(i int) string {
		return fmt.Sprintf(set, i, fmt.Sprintf("{models: [MODEL-%d-A]}", i))
	})
	addGrowth("not-in", "volumes with a `NotIn` term each", func(i int) string {
		return strings.Replace(fmt.Sprintf(volume, i, i, i%100, i), "operator: In", "operator: NotIn", 1)
	})
	addGrowth("same-path", "volumes that list the same path and may share a node", func(i int) string {
		return strings.Replace(fmt.Sprintf(volume, i, i, i%100, 0), "operator: In", "operator: NotIn", 1)
	})
	addGrowth("classes", "volumes with a class each", func(i int) string { return fmt.Sprintf(volume, i, i, i, 0) })
}

// addGrowth adds a row that renders 3,000 objects beside 300.
func addGrowth(name, what string, object func(i int) string) {
	addRow(name, func(b *bench) {
		render := func(count int) job {
			return command(b.lvrender, "render", b.writeInput(count, repeated(count, object)))
		}
		b.compare("3,000 "+what, 7, render(3000), "300", render(300), "15")
	})
}

const set = `---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata:
  name: set-%[1]d
  namespace: openshift-local-storage
spec:
  storageClassName: class-%[1]d
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: node-role.kubernetes.io/storage, operator: Exists}
  deviceInclusionSpec: %[2]s
`

const fixedConfig = `---
apiVersion: lvrender.dev/v1
kind: RenderConfig
metadata:
  name: lvrender
spec:
  nodeSelector:
    nodeSelectorTerms:
`

// writeFixed writes a volume for each node, and a config that places the diskmaker on those nodes by name.
func (b *bench) writeFixed(nodes int) string {
	volumes := repeated(nodes, func(i int) string { return fmt.Sprintf(volume, i, i, i%100, 0) })
	terms := repeated(nodes, func(i int) string {
		return fmt.Sprintf("    - matchFields: [{key: metadata.name, operator: In, values: [worker-%d]}]\n", i)
	})
	return b.writeInput(nodes, volumes+fixedConfig+terms)
}

func (b *bench) writeInput(size int, text string) string {
	path := filepath.Join(b.dir, fmt.Sprint(size, ".yaml"))
	write(path, text)
	return path
}

func repeated(count int, item func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(item(i))
	}
	return text.String()
}
