package controlplane

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

const (
	defaultVersion    = "1.34.3"
	etcdVersion       = "3.4.16"
	prometheusVersion = "2.34.0"
)

// Programs returns the folder that holds etcd and the Kubernetes programs. It
// installs them if it must.
func Programs() (string, error) { return kubeBin() }

var kubeBin = sync.OnceValues(func() (string, error) {
	dir := os.Getenv("LVRENDER_KUBE_BIN")
	if dir == "" {
		return installKubernetes(cmp.Or(os.Getenv("LVRENDER_KUBE_VERSION"), defaultVersion))
	}
	// A relative path would name another folder in each package.
	if !filepath.IsAbs(dir) {
		return "", fmt.Errorf("LVRENDER_KUBE_BIN: %q is not an absolute path", dir)
	}
	if err := complete(dir, kubePrograms); err != nil {
		return "", fmt.Errorf("LVRENDER_KUBE_BIN: %w", err)
	}
	return dir, nil
})

var kubePrograms = []string{"etcd", "kube-apiserver", "kube-controller-manager", "kubectl"}

func installKubernetes(version string) (string, error) {
	bin, err := install("kubernetes-"+version, kubePrograms, "kubernetes-server="+version, "kubernetes-client="+version, "etcd="+etcdVersion)
	if err != nil {
		return "", fmt.Errorf("%w\nor choose another LVRENDER_KUBE_VERSION, or set LVRENDER_KUBE_BIN to a folder with %s", err, strings.Join(kubePrograms, ", "))
	}
	return bin, nil
}

var promtool = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("LVRENDER_PROMTOOL"); path != "" {
		return exec.LookPath(path)
	}
	bin, err := install("prometheus-"+prometheusVersion, []string{"promtool"}, "prometheus="+prometheusVersion)
	return filepath.Join(bin, "promtool"), err
})

// Promtool returns the path of Prometheus's promtool, which it installs on first use.
func Promtool(t testing.TB) string {
	t.Helper()
	path, err := promtool()
	if err != nil {
		t.Fatalf("%v\nor set LVRENDER_PROMTOOL to the path of a promtool", err)
	}
	return path
}

func complete(dir string, programs []string) error {
	for _, name := range programs {
		if _, err := exec.LookPath(filepath.Join(dir, name)); err != nil {
			return fmt.Errorf("%s has no program %s", dir, name)
		}
	}
	return nil
}

// install returns a folder with the programs. They come from packages of conda-forge, and stay in the user's cache under name.
func install(name string, programs []string, packages ...string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w; set HOME", err)
	}
	cache = filepath.Join(cache, "lvrender")
	final := filepath.Join(cache, name)
	bin := filepath.Join(final, "bin")
	if complete(bin, programs) == nil {
		return bin, nil
	}
	if _, err := exec.LookPath("micromamba"); err != nil {
		return "", fmt.Errorf("%s is not in %s; put micromamba on PATH", name, cache)
	}
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", err
	}
	// Installing aside and renaming keeps an interrupted or concurrent run from
	// leaving half an installation. The programs do not depend on their prefix.
	staging, err := os.MkdirTemp(cache, "installing-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staging)
	prefix := filepath.Join(staging, "env")
	args := append([]string{"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}, packages...)
	if out, err := exec.Command("micromamba", args...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("micromamba cannot install %s: %w\n%s\ntry again", name, err, out)
	}
	if err := os.Rename(prefix, final); err != nil && complete(bin, programs) != nil {
		return "", fmt.Errorf("%w; remove %s and try again", err, final)
	}
	return bin, complete(bin, programs)
}
