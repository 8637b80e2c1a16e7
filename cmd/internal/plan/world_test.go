package plan_test

import (
	"fmt"
	"hash/fnv"
	"path"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// This file is a node as it really is, and a diskmaker that works on it. It shares no code with the model that it checks.

const node = "worker-0"

type block struct {
	name, kind, model, serial, wwn, filesystem, mount string
	gibibytes                                         int
	spinning, removable, readOnly                     bool
	// ids has the best link first.
	ids      []string
	slot     string
	children []*block
	// holder is the request whose PV it is, or nil.
	holder *request
}

func (b *block) paths() []string {
	paths := []string{"/dev/" + b.name}
	for _, id := range b.ids {
		paths = append(paths, "/dev/disk/by-id/"+id)
	}
	if b.slot != "" {
		paths = append(paths, "/dev/disk/by-path/"+b.slot)
	}
	return paths
}

// request is a volume if it has paths, and otherwise a set. Its name is also its class.
type request struct {
	name, selector string
	paths          []string
	wipe           bool

	types        []string
	model, spins string
	least, most  int
	limit        int
	excludes     string
	held         int
}

func (r *request) kind() string {
	if r.paths == nil {
		return "LocalVolumeSet"
	}
	return "LocalVolume"
}

type world struct {
	disks    []*block
	requests []*request
	fast     bool
}

// all returns the devices in lsblk's order.
func (w *world) all() (all []*block) {
	for _, disk := range w.disks {
		all = append(append(all, disk), disk.children...)
	}
	return all
}

func rarely(t *rapid.T, label string) bool { return rapid.IntRange(0, 5).Draw(t, label) == 5 }

func pick[T any](t *rapid.T, label string, values ...T) T {
	return rapid.SampledFrom(values).Draw(t, label)
}

func drawDisk(t *rapid.T, i int) *block {
	d := &block{
		name: fmt.Sprintf("sd%c", 'a'+i), kind: "disk", model: pick(t, "model", "FAST", "BULK"), serial: fmt.Sprint("SERIAL", i),
		gibibytes: pick(t, "size", 20, 100, 400), spinning: rapid.Bool().Draw(t, "spinning"), slot: fmt.Sprintf("pci-0000:00:05.0-scsi-0:0:%d:0", i),
		removable: i > 0 && rarely(t, "removable"), readOnly: i > 0 && rarely(t, "read-only"),
	}
	if i == 0 || !rarely(t, "no WWN") {
		d.wwn = fmt.Sprintf("0x5000c500a000000%d", i)
		d.ids = []string{"wwn-" + d.wwn, "scsi-3" + d.wwn[2:]}
	}
	d.ids = append(d.ids, "scsi-SATA_"+d.model+"_"+d.serial)
	content := "system"
	if i > 0 {
		content = pick(t, "content", "", "", "", "xfs", "mounted", "partitions", "lvm")
	}
	switch content {
	case "xfs":
		d.filesystem = "xfs"
	case "mounted":
		d.filesystem, d.mount = "ext4", "/srv/"+d.name
	case "system", "partitions":
		part := &block{name: d.name + "1", kind: "part", wwn: d.wwn, gibibytes: 15, spinning: d.spinning, removable: d.removable, readOnly: d.readOnly, slot: d.slot + "-part1"}
		for _, id := range d.ids {
			part.ids = append(part.ids, id+"-part1")
		}
		if content == "system" {
			part.filesystem, part.mount = "xfs", "/"
		}
		d.children = []*block{part}
	case "lvm":
		d.filesystem, d.readOnly = "LVM2_member", false
		d.children = []*block{{name: fmt.Sprint("dm-", i), kind: "lvm", gibibytes: 12, spinning: d.spinning,
			filesystem: pick(t, "volume", "", "ext4"), ids: []string{fmt.Sprintf("dm-name-vg%d-data", i)}}}
	}
	return d
}

func drawWorld(t *rapid.T) *world {
	w := &world{fast: !rarely(t, "unlabelled")}
	for i := range rapid.IntRange(2, 6).Draw(t, "disks") {
		w.disks = append(w.disks, drawDisk(t, i))
	}
	paths := []string{"/dev/disk/by-id/wwn-0x5000c500a00000ff"}
	for _, b := range w.all() {
		paths = append(paths, b.paths()...)
	}
	for i := range rapid.IntRange(1, 3).Draw(t, "requests") {
		r := &request{name: fmt.Sprint("r", i), selector: pick(t, "selector", "", "", "host", "label")}
		if rapid.Bool().Draw(t, "volume") {
			r.paths, r.wipe = rapid.SliceOfNDistinct(rapid.SampledFrom(paths), 1, 3, rapid.ID).Draw(t, "paths"), rarely(t, "wipe")
			// A render sorts the paths, and refuses one that two classes list.
			slices.Sort(r.paths)
			paths = slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return slices.Contains(r.paths, p) })
		} else {
			r.types = pick(t, "types", []string{"disk"}, []string{"disk"}, []string{"disk", "part"}, []string{"lvm"})
			r.model, r.spins = pick(t, "models", "", "", "fast"), pick(t, "rotation", "", "", "Rotational", "NonRotational")
			r.least, r.most = pick(t, "minSize", 1, 1, 100), pick(t, "maxSize", 1000, 1000, 100)
			r.limit, r.excludes = pick(t, "limit", 99, 99, 1, 2), pick(t, "exclusion", "none", "none", "sdb*")
		}
		w.requests = append(w.requests, r)
	}
	for _, b := range w.all() {
		if b.children == nil && b.mount == "" && rarely(t, "held") {
			b.holder = pick(t, "holder", w.requests...)
			b.holder.held++
		}
	}
	return w
}

// asks returns whether a request lists or matches a device, and the name that its symlink would get.
func (w *world) asks(r *request, b *block) (symlink string, asked bool) {
	if r.selector == "label" && !w.fast {
		return "", false
	}
	for _, listed := range r.paths {
		if slices.Contains(b.paths(), listed) {
			if strings.Contains(listed, "by-id") {
				return path.Base(listed), true
			}
			return b.ids[0], true
		}
	}
	excluded, _ := path.Match(r.excludes, b.name)
	return b.ids[0], slices.Contains(r.types, b.kind) && !excluded && r.least <= b.gibibytes && b.gibibytes <= r.most &&
		strings.Contains(strings.ToLower(b.model), r.model) && (r.spins == "" || b.spinning == (r.spins == "Rotational"))
}

// fate is an outcome with its class and PV, which are "" for a skipped device.
type fate struct{ outcome, class, pv string }

func pvName(symlink, class string) string {
	sum := fnv.New32a()
	sum.Write([]byte(symlink + node + class))
	return fmt.Sprintf("local-pv-%x", sum.Sum32())
}

// run lets the requests take their devices, one request after the other.
func (w *world) run(order []*request) map[*block]fate {
	fates := map[*block]fate{}
	for _, b := range w.all() {
		if fates[b] = (fate{outcome: "skip"}); b.holder != nil {
			fates[b] = fate{"strand", b.holder.name, pvName(b.ids[0], b.holder.name)}
			if _, asked := w.asks(b.holder, b); asked {
				fates[b] = fate{"keep", b.holder.name, fates[b].pv}
			}
		}
	}
	for _, r := range order {
		count := r.held
		for _, b := range w.all() {
			symlink, asked := w.asks(r, b)
			free := fates[b].outcome == "skip" && b.mount == "" && b.children == nil
			if r.paths == nil {
				free = free && !b.removable && !b.readOnly && (b.filesystem == "" || b.kind == "lvm") && count < r.limit
			}
			if asked && free {
				fates[b] = fate{map[bool]string{true: "wipe", false: "take"}[r.wipe], r.name, pvName(symlink, r.name)}
				count++
			}
		}
	}
	return fates
}

// futures returns what becomes of the devices under every order in which the requests can act.
// A set waits a minute before its first disk, so volumes come first until the diskmaker has been at work.
func (w *world) futures() (all []map[*block]fate) {
	atWork := slices.ContainsFunc(w.requests, func(r *request) bool { return r.held > 0 })
	var extend func(order []*request)
	extend = func(order []*request) {
		if len(order) == len(w.requests) {
			all = append(all, w.run(order))
		}
		for _, r := range w.requests {
			late := !atWork && r.paths != nil && len(order) > 0 && order[len(order)-1].paths == nil
			if !slices.Contains(order, r) && !late {
				extend(append(slices.Clone(order), r))
			}
		}
	}
	extend(nil)
	return all
}
