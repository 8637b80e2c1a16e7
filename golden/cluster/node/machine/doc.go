// Package machine runs a real Kubernetes node for tests: Debian under QEMU,
// with udev, multipathd, containerd, a kubelet and emulated disks, joined to a
// control plane of its own.
//
//	func TestMain(m *testing.M) { os.Exit(machine.Main(m)) }
//
//	node := machine.Boot(t, []machine.Disk{{Bus: machine.NVMe, Size: 1 << 40, Serial: "fast"}})
//	node.Cluster.Apply(t, manifests)
//	node.Shell(t, "lsblk")
//
// The diskmaker comes from the folder that LVRENDER_DISKMAKER names, and runs
// only inside the machine. docs/testing.md lists what the host needs.
package machine
