//go:build node

package node

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/node/compare"
	"github.com/lvrender/lvrender/golden/cluster/node/machine"
)

// inventory is a directory for --hardware.
type inventory struct {
	name, dir string
	// complete says that it has all that a user can find out.
	complete bool
	// rows is the plan that it gave.
	rows []compare.Row
}

// inventories describes the node as it is now, in each of the ways that a user would, the fullest first.
// The files stay in the checkout beside the input, so that a plan can be repeated without the machine.
func (s *site) inventories(t *testing.T, in string) []inventory {
	t.Helper()
	evidence := filepath.Join(controlplane.Root(t), ".cache", "node", s.release, t.Name())
	must(t, os.RemoveAll(evidence))
	must(t, os.MkdirAll(evidence, 0o755))
	must(t, os.WriteFile(filepath.Join(evidence, "input.yaml"), []byte(in), 0o644))
	sources := map[string]string{
		machine.Name + ".json": s.Shell(t, "lsblk -J -O -b"),
		machine.Name + ".txt":  s.Shell(t, "ls -l /dev/disk/by-id /dev/disk/by-path"),
		"cluster.yaml":         s.plugin(t, "hardware").Must(t),
		"nodes-and-pvs.yaml":   s.Cluster.Kubectl(t, "", "get", "nodes,persistentvolumes", "--output", "yaml").Must(t),
	}
	write := func(name string, files ...string) inventory {
		dir := filepath.Join(evidence, name)
		must(t, os.Mkdir(dir, 0o755))
		for _, file := range files {
			must(t, os.WriteFile(filepath.Join(dir, file), []byte(sources[file]), 0o644))
		}
		return inventory{name: name, dir: dir, complete: slices.Contains(files, machine.Name+".txt")}
	}
	return []inventory{
		write("everything", "cluster.yaml", machine.Name+".json", machine.Name+".txt"),
		write("lsblk", "nodes-and-pvs.yaml", machine.Name+".json", machine.Name+".txt"),
		write("discovery", "cluster.yaml"),
	}
}
