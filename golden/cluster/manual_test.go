package cluster

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// golden/examples runs the page's other steps, which need no cluster.
func TestGettingStartedSyncsWithKubectl(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join(controlplane.Root(t), "docs", "getting-started.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "\n## 6. Sync\n")
	block := func(language string) string {
		_, code, _ := strings.Cut(section, "```"+language+"\n")
		code, _, _ = strings.Cut(code, "```")
		return code
	}

	dir := t.TempDir()
	controlplane.Lvrender(t, "", "init", filepath.Join(dir, "storage")).Must(t)
	controlplane.Lvrender(t, "", "render", filepath.Join(dir, "storage"), "-o", filepath.Join(dir, "rendered")).Must(t)
	c := controlplane.Start(t, controlplane.Options{})
	shell := c.Command("bash", "-e", "-c", block("sh"))
	shell.Dir = dir
	controlplane.Run(t, shell).Must(t)
	found := c.Kubectl(t, "", "get", "localvolumes,daemonsets", "--all-namespaces", "-o", "name").Must(t)
	if !strings.Contains(found, "localvolume.") || !strings.Contains(found, "/diskmaker-manager") {
		t.Errorf("the cluster has only:\n%s", found)
	}
	c.Kubectl(t, block("yaml"), "create", "-f", "-").Must(t)
}
