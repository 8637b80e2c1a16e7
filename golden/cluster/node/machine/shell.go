package machine

import (
	"os"
	"os/exec"
	"testing"

	"al.essio.dev/pkg/shellescape"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// sshPort is free: the namespace is new, and the kernel hands out only higher ports.
const sshPort = "2222"

// Command prepares a bash script that runs in the machine, as root, and stops
// at its first failure. The arguments are its $1, $2 and so on.
func (m *Machine) Command(script string, args ...string) *exec.Cmd {
	remote := append([]string{"exec", "bash", "--norc", "-euo", "pipefail", "-c", script, "bash"}, args...)
	cmd := exec.Command("ssh", "-F", "none", "-p", sshPort, "-i", "key",
		"-o", "BatchMode=yes", "-o", "IdentityAgent=none", "-o", "LogLevel=ERROR",
		"-o", "UserKnownHostsFile=known_hosts", "-o", "StrictHostKeyChecking=accept-new",
		"-o", "ConnectTimeout=60", "-o", "ServerAliveInterval=300",
		// All commands share one connection, since a handshake takes the machine seconds.
		"-o", "ControlMaster=auto", "-o", "ControlPath=ssh.sock", "-o", "ControlPersist=yes",
		"root@127.0.0.1", shellescape.QuoteCommand(remote))
	cmd.Dir = m.dir
	return cmd
}

// Shell runs a [Machine.Command], which must succeed, and returns its stdout.
func (m *Machine) Shell(t testing.TB, script string, args ...string) string {
	t.Helper()
	return controlplane.Run(t, m.Command(script, args...)).Must(t)
}

// Import gives containerd the images in an archive of the host.
func (m *Machine) Import(t testing.TB, archive string) {
	t.Helper()
	file, err := os.Open(archive)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	cmd := m.Command("ctr --namespace k8s.io --connect-timeout 15m images import -")
	cmd.Stdin = file
	controlplane.Run(t, cmd).Must(t)
}
