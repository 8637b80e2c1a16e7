//go:build node

package node

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/node/machine"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// These tests do to the node what time does to a real one. A diskmaker process reports
// each event only once for a path, so tests that share a process harm different disks.

// watched is an input with discovery, and one volume with these disks.
func (s *site) watched(devices schemas.ClassDevices) input {
	return s.input(volume("db", devices), discovery)
}

func (s *site) needDeviceLinks(t *testing.T) {
	t.Helper()
	if s.release < "4.22" {
		t.Skipf("this test is about device links, which release %s does not have", s.release)
	}
}

// plug puts a new SCSI disk into the machine, and returns the function that takes it out. path is one of the links that it gets.
func (s *site) plug(t *testing.T, disk machine.Disk, path string) (unplug func()) {
	t.Helper()
	before, remove := s.devices, s.Plug(t, disk)
	s.Shell(t, `udevadm wait --settle --timeout 900 "$1"`, path)
	s.devices = s.survey(t)
	return func() {
		t.Helper()
		remove()
		s.Shell(t, `udevadm wait --removed --settle --timeout 900 "$1"`, path)
		s.devices = before
	}
}

func (s *site) testDeadDisk(t *testing.T) {
	const dying, spare = byID + "wwn-0x5000000000000004", byID + "wwn-0x5000000000000008"
	devices := files(dying, virtioDisk)
	pv := s.inUse(t, s.input(volume("db", devices)), dying, virtioDisk)[0]
	defer s.forgetDiscovery(t)
	dead, first, putBack := s.device(t, dying), s.devices, s.pull(t, dying)
	defer func() {
		s.devices = first
		putBack()
	}()
	s.devices = s.survey(t)
	s.settle(t)
	t.Run("WithoutDiscovery", func(t *testing.T) { s.checkStatus(t, pv, false) })

	s.rediscover(t, s.watched(devices))
	s.expect(t, "Pulled", verdict{in: s.watched(devices), pv: pv, outcome: "lost"})

	// A disk of the same make and size takes the dead one's kernel name, and must not pass for it.
	defer s.plug(t, machine.Disk{Bus: machine.SCSI, Size: dead.Size, Serial: "spare", Properties: "wwn=0x5000000000000008," + hdd}, spare)()
	if name := s.device(t, spare).Name; name != dead.Name {
		t.Fatalf("the new disk is %s, want %s", name, dead.Name)
	}
	s.rediscover(t, s.watched(devices))
	s.expect(t, "Replaced", verdict{in: s.watched(files(spare, virtioDisk)), pv: pv, outcome: "lost"})
	if s.pvOn(t, spare) == nil {
		t.Error("the new disk has no PV")
	}
}

// dropWWNLink makes udev name a disk as another release of the system might: by all its usual links but one.
const dropWWNLink = `ENV{ID_WWN}=="0x5000000000000002", SYMLINK="disk/by-id/scsi-$env{ID_SERIAL} disk/by-path/$env{ID_PATH} disk/by-uuid/$env{ID_FS_UUID}"`

func (s *site) testVanishedLink(t *testing.T) {
	s.needDeviceLinks(t)
	const otherLink = byID + "scsi-35000000000000002"
	pv := s.inUse(t, s.input(volume("db", files(secondDisk))), secondDisk)[0]
	defer s.forgetDiscovery(t)
	setRule := func(rule string) {
		s.Shell(t, `mkdir -p /run/udev/rules.d; echo "$1" >/run/udev/rules.d/99-test.rules; udevadm control --timeout 900 --reload`, rule)
		s.refreshUdev(t, []blockDevice{s.device(t, secondDisk)})
	}
	setRule(dropWWNLink)
	defer setRule("")
	s.Shell(t, `test ! -e "$1" -a -b "$2"`, secondDisk, otherLink)
	old, relisted := s.watched(files(secondDisk)), s.watched(files(otherLink))
	s.rediscover(t, old)
	s.settle(t)
	remedy := s.expect(t, "Vanished", verdict{in: old, pv: pv, outcome: "broken"})

	// The remedy's first step, listing a path that exists, must neither mend the PV nor make a second one.
	s.expect(t, "Relisted", verdict{in: relisted, pv: pv, outcome: "broken"})
	if again := s.expect(t, "Refused", verdict{in: relisted, pv: pv, outcome: "broken"}); again != remedy {
		t.Errorf("once the diskmaker has refused the new path, the remedy changes to: %s", again)
	}
	s.mend(t, remedy)
	// The symlink keeps its name, so only the device link tells that it has been mended.
	s.expect(t, "Mended", verdict{in: relisted, pv: pv, outcome: "keep", blind: []string{"lsblk"}})
	s.checkServes(t, pv)
}

func (s *site) testReinstall(t *testing.T) {
	s.needDeviceLinks(t)
	pv := s.inUse(t, s.input(volume("db", files(blankDisk))), blankDisk)[0]
	defer s.forgetDiscovery(t)
	// This is all that a new system means to the diskmaker: it starts afresh, and finds no symlinks.
	s.Shell(t, "rm -r /mnt/local-storage/*")
	s.Cluster.Kubectl(t, "", "delete", "pods", "--namespace", namespace, "--selector", "app="+schemas.ManagerDaemonSet).Must(t)
	s.followLog(t)
	in := s.watched(files(blankDisk))
	s.rediscover(t, in)
	s.settle(t)

	// Only the diskmaker's events tell of this fault, and "kubectl get nodes,persistentvolumes" has none.
	s.expect(t, "ForceWipe", verdict{in: s.watched(forceWiped(files(blankDisk))), pv: pv, outcome: "broken", blind: []string{"lsblk"}})
	s.mend(t, s.expect(t, "Unlinked", verdict{in: in, pv: pv, outcome: "broken", blind: []string{"lsblk"}}))
	s.expect(t, "Mended", verdict{in: in, pv: pv, outcome: "keep"})
	s.checkServes(t, pv)
}

func (s *site) testReboot(t *testing.T) {
	// This disk has no by-id link, so its PV rests on its kernel name.
	const nameless = "/dev/vdb"
	devices := files(nameless, virtioDisk)
	pvs := s.inUse(t, s.input(volume("db", devices)), nameless, virtioDisk)
	defer s.forgetDiscovery(t)
	oldName := s.device(t, virtioDisk).Name
	s.Reboot(t, machine.Disk{Bus: machine.Virtio, Size: s.device(t, nameless).Size, Serial: "newcomer"})
	s.Shell(t, `udevadm wait --settle --timeout 900 "$@"`, s.homes[pvs[0].UID], s.homes[pvs[1].UID], "/dev/data/used", usedMultipath)
	s.followLog(t)
	s.devices = s.survey(t)
	s.saveHeads(t)
	if s.device(t, byID+"virtio-newcomer").Name != nameless || s.device(t, virtioDisk).Name == oldName {
		t.Fatalf("the disks were not renamed:\n%s", s.Shell(t, "lsblk --output NAME,SERIAL,FSTYPE"))
	}
	s.rediscover(t, s.watched(devices))
	s.settle(t)
	s.mend(t, s.expect(t, "Renamed", verdict{in: s.watched(devices), pv: pvs[0], outcome: "broken"}))

	target := strings.TrimSpace(s.Shell(t, `readlink "$1"`, pvs[0].Spec.Local.Path))
	relisted := s.watched(files(target, virtioDisk))
	s.provision(t, relisted)
	// The symlink now leads to a by-path link. Only the device link tells that, and only the node's listing tells where the link leads.
	s.expect(t, "Mended", verdict{in: relisted, pv: pvs[0], outcome: "keep", blind: []string{"lsblk", "discovery"}})
	for _, pv := range pvs {
		s.checkServes(t, pv)
	}
}

const handWrittenPV = `
apiVersion: v1
kind: PersistentVolume
metadata: {name: by-hand}
spec:
  storageClassName: manual
  capacity: {storage: 12Gi}
  volumeMode: Block
  accessModes: [ReadWriteOnce]
  local: {path: ` + blankDisk + `}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions: [{key: ` + corev1.LabelHostname + `, operator: In, values: [` + machine.Name + `]}]
`

func (s *site) testHandWrittenPV(t *testing.T) {
	s.discover(t)
	s.Cluster.Apply(t, handWrittenPV)
	pv, err := s.Cluster.Client.CoreV1().PersistentVolumes().Get(t.Context(), "by-hand", metav1.GetOptions{})
	must(t, err)
	s.bind(t, pv)
	// Data on a raw disk has no signature, so only the PV tells that the disk is not blank.
	s.Shell(t, `echo "$2" | dd status=none conv=fsync of="$1"`, blankDisk, rows)
	defer s.Shell(t, `dd status=none conv=fsync count=1 if=/dev/zero of="$1"`, blankDisk)

	in := s.input(volume("db", block("db", blankDisk))).yaml(t)
	inventories := s.inventories(t, in)
	for _, inventory := range inventories {
		if !slices.ContainsFunc(lint(t, in, "-", "--hardware", inventory.dir), func(f finding.Finding) bool {
			return f.Rule == "device-shared" && f.Severity == finding.Error && strings.Contains(f.Message, pv.Name)
		}) {
			t.Errorf("from %s, lint does not report device-shared as an error", inventory.dir)
		}
		if !inventory.complete {
			continue
		}
		written := initialized(t, inventory)
		listed := func(path string) bool { return strings.Contains(written, "- "+path) }
		if slices.ContainsFunc(s.device(t, blankDisk).paths, listed) || !slices.ContainsFunc(s.device(t, secondDisk).paths, listed) {
			t.Errorf("from %s, init must list the free disk and not the PV's:\n%s", inventory.dir, written)
		}
	}

	// The warning is no false alarm: the diskmaker offers the disk, with its data, to a second claim.
	s.comparePlans(t, in, controlplane.Render(t, in), inventories)
	second := s.pvOn(t, blankDisk)
	if second == nil || !s.startsWithRows(t, second.Spec.Local.Path) {
		t.Fatal("the diskmaker made no second PV that leads to the data")
	}
	s.checkStatus(t, pv, false)
}
