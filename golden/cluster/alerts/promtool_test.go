package alerts

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// promtool returns the path of Prometheus's promtool. If PATH has none, it unpacks the distribution's into the user's cache.
func promtool(t *testing.T) string {
	t.Helper()
	if path, err := exec.LookPath("promtool"); err == nil {
		return path
	}
	cache, err := os.UserCacheDir()
	must(t, err)
	path := filepath.Join(cache, "lvrender", "promtool")
	if _, err := exec.LookPath(path); err != nil {
		if err := unpackPromtool(path); err != nil {
			t.Fatalf("promtool is not on PATH, and apt cannot fetch it: %v\nput the promtool of any Prometheus release from 2.42 on PATH", err)
		}
	}
	return path
}

// unpackPromtool takes the program out of its Debian package, which needs no root and starts no server.
// conda-forge's build of Prometheus lacks it.
func unpackPromtool(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(filepath.Dir(path), "installing-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	// The package was split from prometheus in Debian 13.
	cmd := exec.Command("bash", "-ec", `
		mkdir -p lists/partial
		apt=(apt-get -qq -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
		"${apt[@]}" update
		"${apt[@]}" download promtool || "${apt[@]}" download prometheus
		dpkg-deb --extract ./*.deb files`)
	cmd.Dir = staging
	if said, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, said)
	}
	return os.Rename(filepath.Join(staging, "files", "usr", "bin", "promtool"), path)
}
