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
	const remedy = "or set LVRENDER_KUBE_BIN to a folder with etcd, kube-apiserver, kube-controller-manager and kubectl"
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w; set HOME, %s", err, remedy)
	}
	cache = filepath.Join(cache, "lvrender")
	final := filepath.Join(cache, "kubernetes-"+version)
	bin := filepath.Join(final, "bin")
	if complete(bin) == nil {
		return bin, nil
	}
	if _, err := exec.LookPath("micromamba"); err != nil {
		return "", fmt.Errorf("no Kubernetes %s in %s: put micromamba on PATH, %s", version, final, remedy)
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
	out, err := exec.Command("micromamba", "create", "--yes", "--quiet", "--prefix", prefix,
		"--override-channels", "--channel", "conda-forge",
		"kubernetes-server="+version, "kubernetes-client="+version, "etcd="+etcdVersion).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("micromamba cannot install Kubernetes %s: %w\n%s\nchoose another LVRENDER_KUBE_VERSION, %s", version, err, out, remedy)
	}
	if err := os.Rename(prefix, final); err != nil && complete(bin) != nil {
		return "", fmt.Errorf("%w; remove %s and try again", err, final)
	}
	return bin, complete(bin)
}
