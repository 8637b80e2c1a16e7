package device

import (
	"cmp"
	"encoding/hex"
	"strconv"
	"strings"
	"unicode"
)

// Scheme is the kind of a WWN. One disk may have a WWN of each, so only two of one scheme can prove disks different.
type Scheme string

// The schemes that are unique in the world. An NVMe disk without an EUI has the scheme "uuid." or "nvme.".
const (
	NAA Scheme = "0x"
	EUI Scheme = "eui."
)

// wwidSchemes has the digits with which a WWID tells its scheme. The identifier follows.
var wwidSchemes = map[string]Scheme{"3": NAA, "2": EUI}

// SchemeOf returns the scheme of a WWN from [WWNOf] or [Disk.Identity], with which that begins.
func SchemeOf(wwn string) Scheme {
	if strings.HasPrefix(wwn, string(NAA)) {
		return NAA
	}
	return Scheme(wwn[:strings.IndexByte(wwn, '.')+1])
}

// WWNOf returns the WWN that a link is named after, as lsblk prints it, and the number of the partition
// that the link names. The link is a path under by-id or /dev/mapper, or a by-id name. Both are "" for any other.
// It runs for every listed path and every disk, where a regular expression would take most of the time.
func WWNOf(link string) (wwn, partition string) {
	name, partition := cutPartition(strings.TrimPrefix(link, byID))
	if rest, ok := strings.CutPrefix(name, "dm-uuid-part"); ok {
		partition, name, _ = strings.Cut(rest, "-")
		name = "dm-uuid-" + name
	}
	for _, prefix := range [...]string{"wwn-", "scsi-", "nvme-", "dm-uuid-mpath-", "dm-name-", mapper} {
		id, ok := strings.CutPrefix(name, prefix)
		if !ok || id == "" {
			continue
		}
		if disk, number, cut := strings.Cut(id, "p"); cut && number != "" && trailingNumber(number) == number && (prefix == mapper || prefix == "dm-name-") {
			id, partition = disk, number
		}
		if scheme := wwidSchemes[id[:min(len(id), 1)]]; scheme != "" && len(id) > 16 && prefix != "wwn-" && prefix != "nvme-" {
			id = string(scheme) + id[1:]
		}
		switch scheme := SchemeOf(id); scheme {
		case NAA, EUI:
			if digits := id[len(scheme):]; digits != "" && strings.TrimLeft(digits, "0123456789abcdef") == "" {
				return id, partition
			}
		case "uuid.", "nvme.":
			return id, partition
		}
	}
	return "", ""
}

// Identity returns the device's WWN in the form of [WWNOf], and its number if it is a partition. Each is "" if it is not known.
func (d *Disk) Identity() (wwn, partition string) {
	if wwn = strings.ToLower(d.WWN.Value); wwn != "" && SchemeOf(wwn) == "" {
		wwn = string(NAA) + wwn
	}
	if d.Type == "lvm" || d.Type == "crypt" {
		return "", ""
	}
	// The kernel name of a device-mapper partition does not end in its number.
	if d.Type != "disk" && DiskOf(d.KernelPath()) != "" {
		partition = trailingNumber(d.Name)
	}
	if wwn != "" && (partition != "" || d.Type == "disk") {
		return wwn, partition
	}
	for _, link := range append([]string{d.bestKnownLink()}, d.Links...) {
		named, number := WWNOf(link)
		if strings.HasPrefix(link, mapper) || strings.Contains(link, "dm-name-") {
			// Anyone may end such a name in a number.
			if d.Type == "part" {
				number = trailingNumber(link)
			}
		} else if number == "" {
			_, number = cutPartition(link)
		}
		wwn, partition = cmp.Or(wwn, named), cmp.Or(partition, number)
	}
	return wwn, partition
}

// WWNLink returns the by-id path that udev makes of a device's WWN, or "" if it has none that is unique in the world.
func (d *Disk) WWNLink() string {
	wwn, partition := d.Identity()
	if prefix := map[Scheme]string{NAA: "wwn-", EUI: "nvme-"}[SchemeOf(wwn)]; prefix != "" {
		return strings.TrimSuffix(byID+prefix+wwn+"-part"+partition, "-part")
	}
	return ""
}

// TwinKey returns a text that [Twins] share, or "" for a device that can have no known twin.
func (d *Disk) TwinKey() string {
	wwn, partition := d.Identity()
	if wwn == "" || d.Type == "part" && partition == "" {
		return ""
	}
	return wwn + "/" + partition
}

// Twins reports whether two devices, on one node or two, must be taken for one piece of storage.
// Cheap disks can share a WWN, so a serial number may prove them different. A size cannot:
// a LUN that has grown keeps its old size on each path and node until that is rescanned.
func Twins(a, b *Disk) bool {
	if key := a.TwinKey(); key == "" || key != b.TwinKey() {
		return false
	}
	one, other := a.OwnSerial(), b.OwnSerial()
	return strings.Contains(one, other) || strings.Contains(other, one)
}

// SameSize reports whether two sizes, each perhaps rounded or unknown, may be one.
func SameSize(a, b *Disk) bool {
	return !a.HasSize() || !b.HasSize() || max(a.Size-b.Size, b.Size-a.Size) <= a.SizeError+b.SizeError
}

// OwnSerial returns the [Plain] serial number of the device, or of a partition's disk. It is "" where a tool gives the WWN in its place.
func (d *Disk) OwnSerial() string {
	if d.Serial.Value == "" && d.Type == "part" && d.Parent != nil {
		return d.Parent.OwnSerial()
	}
	serial := Plain(d.Serial.Value)
	if wwn, _ := d.Identity(); wwn != "" && strings.Contains(serial, wwn[len(SchemeOf(wwn)):]) {
		return ""
	}
	return serial
}

// Plain keeps the letters and digits of a serial number or model, in lower case. Tools differ in how they write the rest.
func Plain(text string) string {
	if strings.Contains(text, `\x`) {
		if unescaped, err := strconv.Unquote(`"` + text + `"`); err == nil {
			text = unescaped
		}
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// cutPartition splits a link's name into that of the disk and the partition's number, which is "" for a whole disk.
func cutPartition(name string) (disk, number string) {
	number = trailingNumber(name)
	if disk, ok := strings.CutSuffix(name[:len(name)-len(number)], "-part"); ok && number != "" {
		return disk, number
	}
	return name, ""
}

func trailingNumber(name string) string { return name[len(strings.TrimRight(name, "0123456789")):] }

// HasSize reports whether the size is known.
func (d *Disk) HasSize() bool { return d.Size > 0 || d.Empty }

// IsPath reports whether the device is one of the paths of a multipath device, which has the links and the data.
func (d *Disk) IsPath() bool { return d.Filesystem.Value == "mpath_member" }

// EndsIn reports whether a by-id link ends as udev would end one that it made of the device's serial number.
func (d *Disk) EndsIn(link string) bool {
	name, serial := d.serialIn(link)
	return serial != "" && strings.HasSuffix(name, serial)
}

// Resembles reports whether a by-id link holds the device's serial number, however udev pads or spells it.
func (d *Disk) Resembles(link string) bool {
	// A short serial number can occur by chance anywhere but at the end.
	name, serial := d.serialIn(link)
	return d.EndsIn(link) || len(serial) >= 6 && strings.Contains(name, serial) ||
		serial != "" && strings.Contains(link, "-"+hex.EncodeToString([]byte(d.Serial.Value))+"-")
}

// serialIn returns the [Plain] name of a link and the serial number to look for in it, which is "" if the link cannot be made of that.
func (d *Disk) serialIn(link string) (name, serial string) {
	name, partition := cutPartition(strings.TrimPrefix(link, byID))
	wwn, _ := WWNOf(link)
	if _, own := d.Identity(); own != partition || d.IsPath() || SchemeOf(wwn) == NAA || SchemeOf(wwn) == EUI {
		return "", ""
	}
	return Plain(name), d.OwnSerial()
}

// SameScheme reports whether two WWNs are known and can be compared.
func SameScheme(a, b string) bool { return a != "" && b != "" && SchemeOf(a) == SchemeOf(b) }
