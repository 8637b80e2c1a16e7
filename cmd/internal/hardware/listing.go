package hardware

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
)

// directory is the part of ls -l's output that is about one directory.
type directory struct {
	path  string
	links []link
	// begun is whether its first line is there, which grep would have dropped. ended is whether more output follows it.
	begun, ended bool
	// alone is whether it is the only one under a heading. ls prints headings only for several directories.
	alone bool
}

type link struct {
	name, target string
	line         int
	// details is the columns before the name, which differ with the locale and the options.
	details []string
}

var (
	heading = regexp.MustCompile(`^['"]?(/dev/\S+?|(?:\./|disk/)?by-[a-z]+)/?['"]?:$`)
	// total matches "total 0" in any language.
	total      = regexp.MustCompile(`^[^\x00-@]{1,24}[ \x{a0}:]+\d+([.,]\d+)?[KMG]?$`)
	otherEntry = regexp.MustCompile(`^(\d+ +)*[-dcbps][-r][-w][-xsS][-r][-w][-xsS][-r][-w][-xtT]`)
	absent     = regexp.MustCompile(`^ls: cannot access ['‘]?(/dev/disk/by-[a-z]+)/?['’]?: No such file or directory$`)
)

func isListing(start []byte) bool {
	line, _, _ := bytes.Cut(start, []byte("\n"))
	line = bytes.TrimSpace(line)
	return heading.Match(line) || absent.Match(line) || otherEntry.Match(line) || bytes.Contains(line, []byte(" -> ")) && line[0] != '#' ||
		total.Match(line) && bytes.Contains(start, []byte(" -> "))
}

const lsAgain = `save the output of "ls -l /dev/disk/by-id /dev/disk/by-path" again`

func (c *contents) readListing(file string, text []byte) error {
	directories, err := parseListing(file, string(text))
	if err != nil {
		return err
	}
	s := &source{format: listing, label: file, place: finding.Place{File: file}, names: []string{nodeOfFile(file)}}
	byName, targets := map[string]*record{}, map[string]string{}
	for _, dir := range directories {
		if err := dir.resolve(file); err != nil {
			return err
		}
		for _, l := range dir.links {
			if earlier, seen := targets[l.name]; seen && earlier != l.target {
				return fault("invalid-value", finding.Place{File: file, Line: l.line}, fmt.Sprintf("has %s twice, leading to %s and to %s, as the output of two nodes would", l.name, earlier, l.target),
					"save each node's output in a file of its own, named NODE.txt")
			}
			if targets[l.name] = l.target; byName[l.target] == nil {
				byName[l.target] = &record{Disk: device.Disk{Name: l.target, Type: typeOfName(l.target)}}
				s.records = append(s.records, byName[l.target])
			}
			byName[l.target].addLink(l.name)
		}
		if dir.begun && dir.path != "" {
			s.directories = append(s.directories, dir)
		} else if len(dir.links) > 0 {
			c.notes.add(`%s lacks the "total" line with which ls -l begins a directory, so it may not have every link.`, file)
		}
	}
	if len(targets) == 0 {
		return fault("unreadable", s.place, "lists no link, or is cut off", lsAgain+", on the node itself or after chroot /host")
	}
	slices.SortFunc(s.records, func(a, b *record) int { return strings.Compare(a.Name, b.Name) })
	c.sources = append(c.sources, s)
	return nil
}

func parseListing(file, text string) (directories []*directory, err error) {
	current, number, headings := &directory{}, 0, 0
	var missing []*directory
	begin := func(path string) {
		current.ended = true
		directories, current = append(directories, current), &directory{path: path, begun: true}
	}
	for raw := range strings.Lines(text) {
		number++
		line, place := strings.TrimSpace(raw), finding.Place{File: file, Line: number}
		left, target, isLink := strings.Cut(line, " -> ")
		switch columns := strings.Fields(left); {
		case isLink && !strings.ContainsFunc(strings.TrimSpace(target), unicode.IsSpace):
			l := link{strings.Trim(columns[len(columns)-1], `'"`), strings.Trim(target, `'" `), number, columns[:len(columns)-1]}
			if !strings.HasSuffix(raw, "\n") && current.cuts(l) {
				return nil, cutOff(place, "its last link leads to "+l.target+", which is only the start of a name")
			}
			current.links = append(current.links, l)
		case line == "", otherEntry.MatchString(line):
		case heading.MatchString(line):
			name := heading.FindStringSubmatch(line)[1]
			if headings++; !path.IsAbs(name) {
				name = "/dev/disk/" + path.Base(name)
			}
			begin(path.Clean(name))
		case total.MatchString(line):
			if !current.begun || len(current.links) > 0 {
				begin("")
			}
		case absent.MatchString(line):
			headings, missing = headings+1, append(missing, &directory{path: absent.FindStringSubmatch(line)[1], begun: true, ended: true})
		case !strings.HasSuffix(raw, "\n"):
			return nil, cutOff(place, "its last line is only the start of one that ls -l prints")
		default:
			return nil, fault("syntax", place, "has a line that ls -l does not print for a directory of links", lsAgain)
		}
	}
	current.alone = headings == 1
	// Nothing shows that the last directory is empty, rather than cut off.
	current.begun = current.begun && len(current.links) > 0
	return append(append(directories, current), missing...), nil
}

// cuts reports whether the last link of a file without a final line end has lost the end of its target.
// The size that ls prints for a link is the length of its target.
func (d *directory) cuts(last link) bool {
	for column, size := range last.details {
		isSize := func(l link) bool { return column < len(l.details) && l.details[column] == strconv.Itoa(len(l.target)) }
		if len(d.links) > 0 && !slices.ContainsFunc(d.links, func(l link) bool { return !isSize(l) }) || len(d.links) == 0 && column == 4 && strings.Trim(size, "0123456789") == "" {
			return !isSize(last)
		}
	}
	kernelPath := "/dev/" + path.Base(last.target)
	return !device.IsKernelName(kernelPath) && family(path.Base(last.target)) != "sr" || strings.Contains(last.name, "-part") && device.DiskOf(kernelPath) == "" && !strings.Contains(kernelPath, "dm-")
}

var (
	pathName = regexp.MustCompile(`^(virtio-pci|pci|acpi|platform|ip|fc|xen|vmbus|vio|ccw-\d\.\d)[-.]`)
	idName   = regexp.MustCompile(`^(wwn|scsi|ata|nvme|dm|virtio|lvm|md|usb|mmc|google|coreos|pmem|ccw|ieee1394)-`)
)

// directoryOf tells by a link's name where udev keeps it, or returns "".
func directoryOf(name string) string {
	switch {
	case path.IsAbs(name):
		return path.Dir(name)
	case pathName.MatchString(name):
		return byPath
	case idName.MatchString(name):
		return byID
	}
	return ""
}

// resolve makes each link's name a whole path and its target a kernel name. ls prints no heading for a single directory.
func (d *directory) resolve(file string) error {
	guess, mixed := "", false
	for _, l := range d.links {
		if dir := directoryOf(l.name); dir != "" && d.path == "" {
			guess, mixed = dir, mixed || guess != "" && guess != dir
		}
	}
	if d.path == "" && !mixed {
		d.path = guess
	}
	for i, l := range d.links {
		dir, place := d.path, finding.Place{File: file, Line: l.line}
		if dir == "" || path.IsAbs(l.name) {
			dir = directoryOf(l.name)
		}
		if dir == "" {
			return fault("unreadable", place, "does not say which directory the link "+l.name+" is in", lsAgain)
		}
		target := l.target
		if !path.IsAbs(target) {
			target = path.Join(dir, target)
		}
		if path.Dir(target) != "/dev" {
			return fault("invalid-value", place, fmt.Sprintf("has a link in %s that leads to %s, which is no device", dir, l.target), lsAgain)
		}
		d.links[i].name, d.links[i].target, d.links[i].details = dir+"/"+path.Base(l.name), path.Base(target), nil
	}
	return nil
}
