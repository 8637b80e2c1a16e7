package validate

import (
	"path"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// substringDoubts is for models and vendors. Real ones have spaces, dots, brackets, slashes
// and plus signs, and VMware's disks give their vendor as "VMware,".
var substringDoubts = []doubt{
	{like(`^[\^~%]|[$%]$|[|\[\]{}]|\.\+|\\[^x]|^/.*/$|^\(.*\)$|\S (?i:or) \S`), "looks like a regular expression, but the diskmaker looks for this very text",
		"write a plain part of the text, and give each alternative an item of its own"},
	{like(`^!`), "is not negated, since the diskmaker looks for this very text", "list the values that the set should take"},
	{like(`^(?i:model|vendor|null|nil|none|undefined|n/a|-)$`), "is a heading or stands for no value, but the diskmaker looks for this very text",
		"write what lsblk -o VENDOR,MODEL shows for the disk"},
	{like(`^ | $`), "begins or ends with a space, but the diskmaker trims what the device reports", "remove the space"},
	{func(text string) bool { return strings.ContainsAny(realCommas().ReplaceAllString(text, ""), ",;") },
		"has a separator, but the diskmaker looks for this very text", "give each value an item of its own, without the separator"},
	{like("[\"'`=\\\\]|^- |(^| )#|^[A-Za-z]+: |[:#>]$|%20|/dev/|\\d[MGT] .*(disk|part)$"), "has quotes or other text that came along when it was pasted", "keep only what lsblk -o VENDOR,MODEL shows"},
}

var realCommas = lazy.Regexp(`(?i)\bvmware,( |$)|, (inc|ltd)\b`)

// A glob's class, such as [a-c], may hold any character.
var globClass = lazy.Regexp(`\[[^\]]*\]`)

// outsideClasses applies a test to a glob in which each class is replaced by "?".
func outsideClasses(holds func(string) bool) func(string) bool {
	return func(glob string) bool { return holds(globClass().ReplaceAllString(glob, "?")) }
}

const globRemedy = "write a pattern such as sda, sd[a-c] or nvme*, and give each alternative an item of its own"

// exclusionDoubts is for the globs of deviceNameFilter. A kernel name has lower-case letters and digits. The few that have more
// are dm-0, md_d0, Veritas's VxDMP1, and those with "!" for a slash, such as etherd!e0.1.
var exclusionDoubts = []doubt{
	{outsideClasses(like(`[$^|()+{}\]]|\\[A-Za-z]|^[^!]*\.[*?]`)), "looks like a regular expression, but only *, ? and [a-c] are special, so it excludes nothing", globRemedy},
	{outsideClasses(like("[\"'`,;:#=@&~%<>]|^[!-]|^[^!]*\\.|[.!]$")), "has punctuation that no kernel name has, so it excludes nothing", globRemedy},
	{func(glob string) bool { return !strings.HasPrefix(glob, "Vx") && hasCapitals(glob) },
		"has capitals, but kernel names are in lower case, so it excludes nothing", "write it as lsblk -o KNAME shows it"},
	{hasOddClass, "has brackets that do not do what they seem to: they match one character, from a list or a rising range", globRemedy},
	{like(`^((sd|vd|xvd|hd|dasd|rbd|nbd|loop|dm-?|md|mmcblk|pmem|zram|drbd|bcache|sr)|nvme(\d+n?)?)$`),
		"is only the start of a kernel name, but a pattern must match the whole name, so it excludes nothing", "add * at the end"},
	{outsideClasses(notAKernelName), "is not a kernel name, which is all that patterns are matched against, so it excludes nothing", globRemedy},
	{like(`^(disk|part|lvm|crypt|luks|multipath|root|boot|swap|usb|wwn|i?scsi|s?ata|sas|ssd|hdd|pci|virtio|ceph|none|null|true|false|dev[a-z0-9]+)\*?$`),
		"is a word for a kind of device, but patterns are matched against kernel names only, so it excludes nothing", globRemedy},
	{fitsNoName, "matches no name that the kernel gives, such as sda, sda1, nvme0n1, nvme0n1p1 or dm-0, so it excludes nothing", globRemedy},
}

// fitsNoName matches a glob that begins as the names of a common driver do, and goes on as none of them does.
var fitsNoName = like(strings.Join([]string{
	`^(sd|vd|xvd|dm)(\d|\[[0-9-]+\])`,
	`^(nvme|rbd|nbd|loop)([a-z]|\[[a-z]-[a-z]\])`,
	`^nvme\d+(p|c\d+$)`,
	`^(sd|vd|xvd|nvme|rbd).*(_|\\[*?])`,
	`^sd[a-z]\d*sd[a-z]`,
}, "|"))

// notAKernelName finds serial numbers, ranges such as sda-sdc, and the names of links and logical volumes.
func notAKernelName(glob string) bool {
	before, after, hyphen := strings.Cut(strings.ReplaceAll(glob, `\`, ""), "-")
	mapped, _ := path.Match(before, "dm")
	return startsWithDigit(glob) || hyphen && !strings.Contains(before, "!") && (!mapped || strings.Trim(after, "0123456789*?") != "")
}

var (
	startsWithDigit = like(`^\d`)
	hasCapitals     = outsideClasses(like(`[A-Z]`))
	// longRange is a class such as [0-15] or [aa-az], whose ends are not single characters.
	longRange = like(`^\[\^?(\d+-\d\d+|\d\d+-\d+|[a-z]{2,}-[a-z]{2,})\]$`)
)

func hasOddClass(glob string) bool {
	return slices.ContainsFunc(globClass().FindAllString(glob, -1), func(class string) bool {
		return class == glob || longRange(class) || strings.Contains(class, "..") || !strings.ContainsFunc("abcdefghijklmnopqrstuvwxyz0123456789-_", func(r rune) bool {
			matched, _ := path.Match(class, string(r))
			return matched
		})
	})
}

// filterText warns of a model, vendor or exclusion that cannot match what was meant.
func (c *checker) filterText(field, text string, doubts []doubt) {
	// A wrong model takes fewer disks, but a wrong exclusion takes the one that it was to protect.
	if below(field, inclusion) {
		c = c.at(finding.Warning)
	} else {
		c = c.at(finding.Hazard)
	}
	if !c.pasted("unlikely-filter", field, text) {
		c.suspect("unlikely-filter", field, text, doubts)
	}
}
