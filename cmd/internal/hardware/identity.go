package hardware

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lvrender/lvrender/schemas/device"
)

// identity is what tells a device from the others, whatever the kernel calls it in one boot.
type identity struct {
	*record
	// part is a partition's number, or "".
	part string
	// wwn, serial and the model are in a form that is the same from every tool.
	wwn, serial, mapperName string
	// ids is the names of the by-id links, and slots the by-path links.
	ids, slots []string
}

var (
	partSuffix = regexp.MustCompile(`-part(\d+)$`)
	hexEscape  = regexp.MustCompile(`\\x[0-9a-f]{2}`)
	// idTail is the end of a by-id name after the serial number: an NVMe namespace or a USB unit.
	idTail = regexp.MustCompile(`(_\d{1,3}|-\d:\d)$`)
)

// mapped reports whether device-mapper provides the device.
func (r *record) mapped() bool {
	return family(r.Name) == "dm" || r.Type == "lvm" || r.Type == "mpath" || r.Type == "crypt" ||
		slices.ContainsFunc(r.Links, func(link string) bool { return strings.HasPrefix(link, mapper+"/") })
}

func identify(r *record) *identity {
	id := &identity{record: r, wwn: strings.TrimPrefix(strings.ToLower(r.WWN.Value), "0x"), serial: plain(r.Serial.Value)}
	if device.DiskOf(r.KernelPath()) != "" {
		id.part = r.Name[len(strings.TrimRight(r.Name, "0123456789")):]
	}
	for _, link := range r.Links {
		if name, ok := strings.CutPrefix(link, byID+"/"); ok {
			id.ids = append(id.ids, name)
			id.wwn = cmp.Or(id.wwn, wwnOf(name))
		} else if strings.HasPrefix(link, byPath+"/") {
			id.slots = append(id.slots, link)
		}
		for _, prefix := range []string{mapper + "/", byID + "/dm-name-"} {
			if name, ok := strings.CutPrefix(link, prefix); ok {
				id.mapperName = name
			}
		}
		if _, part := cutPart(link); id.part == "" && !strings.Contains(link, "dm-name-") && r.Type != "lvm" {
			id.part = part
		}
	}
	if r.Type == "part" && id.part == "" {
		id.part = id.mapperName[len(strings.TrimRight(id.mapperName, "0123456789")):]
	}
	if id.serial == "" && id.part != "" && len(r.parents) > 0 {
		id.serial = plain(r.parents[0].Serial.Value)
	}
	return id
}

// cutPart splits a link such as wwn-0x5000-part3 into its disk's link and the partition's number.
func cutPart(link string) (disk, part string) {
	if at := strings.LastIndex(link, "-part"); at >= 0 && partSuffix.MatchString(link[at:]) {
		return link[:at], link[at+len("-part"):]
	}
	return link, ""
}

// wwnOf returns the WWN that udev made a by-id name of, or "".
func wwnOf(name string) string {
	name, _ = cutPart(name)
	if wwn, ok := strings.CutPrefix(name, "wwn-"); ok {
		return strings.TrimPrefix(wwn, "0x")
	}
	if strings.HasPrefix(name, "nvme-eui.") || strings.HasPrefix(name, "nvme-nvme.") || strings.HasPrefix(name, "nvme-uuid.") {
		return name[len("nvme-"):]
	}
	return ""
}

// plain keeps the letters and digits of a serial number or model, in lower case. Tools differ in how they write the rest.
func plain(text string) string {
	if strings.Contains(text, `\x`) {
		text = hexEscape.ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:], 16, 8)
			return string(rune(code))
		})
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// shortWWN is how many digits of a WWN are left when a source drops the extension.
const shortWWN = 16

// keys returns texts that two records of one device may share. An end of a by-id name
// counts only against a serial number, so has and seeks differ in those.
func (id *identity) keys() (has, seeks []string) {
	add := func(own, other, value string) {
		has, seeks = append(has, own+value+"/"+id.part), append(seeks, other+value+"/"+id.part)
	}
	addWWN := func(wwn string) {
		if !strings.Contains(wwn, ".") {
			wwn = wwn[:min(len(wwn), shortWWN)]
		}
		add("wwn ", "wwn ", wwn)
	}
	if id.wwn != "" {
		addWWN(id.wwn)
	}
	if id.mapperName != "" {
		has, seeks = append(has, "mapper "+id.mapperName), append(seeks, "mapper "+id.mapperName)
	}
	if len(id.serial) >= 4 {
		add("serial ", "serial ", id.serial)
		add("serial ", "end ", id.serial)
	}
	for _, name := range id.ids {
		add("link ", "link ", name)
		name, _ = cutPart(name)
		if wwn, ok := strings.CutPrefix(name, "scsi-3"); ok {
			addWWN(wwn)
		} else if wwnOf(name) == "" && !id.mapped() {
			for _, whole := range slices.Compact([]string{name, idTail.ReplaceAllString(name, "")}) {
				for i, c := range whole {
					if c == '_' || c == '-' {
						add("end ", "serial ", plain(whole[i:]))
					}
				}
			}
		}
	}
	return has, seeks
}

// differs reports whether two records are provably of different devices.
func (id *identity) differs(other *identity) bool {
	scheme := func(wwn string) string { return wwn[:strings.IndexByte(wwn, '.')+1] }
	shared := slices.ContainsFunc(id.ids, func(name string) bool { return slices.Contains(other.ids, name) })
	switch {
	case id.mapped() != other.mapped(), id.part != other.part && (!id.mapped() || id.part != "" && other.part != "") && id.named() && other.named():
		return true
	case id.wwn != "" && id.wwn == other.wwn, shared && (id.WWN.Value == "" || other.WWN.Value == ""):
		return false
	case id.wwn != "" && other.wwn != "" && scheme(id.wwn) == scheme(other.wwn) && !strings.HasPrefix(id.wwn, other.wwn) && !strings.HasPrefix(other.wwn, id.wwn):
		return true
	case id.mapperName != "" && other.mapperName != "":
		return id.mapperName != other.mapperName
	case id.hasSerial() && other.hasSerial():
		return id.serial != other.serial
	case id.disowns(other), other.disowns(id):
		return true
	case typeOfName(id.Name) != "" && typeOfName(other.Name) != "" && family(id.Name) != family(other.Name):
		// A reboot changes a disk's letter or number, but not its driver.
		return true
	}
	a, b := plain(id.Model.Value), plain(other.Model.Value)
	return !sameSize(&id.Disk, &other.Disk) || !strings.Contains(a, b) && !strings.Contains(b, a)
}

// named reports whether the record would show that it is a partition.
func (id *identity) named() bool { return id.Name != "" || len(id.Links) > 0 || id.Type == "disk" }

// hasSerial is false where a tool gives the WWN as the serial number.
func (id *identity) hasSerial() bool {
	return id.serial != "" && (id.wwn == "" || !strings.Contains(id.serial, id.wwn))
}

// disowns reports whether a link that udev makes of a serial number cannot be the other's.
func (id *identity) disowns(other *identity) bool {
	for _, kind := range []string{"ata-", "virtio-", "nvme-", "dm-uuid-"} {
		isKind := func(name string) bool { return strings.HasPrefix(name, kind) && wwnOf(name) == "" }
		own := slices.IndexFunc(id.ids, isKind)
		switch {
		case own < 0:
		case other.hasSerial() && kind != "dm-uuid-":
			return !strings.Contains(plain(id.ids[own]), other.serial)
		case kind != "nvme-" && slices.ContainsFunc(other.ids, isKind):
			// An NVMe disk has several such links, and the others have one.
			return true
		}
	}
	return false
}

// sameSize reports whether two sizes, each perhaps rounded or unknown, may be one.
func sameSize(a, b *device.Disk) bool {
	return a.Size == 0 || b.Size == 0 || max(a.Size-b.Size, b.Size-a.Size) <= a.SizeError+b.SizeError
}
