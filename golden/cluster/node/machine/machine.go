package machine

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// Name is the machine's host name, and the name of its Node.
const Name = "worker-0"

const (
	// gateway is the machine's address for the loopback of the test's namespace.
	gateway = "10.0.2.2"
	// address is the machine's own, which the API server calls for a pod's log.
	address = "10.0.2.15"
	// apiService is the address of the Service "kubernetes".
	apiService = "10.96.0.1"
	consoleLog = "console.log"
)

// Patience is the pace at which to wait for the machine. It is emulated, and on
// a busy host a hundred times slower than a real one.
var Patience = controlplane.Wait{Limit: 15 * time.Minute, Interval: time.Second}

// join does the work of kube-proxy for the one Service that pods use, and starts the kubelet.
const join = `
echo 1 >/proc/sys/net/ipv4/ip_forward
iptables -t nat -A PREROUTING -d ` + apiService + ` -p tcp --dport 443 -j DNAT --to-destination "$1"
iptables -t nat -A POSTROUTING -o eth0 -j MASQUERADE
systemctl start containerd
if test -e ` + imagesArchive + `; then
	ctr --namespace k8s.io --connect-timeout 15m images import ` + imagesArchive + `
	rm ` + imagesArchive + `
fi
systemctl start kubelet
`

// Machine is a running node and the control plane that it has joined.
type Machine struct {
	Cluster *controlplane.Cluster

	dir, debian string
	// server is the machine's address for the API server.
	server string
	// ports are the disks that it boots with, in the order of their slots. made counts all disks so far.
	ports []port
	made  int
	// powerOff ends QEMU.
	powerOff func()
}

// Boot starts a machine with a system disk, vda, and these others. It returns
// when the Node is ready, and the machine stops when the test ends.
func Boot(t *testing.T, disks []Disk) *Machine {
	t.Helper()
	if err := controlplane.RaiseLoopback(); err != nil {
		t.Fatal(err)
	}
	// QEMU takes those calls on loopback, and passes them on as the gateway's.
	if err := run(exec.Command("ip", "route", "add", "local", address, "dev", "lo", "src", "127.0.0.1")); err != nil {
		t.Fatal(err)
	}
	debian, err := debianDir()
	if err != nil {
		t.Fatal(err)
	}
	m := &Machine{dir: t.TempDir(), debian: debian, powerOff: func() {}}
	m.Cluster = controlplane.Start(t, controlplane.Options{
		Controllers:     true,
		MoreControllers: []string{"job-controller"},
		APIServerFlags:  []string{"--kubelet-preferred-address-types=InternalIP"},
		Scheduler:       true,
		Addresses:       []net.IP{net.ParseIP(gateway), net.ParseIP(apiService)},
	})
	server, err := url.Parse(m.Cluster.Config.Host)
	if err != nil {
		t.Fatal(err)
	}
	server.Host = net.JoinHostPort(gateway, server.Port())
	kubeletConfig := rest.CopyConfig(m.Cluster.Config)
	kubeletConfig.Host = server.String()
	m.server = server.Host
	m.install(t, Disk{Bus: Virtio, Size: 8 << 30})
	m.install(t, disks...)
	if err := fillRoot(m.dir, filepath.Join(m.dir, "disk0.img"), debian, kubeletConfig); err != nil {
		t.Fatalf("cannot put the machine together: %v", err)
	}
	t.Cleanup(func() {
		if t.Failed() {
			printed, _ := os.ReadFile(filepath.Join(m.dir, consoleLog))
			journal, _ := m.Command("journalctl --no-pager --lines 40").CombinedOutput()
			t.Logf("the machine's console:\n%s\nthe end of its journal:\n%s", printed, journal)
		}
		m.powerOff()
	})
	m.start(t)
	Patience.Until(t, "the Node is ready", func() error {
		node, err := m.Cluster.Client.CoreV1().Nodes().Get(t.Context(), Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
			return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
		}) {
			return fmt.Errorf("its conditions are %v", node.Status.Conditions)
		}
		return nil
	})
	return m
}

// Reboot turns the machine off, adds these disks ahead of the others, and turns it on again.
// The kernel therefore gives new names to the old disks of the same bus.
func (m *Machine) Reboot(t *testing.T, added ...Disk) {
	t.Helper()
	// A frozen filesystem survives a power cut, which is much quicker than a shutdown.
	m.Shell(t, "sync; fsfreeze --freeze /")
	m.powerOff()
	m.install(t, added...)
	m.start(t)
}

// emulator returns the QEMU that boots from the machine's disks.
func (m *Machine) emulator() *exec.Cmd {
	args := []string{
		// Software emulation works on every host, also one that is itself virtual.
		// One processor is the cheapest to emulate, since it needs no locks.
		"-accel", "tcg", "-cpu", "Westmere", "-smp", "1", "-m", "3072",
		"-nodefaults", "-no-user-config", "-no-reboot", "-display", "none", "-serial", "stdio",
		"-kernel", filepath.Join(m.debian, "vmlinuz"), "-initrd", filepath.Join(m.debian, "initrd.img"),
		"-append", kernelCommandLine(), "-qmp", "tcp:" + monitorAddress + ",server=on,wait=off",
		"-netdev", "user,id=uplink,ipv6=off,hostfwd=tcp:127.0.0.1:" + sshPort + "-:22,hostfwd=tcp::10250-:10250",
		"-device", "virtio-net-pci,netdev=uplink,romfile=", "-device", "virtio-rng-pci", "-device", "virtio-scsi-pci",
	}
	for _, p := range m.ports {
		args = append(args, "-drive", p.drive, "-device", p.device)
	}
	cmd := exec.Command(qemu, args...)
	cmd.Dir = m.dir
	return cmd
}

// start runs QEMU, waits until the machine takes commands, and starts the kubelet.
func (m *Machine) start(t *testing.T) {
	t.Helper()
	cmd := m.emulator()
	console, err := os.Create(filepath.Join(m.dir, consoleLog))
	if err != nil {
		t.Fatal(err)
	}
	defer console.Close()
	cmd.Stdout, cmd.Stderr = console, console
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	m.powerOff = func() {
		_ = cmd.Process.Kill()
		<-exited
	}
	Patience.Until(t, "the machine takes commands", func() error {
		select {
		case <-exited:
			t.Fatalf("QEMU has ended: %s", cmd.ProcessState)
		default:
		}
		if out, err := m.Command("true").CombinedOutput(); err != nil {
			return errors.New(string(out))
		}
		return nil
	})
	m.Shell(t, join, m.server)
}
