package diff_test

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"
)

// This file is a model of a cluster that grows old. It shares no code with the product.

// metal is a disk. It has no link if links is empty, and no WWN unless its link is made of one.
type metal struct {
	serial, gib int
	name        string
	// links has the name of its by-id link today, and the one that an upgrade gives it.
	links []string
}

func (d *metal) path() string {
	if len(d.links) == 0 {
		return "/dev/" + d.name
	}
	return "/dev/disk/by-id/" + d.links[0]
}

// holder is a PV. was is its disk as it was when the PV was made. A PV with no owner is someone else's, at a path of their own.
type holder struct {
	name, owner, path string
	was               metal
}

type machine struct {
	name     string
	labelled bool
	disks    []*metal
	pvs      []holder
}

func (m *machine) holds(d *metal) bool {
	return slices.ContainsFunc(m.pvs, func(pv holder) bool { return pv.was.serial == d.serial })
}

// wishes is the input: the LocalVolume db, and the LocalVolumeSet bulk.
type wishes struct {
	paths, hosts  []string
	wipe, byLabel bool
	minGiB        int
}

// asks reports whether an owner is told to take a disk.
func (w wishes) asks(owner string, m *machine, d *metal) bool {
	if owner == "db" {
		return slices.Contains(w.hosts, m.name) && slices.Contains(w.paths, d.path())
	}
	return d.gib >= w.minGiB && (m.labelled || !w.byLabel)
}

type cluster struct {
	machines []*machine
	serials  int
}

func (c *cluster) addDisk(t *rapid.T, m *machine) {
	c.serials++
	d := &metal{serial: c.serials, gib: rapid.SampledFrom([]int{100, 900, 4000}).Draw(t, "size")}
	for letter := 'b'; d.name == "" || slices.ContainsFunc(m.disks, func(other *metal) bool { return other.name == d.name }); letter++ {
		d.name = "sd" + string(letter)
	}
	wwn, serial := fmt.Sprintf("5000c500000000%02x", d.serial), fmt.Sprintf("DATA_SN%06d", d.serial)
	d.links = rapid.SampledFrom([][]string{{"wwn-0x" + wwn, "scsi-3" + wwn}, {"ata-" + serial, "scsi-SATA_" + serial}, nil}).Draw(t, "links")
	m.disks = append(m.disks, d)
}

func drawCluster(t *rapid.T) *cluster {
	c := &cluster{machines: []*machine{{name: "w0", labelled: true}, {name: "w1", labelled: true}}}
	for _, m := range c.machines {
		for range rapid.IntRange(2, 3).Draw(t, "disks") {
			c.addDisk(t, m)
		}
	}
	return c
}

// edit changes one thing in the input.
func (c *cluster) edit(t *rapid.T, w wishes) wishes {
	switch m := rapid.SampledFrom(c.machines).Draw(t, "node"); rapid.IntRange(0, 5).Draw(t, "edit") {
	case 0:
		w.wipe = !w.wipe
	case 1:
		w.byLabel = !w.byLabel
	case 2:
		w.minGiB = rapid.SampledFrom([]int{500, 2000, 8000}).Draw(t, "minSize")
	case 3:
		w.hosts = rapid.SampledFrom([][]string{{"w0"}, {"w1"}, {"w0", "w1"}}).Draw(t, "hosts")
	case 4:
		w.paths = w.paths[min(1, len(w.paths)-1):]
	default:
		if listed := rapid.SampledFrom(m.disks).Draw(t, "disk").path(); !slices.Contains(w.paths, listed) {
			w.paths = append(slices.Clone(w.paths), listed)
		}
	}
	return w
}

// sync does the diskmaker's work.
func (c *cluster) sync(w wishes) {
	for _, m := range c.machines {
		for _, d := range m.disks {
			for _, owner := range []string{"db", "bulk"} {
				if w.asks(owner, m, d) && !m.holds(d) {
					m.pvs = append(m.pvs, holder{fmt.Sprintf("local-pv-%x", d.serial), owner, "/mnt/local-storage/" + owner + "/" + path.Base(d.path()), *d})
				}
			}
		}
	}
}

// age lets one thing happen to a node.
func (c *cluster) age(t *rapid.T) {
	m := rapid.SampledFrom(c.machines).Draw(t, "node")
	at := rapid.IntRange(0, len(m.disks)-1).Draw(t, "disk")
	switch d := m.disks[at]; rapid.SampledFrom([]string{"death", "upgrade", "reboot", "stranger", "new disk", "label", "reinstall"}).Draw(t, "event") {
	case "death":
		if m.disks = slices.Delete(m.disks, at, at+1); len(m.disks) == 0 {
			c.addDisk(t, m)
		}
	case "upgrade":
		d.links = d.links[max(0, len(d.links)-1):]
	case "reboot":
		d.name, m.disks[0].name = m.disks[0].name, d.name
	case "stranger":
		paths := []string{fmt.Sprintf("/mnt/disks/vol%d", d.serial), d.path(), "/mnt/disks/" + path.Base(d.path())}
		if !m.holds(d) {
			m.pvs = append(m.pvs, holder{fmt.Sprintf("theirs-%d", d.serial), "", rapid.SampledFrom(paths).Draw(t, "path"), *d})
		}
	case "new disk":
		c.addDisk(t, m)
	case "label":
		m.labelled = !m.labelled
	case "reinstall":
		m.pvs = nil
	}
}

// save writes one revision of the repository: the input, and the hardware that its config names.
func (c *cluster) save(t *rapid.T, dir string, w wishes) {
	const on = "nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: %s, operator: In, values: [%s]}]}]}"
	setOn := fmt.Sprintf(on, "kubernetes.io/hostname", "w0, w1")
	if w.byLabel {
		setOn = fmt.Sprintf(on, "storage", "local")
	}
	// Every hazard is accepted, so that only a wipe or a strand can fail the gate.
	files := map[string]string{"input.yaml": config("crds: false, hardware: hardware, ignore: [{rule: device-shared}, {rule: force-wipe-risky}, {rule: hardware-mismatch}]") + fmt.Sprintf(`---
{apiVersion: local.storage.openshift.io/v1, kind: LocalVolume, metadata: {name: db}, spec: {%s,
  storageClassDevices: [{storageClassName: db, volumeMode: Block, forceWipeDevicesAndDestroyAllData: %t, devicePaths: [%s]}]}}
---
{apiVersion: local.storage.openshift.io/v1alpha1, kind: LocalVolumeSet, metadata: {name: bulk}, spec: {%s,
  storageClassName: bulk, volumeMode: Block, deviceInclusionSpec: {minSize: %dGi}}}
`, fmt.Sprintf(on, "kubernetes.io/hostname", strings.Join(w.hosts, ", ")), w.wipe, strings.Join(w.paths, ", "), setOn, w.minGiB)}
	for _, m := range c.machines {
		files["hardware/cluster.yaml"] += m.objects()
		files["hardware/"+m.name+".json"], files["hardware/"+m.name+".txt"] = m.inventory()
	}
	if err := os.MkdirAll(filepath.Join(dir, "hardware"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func (m *machine) objects() string {
	text := fmt.Sprintf("---\napiVersion: v1\nkind: Node\nmetadata: {name: %s, labels: {kubernetes.io/hostname: %[1]s, storage: %s}}\n", m.name, map[bool]string{true: "local", false: "none"}[m.labelled])
	for _, pv := range m.pvs {
		meta := ""
		if pv.owner != "" {
			id := ""
			if len(pv.was.links) > 0 {
				id = ", storage.openshift.com/device-id: " + pv.was.links[0]
			}
			meta = fmt.Sprintf(`, labels: {kubernetes.io/hostname: %s, storage.openshift.com/owner-kind: %s, storage.openshift.com/owner-name: %s, storage.openshift.com/owner-namespace: openshift-local-storage},
  annotations: {pv.kubernetes.io/provisioned-by: local-volume-provisioner-%[1]s, storage.openshift.com/device-name: %[4]s%s}`,
				m.name, map[string]string{"db": "LocalVolume", "bulk": "LocalVolumeSet"}[pv.owner], pv.owner, pv.was.name, id)
		}
		text += fmt.Sprintf(`---
apiVersion: v1
kind: PersistentVolume
metadata: {name: %s%s}
spec:
  capacity: {storage: %dGi}
  storageClassName: %q
  volumeMode: Block
  local: {path: %s}
  claimRef: {namespace: shop, name: %[1]s}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%[6]s]}]}]}}
status: {phase: Bound}
`, pv.name, meta, pv.was.gib, pv.owner, pv.path, m.name)
	}
	return text
}

// inventory returns the output of lsblk and of ls. No disk has a signature, as is usual in Block mode.
func (m *machine) inventory() (lsblk, listing string) {
	const device = `{"name": %q, "kname": %[1]q, "type": "disk", "size": %d, "rota": false, "ro": false, "rm": false, "state": "running", "model": "DATA", "vendor": null,
  "serial": %s, "wwn": %s, "fstype": %s, "pttype": null, "partlabel": null, "mountpoint": %s}`
	const link = "lrwxrwxrwx 1 root root 9 Mar  2 09:14 %s -> ../../%s\n"
	devices := []string{fmt.Sprintf(device, "sda", 50<<30, `"BOOT`+m.name+`"`, "null", `"xfs"`, `"/"`)}
	listing = "/dev/disk/by-id:\ntotal 0\n" + fmt.Sprintf(link, "ata-DATA_BOOT"+m.name, "sda")
	for _, d := range m.disks {
		serial, wwn := "null", "null"
		if len(d.links) > 0 {
			serial, listing = fmt.Sprintf(`"SN%06d"`, d.serial), listing+fmt.Sprintf(link, d.links[0], d.name)
		}
		if strings.Contains(d.path(), "5000c5") {
			wwn = fmt.Sprintf(`"0x5000c500000000%02x"`, d.serial)
		}
		devices = append(devices, fmt.Sprintf(device, d.name, d.gib<<30, serial, wwn, "null", "null"))
	}
	var pvs []string
	for _, pv := range m.pvs {
		pvs = append(pvs, strconv.Quote(pv.name))
	}
	return fmt.Sprintf(`{"savedAfter": [%s], "blockdevices": [%s]}`, strings.Join(pvs, ", "), strings.Join(devices, ",\n")), listing
}
