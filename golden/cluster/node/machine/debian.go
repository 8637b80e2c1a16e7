package machine

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

const (
	suite    = "bookworm"
	packages = "containerd,containernetworking-plugins,curl,dbus,e2fsprogs,fdisk,iproute2,iptables,kmod,linux-image-amd64," +
		"lvm2,multipath-tools,openssh-server,runc,systemd,systemd-sysv,udev,xfsprogs,zstd"
)

// debianDir is where the machine's Debian is kept between runs.
func debianDir() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	key := sha256.Sum256([]byte(packages))
	return filepath.Join(cache, "lvrender", "node", fmt.Sprintf("%s-%x", suite, key[:4])), nil
}

// installDebian fills [debianDir] unless an earlier run has, and returns it.
func installDebian(ctx context.Context) (string, error) {
	final, err := debianDir()
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(final); err == nil {
		return final, nil
	}
	// The files include programs that are setuid root, so other users are kept out.
	if err := os.MkdirAll(filepath.Dir(final), 0o700); err != nil {
		return "", err
	}
	staging, remove, err := newScratch(filepath.Dir(final))
	if err != nil {
		return "", err
	}
	defer remove()
	fmt.Printf("Installing Debian in %s. This takes a few minutes, once.\n", final)
	tree := filepath.Join(staging, "tree")
	args := []string{"debootstrap", "--variant=minbase", "--arch=amd64", "--include=" + packages, suite, tree}
	if url := mirror(ctx); url != "" {
		args = append(args, url)
	}
	if err := run(controlplane.Confined(ctx, args...)); err != nil {
		return "", fmt.Errorf("%w\nto use another mirror, set LVRENDER_DEBIAN_MIRROR to its URL", err)
	}
	// Another run may have been quicker.
	if err := os.Rename(tree, final); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return final, nil
}

// mirror returns the user's choice, else apt's, else "" for debootstrap's own.
func mirror(ctx context.Context) string {
	if url := os.Getenv("LVRENDER_DEBIAN_MIRROR"); url != "" {
		return url
	}
	// A host without apt prints nothing.
	out, _ := exec.CommandContext(ctx, "apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").Output()
	first, _, _ := strings.Cut(string(out), "\n")
	return first
}
