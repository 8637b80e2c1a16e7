package hardware

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lvrender/lvrender/schemas/device"
)

// Each source is taken in a boot of its own, which may name the disks differently. Whatever
// the result claims of the disk behind a stable path must be true of that very disk.
func TestRenamedDisksAreNeverMixedUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var drives []drive
		for i := range rapid.IntRange(2, 5).Draw(t, "disks") {
			drives = append(drives, drive{"sd" + string(rune('a'+i)), rapid.SampledFrom([]string{"", "xfs", "ext4"}).Draw(t, "filesystem"), i + 1})
		}
		var boots [][]drive
		boot := func() []drive {
			renamed := slices.Clone(drives)
			for i, other := range rapid.Permutation(drives).Draw(t, "names") {
				renamed[i].name = other.name
			}
			slices.SortFunc(renamed, func(a, b drive) int { return strings.Compare(a.name, b.name) })
			boots = append(boots, renamed)
			return renamed
		}
		var all []*contents
		add := func(name string, text func([]drive) string) bool {
			if !rapid.Bool().Draw(t, name) {
				return false
			}
			c := &contents{}
			c.keep(name, c.readText(name, []byte(text(boot()))))
			all = append(all, c)
			return true
		}
		without := rapid.SampledFrom([]string{"", "serial", "fstype", "size"}).Draw(t, "column left out")
		hasLsblk := add("a.json", func(d []drive) string { return lsblkOf(d, without) })
		hasDiscovery := add("discovery.yaml", func(d []drive) string { return list(discoveryItem("a", d)) })
		add("a.txt", listingOf)
		live := slices.Clone(boots)
		add("host.yaml", func(d []drive) string { return list(hostItem("a", d)) })
		if len(all) == 0 {
			return
		}
		h, err := assemble(rapid.Permutation(all).Draw(t, "order"))
		if err != nil {
			t.Fatal(err)
		}
		for _, truth := range drives {
			var found []*device.Disk
			for _, d := range h.Nodes[0].Disks {
				if d.WWN.Value == truth.wwn() || d.Serial.Value == truth.serial() || slices.Contains(d.Links, truth.link()) || slices.Contains(d.Links, truth.slot()) {
					found = append(found, d)
				}
			}
			if len(found) != 1 {
				t.Fatalf("disk %d is there %d times:\n%s", truth.id, len(found), describe(h, nil))
			}
			d := found[0]
			fits := func(fact device.Text, want string) bool { return !fact.Known || fact.Value == want }
			ok := fits(d.WWN, truth.wwn()) && fits(d.Serial, truth.serial()) && fits(d.Filesystem, truth.filesystem) &&
				d.Filesystem.Known == (hasDiscovery || hasLsblk && without != "fstype") &&
				!slices.ContainsFunc(d.Links, func(link string) bool { return link != truth.link() && link != truth.slot() })
			// A kernel name is kept only if every source from the running node has it.
			for _, named := range live {
				ok = ok && (d.Name == "" || slices.Contains(named, drive{d.Name, truth.filesystem, truth.id}))
			}
			if !ok || d.Name == "" && len(h.Notes) == 0 {
				t.Fatalf("disk %d, with %q, is wrong in:\n%s", truth.id, truth.filesystem, describe(h, nil))
			}
		}
	})
}

// Leaving a column out of lsblk may make a fact unknown, but never changes one.
func TestAMissingColumnChangesNoFact(t *testing.T) {
	f, _ := load(t, "running-node")
	text := f["worker-0.json"]
	read := func(t rapid.TB, text string) []*record {
		c := &contents{}
		if err := c.readText("a.json", []byte(text)); err != nil {
			t.Fatal(err)
		}
		return c.sources[0].records
	}
	whole := read(t, text)
	columns := strings.Fields("kname maj:min type size vendor model serial wwn fstype pttype partlabel mountpoints rota ro rm state")
	rapid.Check(t, func(t *rapid.T) {
		less := text
		for _, column := range rapid.SliceOfDistinct(rapid.SampledFrom(columns), rapid.ID).Draw(t, "left out") {
			less = strings.ReplaceAll(less, `"`+column+`":`, `"unread":`)
		}
		got := read(t, less)
		if len(got) != len(whole) {
			t.Fatalf("%d devices, want %d", len(got), len(whole))
		}
		for i, r := range got {
			want := whole[i]
			ok := (r.Name == "" || r.Name == want.Name) && (r.Type == "" || r.Type == want.Type) && (r.Size == 0 || r.Size == want.Size)
			for _, fact := range truths {
				ok = ok && (!fact.of(r).Certain() || *fact.of(r) == *fact.of(want))
			}
			for _, fact := range texts {
				ok = ok && (!fact.of(r).Known || *fact.of(r) == *fact.of(want))
			}
			if !ok {
				t.Fatalf("got\n%swant\n%s", describeDisk(&r.Disk), describeDisk(&want.Disk))
			}
		}
	})
}
