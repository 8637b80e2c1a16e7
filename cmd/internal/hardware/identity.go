package hardware

import (
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/lazy"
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

// idTail is the end of a by-id name after the serial number: an NVMe namespace or a USB unit.
var idTail = lazy.Regexp(`(_\d{1,3}|-\d:\d)$`)

func identify(r *record) *identity {
	id := &identity{record: r, serial: r.OwnSerial()}
	id.wwn, id.part = r.Identity()
	for _, link := range r.Links {
		if name, ok := strings.CutPrefix(link, byID+"/"); ok {
			id.ids = append(id.ids, name)
		} else if strings.HasPrefix(link, byPath+"/") {
			id.slots = append(id.slots, link)
		}
		for _, prefix := range []string{mapper + "/", byID + "/dm-name-"} {
			if name, ok := strings.CutPrefix(link, prefix); ok {
				id.mapperName = name
			}
		}
	}
	if id.serial == "" && id.part != "" && len(r.parents) > 0 {
		id.serial = r.parents[0].OwnSerial()
	}
	return id
}

// longWWN is the length of a WWN with its extension, and shortWWN that of one from which a source has dropped it.
const longWWN, shortWWN = len(device.NAA) + 32, len(device.NAA) + 16

// keys returns texts that two records of one device may share. An end of a by-id name
// counts only against a serial number, so has and seeks differ in those.
func (id *identity) keys() (has, seeks []string) {
	add := func(own, other, value string) {
		has, seeks = append(has, own+value+"/"+id.part), append(seeks, other+value+"/"+id.part)
	}
	addWWN := func(wwn string) {
		// All the LUNs of an array share the short form, so a long WWN seeks that only among the short ones.
		if naa := device.SchemeOf(wwn) == device.NAA; naa && len(wwn) == longWWN {
			add("long ", "short ", wwn[:shortWWN])
		} else if naa {
			wwn = wwn[:min(len(wwn), shortWWN)]
			add("short ", "long ", wwn)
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
		if wwn, _ := device.WWNOf(name); wwn != "" {
			addWWN(wwn)
		} else if !id.Mapped() {
			name = strings.TrimSuffix(name, "-part"+id.part)
			for _, whole := range slices.Compact([]string{name, idTail().ReplaceAllString(name, "")}) {
				for i, c := range whole {
					if c == '_' || c == '-' {
						add("end ", "serial ", device.Plain(whole[i:]))
					}
				}
			}
		}
	}
	return has, seeks
}

// differs reports whether two records are provably of different devices.
func (id *identity) differs(other *identity) bool {
	shared := slices.ContainsFunc(id.ids, func(name string) bool { return slices.Contains(other.ids, name) })
	switch {
	case id.Mapped() != other.Mapped(), id.part != other.part && (!id.Mapped() || id.part != "" && other.part != "") && id.named() && other.named():
		return true
	case id.wwn != "" && id.wwn == other.wwn, shared && (id.WWN.Value == "" || other.WWN.Value == ""):
		return false
	case id.wwn != "" && other.wwn != "" && device.SchemeOf(id.wwn) == device.SchemeOf(other.wwn) && !strings.HasPrefix(id.wwn, other.wwn) && !strings.HasPrefix(other.wwn, id.wwn):
		return true
	case id.mapperName != "" && other.mapperName != "":
		return id.mapperName != other.mapperName
	case id.serial != "" && other.serial != "":
		return id.serial != other.serial
	case id.disowns(other), other.disowns(id):
		return true
	case typeOfName(id.Name) != "" && typeOfName(other.Name) != "" && family(id.Name) != family(other.Name):
		// A reboot changes a disk's letter or number, but not its driver.
		return true
	}
	a, b := device.Plain(id.Model.Value), device.Plain(other.Model.Value)
	return !device.SameSize(&id.Disk, &other.Disk) || !strings.Contains(a, b) && !strings.Contains(b, a)
}

// named reports whether the record would show that it is a partition.
func (id *identity) named() bool { return id.Name != "" || len(id.Links) > 0 || id.Type == "disk" }

// disowns reports whether a link that udev makes of a serial number cannot be the other's.
func (id *identity) disowns(other *identity) bool {
	for _, kind := range []string{"ata-", "virtio-", "nvme-", "dm-uuid-"} {
		isKind := func(name string) bool {
			wwn, _ := device.WWNOf(name)
			return strings.HasPrefix(name, kind) && wwn == ""
		}
		own := slices.IndexFunc(id.ids, isKind)
		switch {
		case own < 0:
		case other.serial != "" && kind != "dm-uuid-":
			return !strings.Contains(device.Plain(id.ids[own]), other.serial)
		case kind != "nvme-" && slices.ContainsFunc(other.ids, isKind):
			// An NVMe disk has several such links, and the others have one.
			return true
		}
	}
	return false
}
