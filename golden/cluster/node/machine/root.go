package machine

import (
	"embed"
	"os"
	"os/exec"
	"path/filepath"

	"k8s.io/client-go/rest"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// guestFiles replace Debian's in the machine.
//
//go:embed guest
var guestFiles embed.FS

// assemble lays the files in $PWD/guest over hard links to Debian's. Each
// replaced file is unlinked first, or the cached one would change with it.
const assemble = `
ssh-keygen -q -t ed25519 -N '' -f key
install -D -m 600 key.pub guest/root/.ssh/authorized_keys
install -D "$kubelet" guest/usr/local/bin/kubelet
chmod -R go-w guest
cp -a --link "$debian" root
cp -r --remove-destination guest/. root
rm -r root/var/cache/apt root/var/lib/apt
mke2fs -q -F -t ext4 -O ^has_journal -d root "$disk"
rm -r root guest
`

// fillRoot writes the system to the disk in the file disk, and leaves the key
// that logs in to it in dir.
func fillRoot(dir, disk, debian string, kubeletConfig *rest.Config) error {
	programs, err := controlplane.Programs()
	if err != nil {
		return err
	}
	if err := os.CopyFS(dir, guestFiles); err != nil {
		return err
	}
	if err := controlplane.WriteKubeconfig(kubeletConfig, filepath.Join(dir, "guest/etc/kubernetes/kubeconfig")); err != nil {
		return err
	}
	if err := writeImages(dir, debian, filepath.Join(dir, "guest", imagesArchive)); err != nil {
		return err
	}
	return runScript(dir, assemble, "debian="+debian, "disk="+disk, "kubelet="+filepath.Join(programs, "kubelet"))
}

// runScript runs a script on the host, in dir, with these variables.
func runScript(dir, script string, variables ...string) error {
	cmd := exec.Command("sh", "-ec", "umask 022\n"+script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), variables...)
	return run(cmd)
}
