package controlplane

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

const (
	defaultVersion = "1.34.3"
	etcdVersion    = "3.4.16"
)

// Programs returns the folder that holds etcd and the Kubernetes programs. It
// installs them if it must.
func Programs() (string, error) { return kubeBin() }

var kubeBin = sync.OnceValues(func() (string, error) {
	dir := os.Getenv("LVRENDER_KUBE_BIN")
	if dir == "" {
		return install(cmp.Or(os.Getenv("LVRENDER_KUBE_VERSION"), defaultVersion))
	}
	// A relative path would name another folder in each package.
	if !filepath.IsAbs(dir) {
		return "", fmt.Errorf("LVRENDER_KUBE_BIN: %q is not an absolute path", dir)
	}
	if err := complete(dir); err != nil {
		return "", fmt.Errorf("LVRENDER_KUBE_BIN: %w", err)
	}
	return dir, nil
})

func complete(dir string) error {
	for _, name := range []string{"etcd", "kube-apiserver", "kube-controller-manager", "kubectl"} {
		if _, err := exec.LookPath(filepath.Join(dir, name)); err != nil {
			return fmt.Errorf("%s has no program %s", dir, name)
		}
	}
	return nil
}

func install(version string) (string, error) {
	bin, err := Install("kubernetes-"+version, "kubernetes-server="+version, "kubernetes-client="+version, "etcd="+etcdVersion)
	if err != nil {
		return "", fmt.Errorf("%w, or set LVRENDER_KUBE_BIN to a folder with etcd, kube-apiserver, kube-controller-manager and kubectl", err)
	}
	return bin, complete(bin)
}

// Install returns the folder with the programs of some packages of conda-forge. The first
// call for a name installs them under that name, in the user's cache directory.
func Install(name string, packages ...string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w; set HOME", err)
	}
	cache = filepath.Join(cache, "lvrender")
	final := filepath.Join(cache, name)
	bin := filepath.Join(final, "bin")
	installed := func() bool {
		_, err := os.Stat(bin)
		return err == nil
	}
	if installed() {
		return bin, nil
	}
	if _, err := exec.LookPath("micromamba"); err != nil {
		return "", fmt.Errorf("there is no %s: put micromamba on PATH", final)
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
	args := []string{"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}
	if out, err := exec.Command("micromamba", append(args, packages...)...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("micromamba cannot install %s: %w\n%s\nchoose another version", name, err, out)
	}
	if err := os.Rename(prefix, final); err != nil && !installed() {
		return "", fmt.Errorf("%w; remove %s and try again", err, final)
	}
	return bin, nil
}
