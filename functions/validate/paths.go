package validate

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"k8s.io/utils/lru"

	"github.com/lvrender/lvrender/schemas/lazy"
)

const copyThePath = "copy the path from ls -l /dev/disk/by-id"

// linkDirectories is what udev, ZFS and the installers of common distributions make under /dev/disk.
var linkDirectories = []string{
	"by-id", "by-path", "by-uuid", "by-label", "by-partuuid", "by-partlabel", "by-diskseq",
	"by-designator", "by-loop-inode", "by-loop-ref", "by-dname", "by-vdev",
}

var linkTarget = doubt{like(`->`), "includes the link's target, as ls -l prints it", `remove " -> " and what follows`}

// pathDoubts keeps quiet on all that udev leaves in a link's name: letters, digits, #+-.:=@_ and
// escapes such as \x20, and the commas of iSCSI targets and of some vendors.
var pathDoubts = []doubt{
	linkTarget,
	{like(`./dev/|[,+](wwn|scsi|ata|nvme|pci)-|/by-[a-z]+/(disk/|by-(id|path)/)`), "runs two paths together", "give each device an item of its own"},
	{like("[ \"'`()<>|;&!$%~^\\]}]|\\\\($|[^x])|[^_-]#|[,.:@#]$"), "has a space or punctuation that came along when it was pasted, so no node has it", copyThePath},
	{like(`^/dev/disk/by-(id|path)/.+[/:=@](sd[a-z]{1,2}\d*|nvme\d+n\d+(p\d+)?)$`), "ends in the link's target, as a listing prints it", copyThePath},
	{like(`\.\+`), "stands for many names, but the diskmaker looks for this very one", "list each device, or use a LocalVolumeSet to match by property"},
	{like(`^/dev/(mapper/control|loop-control|cdrom|(sr|sg|tty)\d+|ng\d+n\d+|(char|shm)/.+)$`), "is not a disk", copyThePath},
	{func(name string) bool {
		parts := linkDirectory().FindStringSubmatch(name)
		return parts != nil && !slices.Contains(linkDirectories, parts[1])
	}, "is in a directory that udev does not make", "use /dev/disk/by-id or /dev/disk/by-path"},
	{like(`^/dev/(disk/(by-path/)?)?(wwn|scsi|ata|nvme)-[^/]+$|^/dev/(disk/(by-id/)?)?(pci|ip|fc)-[^/]+$|` +
		`^/dev/(disk/)?ccw-[^/]+$|^/dev/disk/(by-(id|path)/)?(sd[a-z]\d*|nvme\d+n\d+|dm-\d+)$|^/dev/(disk/(by-id/)?)?mpath[a-z]+$|^/dev/disk/(id|path)/`),
		"is in the wrong directory for such a name", "copy the whole path from ls -l /dev/disk/by-id /dev/disk/by-path"},
	{like(`^/dev/disk/by-id/(wwn|wwn-0x|scsi|scsi-3|ata|nvme|nvme-eui|virtio|dm-name|dm-uuid(-mpath)?)-?$|-part$|^/dev/disk/by-path/.+-$|^/dev/(sd|nvme\d+n)$`), "is cut short", copyThePath},
	{like(`^/dev/disk/(by-id/(0x|eui\.|naa\.)?[[:xdigit:]]{16,}|by-path/[[:xdigit:]]{4,}:.+)(-part\d+)?$`),
		"lacks the prefix that udev puts before an identifier, such as wwn-, scsi-, nvme- or pci-", copyThePath},
	{like(`^/dev/disk/by-(id|path)/.+(_part\d+|-part0\d*|-P(art|ART)\d+)$`), "does not name a partition as udev does, which is -part and a number from 1", copyThePath},
	{like(`^/dev/(disk/by-id/(wwn-0x|scsi-[23]|(nvme|wwn)-eui\.|dm-(name|uuid-mpath)-[23])|mapper/[23])0{16,}(-part\d+)?$`),
		"has only zeros for an identifier, so it is a placeholder, or a name that several disks may share", "use another of the disk's links in /dev/disk/by-id or /dev/disk/by-path"},
	{func(name string) bool { return pciPath(name) && !wellFormedPCI(name) },
		"has no PCI address as udev writes it, such as pci-0000:3b:00.0, in lower case", "copy the path from ls -l /dev/disk/by-path"},
	{func(name string) bool { return longWWN(name) && !wellFormedWWN(name) && !nvmeWWN(name) },
		"is not a WWN as udev writes it, which is wwn-0x and then 16 or 32 hexadecimal digits in lower case", copyThePath},
	{func(name string) bool {
		return name != strings.ToLower(name) && (lowerCaseOnly(strings.ToLower(name)) || capitalPrefix(name))
	}, "has capitals where the real name has none", copyThePath},
}

// The names that installers give to the system's volume group, and to the logical volumes beside root and swap.
const (
	systemGroup  = `((rhel|centos|fedora|almalinux)[^/]*|(rl|ol|cs)(_[^/]+)?|rootvg)`
	systemVolume = `(home|opt|tmp|usr|var(_(log|log_audit|tmp))?)(lv)?`
)

var (
	linkDirectory = lazy.Regexp(`^/dev/disk/(by-[^/]*)/`)
	longWWN       = like(`^/dev/disk/by-id/wwn(-0[xX][[:alnum:]]{15}|.*([[:xdigit:]]{16}|(:[[:xdigit:]]{2}){7}))`)
	nvmeWWN       = like(`/wwn-(eui|nvme|uuid)\.`)
	pciPath       = like(`(?i)^/dev/disk/by-path/pci-[^:]*:`)
	wellFormedPCI = like(`/pci-[0-9a-f]{4,}:[0-9a-f]{2}:[0-9a-f]{2}\.[0-7](-|$)`)
	wellFormedWWN = like(`^/dev/disk/by-id/wwn-0x([0-9a-f]{16}){1,2}(-part\d+)?$`)
	// usualWWN matches the commonest paths, which raise no doubt. A volume can list thousands.
	usualWWN      = like(`^/dev/disk/by-id/wwn-0x[1-9][0-9a-f]{15}([0-9a-f]{16})?$`)
	lowerCaseOnly = like(`^/dev/((sd|vd|xvd)[a-z]{1,2}\d*|nvme\d+n\d+(p\d+)?|disk/by-id/(nvme-eui\.|scsi-3)[0-9a-f]{16,}(-part\d+)?)$`)
	capitalPrefix = like(`^/dev/(Disk|DISK|Mapper|disk/(By|BY|by-id/(Wwn|WWN|SCSI|ATA|NVM[eE])))[/-]`)

	// systemPath matches the names that CoreOS, other distributions' installers and clouds give to the
	// operating system's disk and its parts. CoreOS has four partitions, and a fifth is the user's.
	systemPath = like(`^/dev/(` + strings.Join([]string{
		`root|gpt-auto-root(-luks)?`,
		`disk/by-id/(coreos-(boot|root)-disk(-part[1-4])?|(google-|scsi-0Google_PersistentDisk_)persistent-disk-0(-part\d+)?)`,
		`disk/azure/(root|os)(-part\d+)?|disk/by-designator/.+`,
		`disk/by-(part)?label/(?i:(root|rootfs|sysroot|usr-[ab]|boot|bios|esp|swap)(-\d)?|cloudimg-rootfs|bios.boot|u?efi(.system)?|EFI\\x20System.*|PowerPC-PReP-boot|reserved|var(-lib-(containers|etcd|kubelet)|-log)?)`,
		`(mapper/|disk/by-id/dm-name-|md/)([^/]*[^/-]-)?(lv_?)?(root|swap|boot)(_?lv|vol)?`,
		`(mapper/|disk/by-id/dm-name-)(coreos-luks-root.*|` + systemGroup + `-` + systemVolume + `|ubuntu--vg-ubuntu--lv)`,
		`[^/]+/(lv_?)?(root|swap)(_?lv|vol)?|` + systemGroup + `/` + systemVolume + `|ubuntu-vg/ubuntu-lv`,
	}, "|") + `)$`)
)

// doubtfulPath warns of a well-formed path that no node will have, or that is the system's own.
func (s *subject) doubtfulPath(field, name string) {
	if _, known := soundPaths.Get(name); known || usualWWN(name) {
		return
	}
	var letters []*unicode.RangeTable
	if strings.HasSuffix(path.Dir(name), "label") {
		// People choose labels, in any script.
		letters = append(letters, unicode.Letter)
	}
	switch {
	case systemPath(name):
		s.warn("system-path", field, fmt.Sprintf("%s usually belongs to the node's operating system, and a PV on it would let a claim erase it", name),
			"list a data disk from /dev/disk/by-id instead")
	case s.pasted("unlikely-path", field, name, letters...):
	case strings.HasPrefix(name, "/dev/") && !noDisk().MatchString(name) && s.suspect("unlikely-path", field, name, pathDoubts):
	default:
		soundPaths.Add(name, nil)
	}
}

// soundPaths has paths that raised no doubt. Volumes and clusters repeat them, and the tests are many.
var soundPaths = lru.New(256)
