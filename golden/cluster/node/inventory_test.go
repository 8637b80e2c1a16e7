//go:build node

package node

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/node/machine"
)

// inventory is a directory for --hardware.
type inventory struct {
	name, dir string
	// complete says that it has all that a user can find out.
	complete bool
}

// inventories describes the node as it is now, in each of the ways that a user would.
func (s *site) inventories(t *testing.T) []inventory {
	t.Helper()
	sources := map[string]string{
		machine.Name + ".json": s.Shell(t, "lsblk -J -O -b"),
		machine.Name + ".txt":  s.Shell(t, "ls -l /dev/disk/by-id /dev/disk/by-path"),
		"cluster.yaml":         s.plugin(t, "hardware").Must(t),
		"nodes-and-pvs.yaml":   s.Cluster.Kubectl(t, "", "get", "nodes,persistentvolumes", "--output", "yaml").Must(t),
	}
	write := func(name string, files ...string) inventory {
		dir := filepath.Join(t.TempDir(), name)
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

// keepEvidence saves what repeats a plan without the machine.
func (s *site) keepEvidence(t *testing.T, in string, inventories []inventory) {
	t.Helper()
	dir := filepath.Join(controlplane.Root(t), ".cache", "node", s.release, filepath.Base(t.Name()))
	must(t, os.RemoveAll(dir))
	for _, inventory := range inventories {
		must(t, os.CopyFS(filepath.Join(dir, inventory.name), os.DirFS(inventory.dir)))
	}
	must(t, os.WriteFile(filepath.Join(dir, "input.yaml"), []byte(in), 0o644))
	t.Logf("the input and the inventories are in %s", dir)
}
