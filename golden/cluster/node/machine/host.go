package machine

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

const qemu = "qemu-system-x86_64"

// hostPrograms are the programs that a run needs, with their Debian packages.
var hostPrograms = []struct{ name, pkg string }{
	{qemu, "qemu-system-x86"},
	{"debootstrap", "debootstrap"},
	{"ip", "iproute2"},
	{"make", "make"},
	{"mke2fs", "e2fsprogs"},
	{"setpriv", "util-linux"},
	{"ssh", "openssh-client"},
	{"unshare", "util-linux"},
}

// Diskmaker returns the folder with the program "diskmaker" and its "scripts".
func Diskmaker() (string, error) {
	const remedy = "copy /usr/bin/diskmaker and /scripts out of the diskmaker's image into one folder, " +
		"and set LVRENDER_DISKMAKER to that folder's absolute path (see docs/testing.md)"
	dir := os.Getenv("LVRENDER_DISKMAKER")
	if dir == "" {
		return "", errors.New("LVRENDER_DISKMAKER is not set; " + remedy)
	}
	if !filepath.IsAbs(dir) {
		return "", fmt.Errorf("LVRENDER_DISKMAKER: %q is not an absolute path; %s", dir, remedy)
	}
	for _, name := range []string{"diskmaker", "scripts/quick_reset.sh"} {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || !info.Mode().IsRegular() {
			return "", fmt.Errorf("LVRENDER_DISKMAKER: %s has no file %s; %s", dir, name, remedy)
		}
	}
	return dir, nil
}

// checkHost reports all that is missing, before anything slow begins.
func checkHost() error {
	_, err := Diskmaker()
	missing := []error{err}
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" || os.Geteuid() != 0 {
		missing = append(missing, errors.New("run it as root on Linux for amd64: debootstrap and the namespaces need that"))
	}
	for _, program := range hostPrograms {
		if _, err := exec.LookPath(program.name); err != nil {
			missing = append(missing, fmt.Errorf("%s is not on PATH; on Debian, install the package %s", program.name, program.pkg))
		}
	}
	if err := errors.Join(missing...); err != nil {
		return err
	}
	dir, err := controlplane.Programs()
	if err != nil {
		return err
	}
	for _, name := range []string{"kubelet", "kube-scheduler"} {
		if _, err := exec.LookPath(filepath.Join(dir, name)); err != nil {
			return fmt.Errorf("%s has no program %s; add it, or unset LVRENDER_KUBE_BIN", dir, name)
		}
	}
	return nil
}
