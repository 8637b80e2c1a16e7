package scaffold

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/lint"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/render"
)

// row is the columns in which a device differs from a blank hard disk. absent leaves a column out.
type row map[string]any

const absent = "(absent)"

// lsblk returns the output for a node that has a system disk, vda, and the given devices.
func lsblk(rows ...row) string {
	system := row{"name": "vda", "pttype": "gpt", "children": []row{{"name": "vda1", "type": "part", "fstype": "xfs", "mountpoint": "/"}}}
	return only(append(rows, system)...)
}

func only(rows ...row) string {
	var devices []row
	for _, r := range rows {
		d := row{"type": "disk", "size": 100 << 30, "model": "M1", "serial": nil, "wwn": nil, "fstype": nil, "pttype": nil, "partlabel": nil,
			"mountpoint": nil, "rota": true, "ro": false, "rm": false, "state": "running"}
		maps.Copy(d, r)
		maps.DeleteFunc(d, func(_ string, value any) bool { return value == absent })
		devices = append(devices, d)
	}
	text, _ := json.Marshal(row{"blockdevices": devices})
	return string(text)
}

// links returns ls -l of a node's by-id and by-path directories. Each link is "name target".
func links(ids, slots []string) (text string) {
	for i, dir := range [][]string{append(ids, "virtio-os vda"), append(slots, "pci-0000:00:03.0 vda", "pci-0000:00:03.0-part1 vda1")} {
		text += []string{"/dev/disk/by-id:", "\n/dev/disk/by-path:"}[i] + "\ntotal 0\n"
		for _, link := range dir {
			text += "lrwxrwxrwx. 1 root root 9 Jan  5 10:00 " + strings.Replace(link, " ", " -> ../../", 1) + "\n"
		}
	}
	return text
}

func node(name string) string {
	return fmt.Sprintf("---\n{apiVersion: v1, kind: Node, metadata: {name: %q, labels: {kubernetes.io/hostname: %[1]q}}}\n", name)
}

func pv(symlink string) string {
	return `---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: local-pv-1
  labels: {storage.openshift.com/owner-kind: LocalVolume, storage.openshift.com/owner-name: old, kubernetes.io/hostname: a}
  annotations: {storage.openshift.com/device-id: x}
spec: {storageClassName: old, capacity: {storage: 100Gi}, local: {path: /mnt/local-storage/old/` + symlink + `}}
`
}

func foreign(source string) string {
	return "---\n{apiVersion: v1, kind: PersistentVolume, metadata: {name: theirs}, spec: {volumeMode: Block, capacity: {storage: 100Gi}, " + source + "}}\n"
}

type written struct {
	dir, volumes, text string
	// taken is "node device class volume" for each disk that the input takes, as package survey works it out.
	taken []string
}

func write(t *testing.T, files map[string]string, options Options) written {
	t.Helper()
	source, dir := t.TempDir(), filepath.Join(t.TempDir(), "storage")
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(source, name), []byte(text), 0o666))
	}
	options.Hardware = []string{source}
	result, err := Input(dir, options)
	must(t, err)
	must(t, result.Write())
	known, err := hardware.Read(options.Hardware)
	must(t, err)
	rendered, err := render.Paths([]string{dir}, render.Options{})
	must(t, err)
	side, err := load.NewSide(rendered, known)
	must(t, err)
	// The other rules are about the hardware, whatever the input is.
	for _, warning := range lint.Check(side) {
		if !slices.Contains([]string{"unchecked", "stranded-pv", "lost-disk", "broken-link", "hardware-mismatch"}, warning.Rule) {
			t.Errorf("lint warns: %v", warning)
		}
	}
	volumes, err := os.ReadFile(filepath.Join(dir, "volumes.yaml"))
	must(t, err)
	setup, err := survey.Read(rendered.Objects, nil)
	must(t, err)
	for _, object := range rendered.Objects {
		if policy, _ := object.GetString("reclaimPolicy"); object.GetKind() == "StorageClass" && policy != "Retain" {
			t.Errorf("class %s has the reclaim policy %q", object.GetName(), policy)
		}
	}
	w := written{dir: dir, volumes: string(volumes), text: result.Text}
	for _, report := range setup.Survey(known).Reports {
		for _, fate := range report.Fates {
			if fate.Winner != nil {
				w.taken = append(w.taken, strings.Join([]string{report.Node.Name, fate.Disk.Name, fate.Winner.Class, fate.Winner.Owner.Name}, " "))
			}
		}
	}
	return w
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const wwn = "0x5000c500a0000001"

// sda returns a disk that init lists, with the changes.
func sda(changes row) row {
	r := row{"name": "sda", "wwn": wwn, "serial": "ZC0001"}
	maps.Copy(r, changes)
	return r
}

func TestADiskThatIsNotKnownToBeBlankIsAComment(t *testing.T) {
	alone := func(changes row) map[string]string { return map[string]string{"a.json": lsblk(sda(changes))} }
	beside := func(name, text string) map[string]string {
		return map[string]string{"a.json": lsblk(sda(nil)), name: text}
	}
	discovery := func(facts string) string {
		return `{apiVersion: local.storage.openshift.io/v1alpha1, kind: LocalVolumeDiscoveryResult, metadata: {name: r}, spec: {nodeName: a},
  status: {discoveredDevices: [{path: /dev/sda, deviceID: /dev/disk/by-id/wwn-` + wwn + `, type: disk, size: 107374182400, ` + facts + `}]}}`
	}
	host := func(hints string) string {
		return `{apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: a}, spec: {rootDeviceHints: {` + hints + `}},
  status: {hardware: {storage: [{name: /dev/sda, wwn: "` + wwn + `", rotational: true}]}}}`
	}
	if got := write(t, alone(nil), Options{}).taken; !slices.Equal(got, []string{"a sda local-hdd local-hdd"}) {
		t.Fatalf("of the disk that the cases alter, it takes %q", got)
	}
	for _, c := range []struct {
		reason string
		files  map[string]string
	}{
		{"it holds xfs", alone(row{"fstype": "xfs"})},
		{"it holds ceph_bluestore", alone(row{"fstype": "ceph_bluestore"})},
		{"it holds a gpt partition table", alone(row{"pttype": "gpt"})},
		{"it has partitions", alone(row{"pttype": "gpt", "children": []row{{"name": "sda1", "type": "part"}}})},
		{"it is removable", alone(row{"rm": true})},
		{"it is read-only", alone(row{"ro": true})},
		{"it is suspended", alone(row{"state": "suspended"})},
		{"it is attached by USB", alone(row{"id-link": "usb-WD_Elements_ZC0001-0:0"})},
		{"it is one path of a multipath device", alone(row{"fstype": "mpath_member"})},
		{"it is busy", alone(row{"children": []row{{"name": "mpatha", "kname": "dm-0", "type": "mpath"}}})},
		{"it is an optical drive", alone(row{"type": "rom"})},
		{"gives it no size", alone(row{"size": 0})},
		{"does not tell what is on it", alone(row{"fstype": absent})},
		{"does not tell whether it is removable", alone(row{"rm": absent})},
		{"does not tell whether it has a partition table", alone(row{"pttype": absent})},
		{"no stable path is known", alone(row{"wwn": nil})},
		{"lint objects to its path", alone(row{"wwn": nil, "id-link": "google-persistent-disk-0"})},
		{"does not tell which disk is the system's", map[string]string{"a.json": only(sda(nil))}},
		{"it has the WWN of sdb on a", map[string]string{"a.json": lsblk(sda(nil), sda(row{"name": "sdb"}))}},
		{"it has the WWN of sda on b", beside("b.json", lsblk(sda(nil)))},
		{"it has the PV local-pv-1", beside("c.yaml", node("a")+pv("wwn-"+wwn))},
		{"local-pv-1", beside("c.yaml", node("a")+pv("ata-M1_ZC0001"))},
		{"it may be the disk of local-pv-1", map[string]string{"a.json": lsblk(sda(row{"serial": nil})), "c.yaml": node("a") + pv("scsi-0M1_other")}},
		{"the PV theirs", beside("c.yaml", node("a")+foreign("local: {path: /mnt/disks/wwn-"+wwn+"}"))},
		{"the PV theirs", beside("c.yaml", node("a")+foreign("hostPath: {path: /dev/sda}"))},
		{"it may be the disk of theirs", beside("c.yaml", node("a")+foreign("local: {path: /mnt/disks/one}"))},
		{"it is the volume of the PV theirs", beside("c.yaml", node("a")+foreign("csi: {driver: d, volumeHandle: "+wwn[2:]+"}"))},
		{"it has the WWN of sda on b, which holds xfs", beside("b.json", lsblk(sda(row{"fstype": "xfs"})))},
		{"the hardware lacks that PV", map[string]string{"a.json": lsblk(sda(nil), row{"name": "sdb", "fstype": "xfs", "mountpoint": "/var/lib/kubelet/pods/1/local-pv-2"})}},
		{"the cluster has no Node of this name", beside("c.yaml", node("b"))},
		{"its Node lacks the label", beside("c.yaml", "{apiVersion: v1, kind: Node, metadata: {name: a}}")},
		{"name the file after its node", map[string]string{"a (1).json": lsblk(sda(nil))}},
		{"it may hold xfs", beside("c.yaml", discovery("fstype: xfs, status: {state: NotAvailable}"))},
		{"does not tell whether it is removable", map[string]string{"c.yaml": discovery("status: {state: Available}")}},
		{"it may be the system's disk", beside("c.yaml", host("deviceName: /dev/sda"))},
		{"does not tell what is on it", map[string]string{"c.yaml": host("")}},
	} {
		t.Run(c.reason, func(t *testing.T) {
			w := write(t, c.files, Options{})
			if w.taken != nil || strings.Contains(w.volumes, "\nkind:") {
				t.Errorf("it takes %q", w.taken)
			}
			if !regexp.MustCompile(`(?m)^#   sda\b.*` + regexp.QuoteMeta(c.reason)).MatchString(w.volumes) {
				t.Errorf("the reason is not in:\n%s", w.volumes)
			}
		})
	}
}

func TestDisksAreGroupedByKind(t *testing.T) {
	files := map[string]string{
		"a.json": lsblk(sda(nil), row{"name": "sdb", "wwn": "0x5002538e00000002", "rota": false}, row{"name": "nvme0n1", "wwn": "eui.0025388b00000003", "rota": false}),
		"b.json": lsblk(sda(row{"wwn": "0x5000c500a0000004"}), row{"name": "vdb", "serial": "vol-5", "id-link": "virtio-vol-5"}),
	}
	want := []string{"a sda local-hdd local-hdd", "a sdb local-ssd local-ssd", "a nvme0n1 local-nvme local-nvme", "b sda local-hdd local-hdd", "b vdb local-disk local-disk"}
	w := write(t, files, Options{})
	if !slices.Equal(w.taken, want) || !strings.Contains(w.text, "class local-hdd: 2 disks on 2 nodes") || !strings.Contains(w.text, "PVs are not known") {
		t.Errorf("it takes %q, and says:\n%s", w.taken, w.text)
	}
	for i := range want {
		want[i] = strings.Join(strings.Fields(want[i])[:2], " ") + " db db"
	}
	if got := write(t, files, Options{Class: "db"}).taken; !slices.Equal(got, want) {
		t.Errorf("with one class it takes %q", got)
	}
}

func TestAPathNeverReachesAnotherNodesDisk(t *testing.T) {
	// Each node's blank disk has the slot, or the serial number, of the other's full one.
	for name, c := range map[string]struct{ serials, ids []string }{
		"slot":   {[]string{"", ""}, nil},
		"serial": {[]string{"disk1", "disk2"}, []string{"virtio-disk1 vdb", "virtio-disk2 vdc"}},
	} {
		t.Run(name, func(t *testing.T) {
			listing := links(c.ids, []string{"pci-0000:00:07.0 vdb", "pci-0000:00:08.0 vdc"})
			w := write(t, map[string]string{
				"a.json": lsblk(row{"name": "vdb", "serial": c.serials[0]}, row{"name": "vdc", "serial": c.serials[1], "fstype": "xfs"}), "a.txt": listing,
				"b.json": lsblk(row{"name": "vdb", "serial": c.serials[0], "fstype": "xfs"}, row{"name": "vdc", "serial": c.serials[1]}), "b.txt": listing,
			}, Options{})
			if want := []string{"a vdb local-disk local-disk-a", "b vdc local-disk local-disk-b"}; !slices.Equal(w.taken, want) {
				t.Errorf("it takes %q:\n%s", w.taken, w.volumes)
			}
		})
	}
}

func TestAPathThatLintDoubtsGivesWayToAnother(t *testing.T) {
	w := write(t, map[string]string{
		"a.json": lsblk(row{"name": "vdb", "serial": "CHANGEME"}),
		"a.txt":  links([]string{"virtio-CHANGEME vdb"}, []string{"pci-0000:00:07.0 vdb"}),
	}, Options{})
	if !strings.Contains(w.volumes, "\n    - /dev/disk/by-path/pci-0000:00:07.0 # a vdb, M1, 100Gi\n") {
		t.Error(w.volumes)
	}
}

func TestALinkThatTwoDisksClaimGivesWayToAnother(t *testing.T) {
	w := write(t, map[string]string{
		"a.json": lsblk(sda(nil), sda(row{"name": "sdb", "serial": "ZC0002"})),
		"a.txt":  links([]string{"ata-M1_ZC0001 sda", "ata-M1_ZC0002 sdb", "wwn-" + wwn + " sdb"}, []string{"pci-0000:00:17.0-ata-1 sda", "pci-0000:00:17.0-ata-2 sdb"}),
	}, Options{})
	if len(w.taken) != 2 || strings.Contains(w.volumes, wwn) || strings.Count(w.volumes, "- /dev/disk/by-id/ata-M1_") != 2 {
		t.Errorf("it takes %q:\n%s", w.taken, w.volumes)
	}
}

func TestAWWNThatDisksOnTwoNodesShareReachesOnlyOne(t *testing.T) {
	w := write(t, map[string]string{"a.json": lsblk(sda(nil)), "b.json": lsblk(sda(row{"serial": "ZC0002", "fstype": "xfs"}), row{"name": "sdb", "wwn": "0x5002538e00000002"})}, Options{})
	if want := []string{"a sda local-hdd local-hdd-a", "b sdb local-hdd local-hdd"}; !slices.Equal(w.taken, want) {
		t.Errorf("it takes %q:\n%s", w.taken, w.volumes)
	}
}

func TestASystemPathGivesWayToNoOther(t *testing.T) {
	w := write(t, map[string]string{
		"a.json": lsblk(row{"name": "sdb"}),
		"a.txt":  links([]string{"google-persistent-disk-0 sdb"}, []string{"pci-0000:00:07.0 sdb"}),
	}, Options{})
	if w.taken != nil || !strings.Contains(w.volumes, "belongs to the node's operating system") {
		t.Errorf("it takes %q:\n%s", w.taken, w.volumes)
	}
}

func TestTheHardwaresTextStaysText(t *testing.T) {
	w := write(t, map[string]string{"007.json": lsblk(sda(row{"model": "M\n    - /dev/vda"})), "c.yaml": node("007")}, Options{})
	if !slices.Equal(w.taken, []string{"007 sda local-hdd local-hdd"}) || strings.Contains(w.volumes, "\n    - /dev/vda") {
		t.Errorf("it takes %q:\n%s", w.taken, w.volumes)
	}
}

func TestLongNamesOfVolumesStayValidAndApart(t *testing.T) {
	long := strings.Repeat("n", 60)
	listing := links(nil, []string{"pci-0000:00:07.0 vdb"})
	w := write(t, map[string]string{
		long + "1.json": lsblk(row{"name": "vdb"}), long + "1.txt": listing, long + "2.json": lsblk(row{"name": "vdb"}), long + "2.txt": listing,
	}, Options{})
	if len(w.taken) != 2 || strings.Count(w.volumes, "\nkind: LocalVolume\n") != 2 {
		t.Errorf("it takes %q:\n%s", w.taken, w.volumes)
	}
}

func TestALargeClassHasAVolumeForEachNode(t *testing.T) {
	files := map[string]string{}
	for n := range 21 {
		var rows []row
		for i := range 24 {
			rows = append(rows, row{"name": "sd" + string(rune('a'+i)), "wwn": fmt.Sprintf("0x5000c500a%04x%03x", n, i)})
		}
		files[fmt.Sprintf("n%d.json", n)] = lsblk(rows...)
	}
	if w := write(t, files, Options{}); len(w.taken) != 21*24 || w.taken[0] != "n0 sda local-hdd local-hdd-n0" {
		t.Errorf("it takes %q", w.taken)
	}
}

func TestAClusterWithPVsIsSentToTheMigrationPage(t *testing.T) {
	if w := write(t, map[string]string{"c.yaml": node("a") + pv("wwn-"+wwn)}, Options{}); !strings.Contains(w.text, "lvrender explain migration") {
		t.Error(w.text)
	}
}

// A path that leaves its directory would break when the directory is copied.
func TestEverySchemaLineResolvesInsideItsDirectory(t *testing.T) {
	dir := write(t, map[string]string{"c.yaml": node("a")}, Options{}).dir
	var paths []string
	for _, pattern := range []string{dir + "/*.yaml", "../../../examples/*/*.yaml", "../../../examples/*/*/*.yaml", "../../../examples/*/*/*/*.yaml"} {
		found, err := filepath.Glob(pattern)
		must(t, err)
		paths = append(paths, found...)
	}
	resolved := 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(t, err)
		if line := regexp.MustCompile(`\$schema=(\S+)`).FindSubmatch(text); line != nil {
			schema, err := os.ReadFile(filepath.Join(filepath.Dir(path), string(line[1])))
			if resolved++; err != nil || !json.Valid(schema) || !filepath.IsLocal(string(line[1])) {
				t.Errorf("%s names %s: %v", path, line[1], err)
			}
		}
	}
	if resolved < 3 {
		t.Errorf("only %d files name a schema", resolved)
	}
}

// metal returns a BareMetalHost that has vda and the given disks.
func metal(name, hints string, disks ...string) string {
	return fmt.Sprintf(`---
{apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: %s}, spec: {rootDeviceHints: {%s}},
  status: {hardware: {storage: [{name: /dev/vda, model: OS, sizeBytes: 107374182400}, %s]}}}
`, name, hints, strings.Join(disks, ", "))
}

func inspected(name, wwn, more string) string {
	return fmt.Sprintf("{name: /dev/%s, wwn: %q, sizeBytes: 107374182400, rotational: true, %s}", name, wwn, more)
}

const onVDA = "deviceName: /dev/vda"

func TestAssumeBlankListsOnlyWhatNothingSpeaksAgainst(t *testing.T) {
	disk, other := inspected("sda", wwn, ""), inspected("sdb", "0x5000c500a0000002", "model: OS")
	if w := write(t, map[string]string{"c.yaml": metal("a", onVDA, disk)}, Options{}); w.taken != nil || !strings.Contains(w.text, "--assume-blank") {
		t.Errorf("without the flag it takes %q, and says:\n%s", w.taken, w.text)
	}
	for name, c := range map[string]struct {
		files  map[string]string
		reason string
	}{
		"plain":             {map[string]string{"c.yaml": metal("a", onVDA, disk)}, ""},
		"no hints":          {map[string]string{"c.yaml": metal("a", "", disk)}, unknownSystem},
		"hints match two":   {map[string]string{"c.yaml": metal("a", "model: OS", disk, other)}, unknownSystem},
		"system":            {map[string]string{"c.yaml": metal("a", "deviceName: /dev/sda", disk)}, "it is the system's disk"},
		"the system's twin": {map[string]string{"c.yaml": metal("a", "deviceName: /dev/sdb", disk, inspected("sdb", wwn, ""))}, "it has the WWN of sdb"},
		"on two nodes":      {map[string]string{"c.yaml": metal("a", onVDA, disk) + metal("b", onVDA, disk)}, "it has the WWN of sda on b"},
		"USB":               {map[string]string{"c.yaml": metal("a", onVDA, inspected("sda", wwn, "alternateNames: [/dev/disk/by-id/usb-Stick_1-0:0]"))}, "USB"},
		"data":              {map[string]string{"c.yaml": metal("a", onVDA, disk), "a.json": lsblk(sda(row{"fstype": "xfs"}))}, "it holds xfs"},
		"bootable": {map[string]string{"c.yaml": `{apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, metadata: {name: a}, spec: {installation_disk_id: /dev/vda},
  status: {inventory: {disks: [{name: vda, path: /dev/vda}, {name: sda, driveType: HDD, wwn: "` + wwn + `", sizeBytes: 107374182400, bootable: true}]}}}`}, "has partitions"},
		"under an array":         {map[string]string{"c.yaml": metal("a", onVDA, disk, "{name: /dev/md127}")}, "on which disks"},
		"under a logical volume": {map[string]string{"c.yaml": metal("a", onVDA, disk, "{name: /dev/dm-0}")}, "on which disks"},
		"the system's mirror":    {map[string]string{"c.yaml": strings.Replace(metal("a", onVDA, disk), "spec: {", `spec: {raid: {softwareRAIDVolumes: [{level: "1"}]}, `, 1)}, unknownSystem},
		"the assisted installer chooses": {map[string]string{"c.yaml": strings.NewReplacer("{name: a}", "{name: a, labels: {infraenvs.agent-install.openshift.io: a}}",
			"status: {", "status: {provisioning: {state: provisioned, rootDeviceHints: {"+onVDA+"}}, ").Replace(metal("a", "", disk))}, unknownSystem},
		"a PV":         {map[string]string{"c.yaml": metal("a", onVDA, disk) + node("a") + pv("wwn-"+wwn)}, "local-pv-1"},
		"perhaps a PV": {map[string]string{"c.yaml": metal("a", onVDA, disk) + node("a") + foreign("local: {path: /mnt/disks/one}")}, "theirs"},
	} {
		t.Run(name, func(t *testing.T) {
			w := write(t, c.files, Options{AssumeBlank: true})
			if c.reason == "" {
				if !slices.Equal(w.taken, []string{"a sda local-hdd local-hdd"}) {
					t.Errorf("it takes %q:\n%s", w.taken, w.volumes)
				}
			} else if w.taken != nil || !regexp.MustCompile(`(?m)^#   sda\b.*`+c.reason).MatchString(w.volumes) {
				t.Errorf("it takes %q:\n%s", w.taken, w.volumes)
			}
			if strings.Contains(w.text, "No disk of a is taken for blank") != (c.reason == unknownSystem) {
				t.Errorf("it says:\n%s", w.text)
			}
		})
	}
}
