package hardware

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// directory is the part of ls -l's output that is about one directory.
type directory struct {
	path string
	// links is its lines while the file is read, and has their paths.
	links []link
	has   map[string]bool
	// whole is false if its first line is missing, as after grep, or its last one.
	whole bool
	// last is whether the file ends with it, so that a cut would be in it.
	last bool
}

type link struct {
	name, target string
	line         int
}

var (
	heading = lazy.Regexp(`^['"]?(/dev/\S+?|(?:\./|disk/)?by-[a-z]+)/?['"]?:$`)
	// total matches "total 0" in any language.
	total      = lazy.Regexp(`^[^\x00-@]{1,24}[ \x{a0}:]+\d+([.,]\d+)?[KMG]?$`)
	otherEntry = lazy.Regexp(`^(\d+ +)*[-dcbps][-r][-w][-xsS][-r][-w][-xsS][-r][-w][-xtT]`)
	absent     = lazy.Regexp(`^ls: cannot access ['‘]?(/dev/disk/by-[a-z]+)/?['’]?: No such file or directory$`)
)

func isListing(start []byte) bool {
	line, _, _ := bytes.Cut(start, []byte("\n"))
	line = bytes.TrimSpace(line)
	return heading().Match(line) || absent().Match(line) || otherEntry().Match(line) || bytes.Contains(line, []byte(" -> ")) && line[0] != '#' ||
		total().Match(line) && bytes.Contains(start, []byte(" -> "))
}

const lsAgain = `save the output of "ls -l /dev/disk/by-id /dev/disk/by-path" again`

func (c *contents) readListing(file string, text []byte) error {
	directories, err := parseListing(file, string(text))
	if err != nil {
		return err
	}
	s := &source{format: listing, label: file, place: finding.Place{File: file}, names: []string{nodeOfFile(file)}}
	byName, targets := map[string]*record{}, map[string]string{}
	twice := func(what string, line int) error {
		return fault("invalid-value", finding.Place{File: file, Line: line}, "has "+what+" twice, and the two differ, as the output of two nodes would",
			"save each node's output in a file of its own, named NODE.txt")
	}
	for _, dir := range directories {
		if err := dir.resolve(file); err != nil {
			return err
		}
		if slices.ContainsFunc(s.directories, func(earlier *directory) bool { return earlier.path == dir.path && !maps.Equal(earlier.has, dir.has) }) {
			return twice(dir.path, 0)
		}
		for _, l := range dir.links {
			if earlier, seen := targets[l.name]; seen && earlier != l.target {
				return twice(l.name, l.line)
			}
			if targets[l.name] = l.target; byName[l.target] == nil {
				byName[l.target] = &record{Disk: device.Disk{Name: l.target, Type: typeOfName(l.target)}}
				s.records = append(s.records, byName[l.target])
			}
			byName[l.target].addLink(l.name)
		}
		if dir.whole && dir.path != "" {
			s.directories, dir.links = append(s.directories, dir), nil
		} else if len(dir.links) > 0 || dir.path != "" {
			c.notes.add("%s lacks the first or the last line that ls -l prints for a directory. Paths that it lacks may still exist; collect it again.", file)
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
	current, number := &directory{}, 0
	var missing []*directory
	begin := func(path string) {
		directories, current = append(directories, current), &directory{path: path, whole: true}
	}
	for raw := range strings.Lines(text) {
		number++
		line, place := strings.TrimSpace(raw), finding.Place{File: file, Line: number}
		left, target, isLink := strings.Cut(line, " -> ")
		switch columns := strings.Fields(left); {
		case isLink && !strings.ContainsFunc(strings.TrimSpace(target), unicode.IsSpace):
			l := link{strings.Trim(columns[len(columns)-1], `'"`), strings.Trim(target, `'" `), number}
			// Without a line end, only the size that ls prints for a link shows that all of its target is there.
			if strings.HasSuffix(raw, "\n") || len(columns) > 4 && columns[4] == strconv.Itoa(len(l.target)) {
				current.links = append(current.links, l)
			} else {
				current.whole = false
			}
		case line == "", otherEntry().MatchString(line):
		case heading().MatchString(line):
			name := heading().FindStringSubmatch(line)[1]
			if !path.IsAbs(name) {
				name = "/dev/disk/" + path.Base(name)
			}
			begin(path.Clean(name))
		case total().MatchString(line):
			if !current.whole || len(current.links) > 0 {
				begin("")
			}
		case absent().MatchString(line):
			missing = append(missing, &directory{path: absent().FindStringSubmatch(line)[1], whole: true})
		default:
			return nil, fault("syntax", place, "has a line that ls -l does not print for a directory of links", lsAgain)
		}
	}
	current.last = true
	// Nothing shows that the last directory is empty, rather than cut off.
	current.whole = current.whole && len(current.links) > 0
	return append(append(directories, current), missing...), nil
}

var idName = lazy.Regexp(`^(wwn|scsi|ata|nvme|dm|virtio|lvm|md|usb|mmc|google|coreos|pmem|ccw|ieee1394)-`)

// directoryOf tells by a link's name where udev keeps it, or returns "".
func directoryOf(name string) string {
	switch {
	case path.IsAbs(name):
		return path.Dir(name)
	case device.IsSlot(name):
		return byPath
	case idName().MatchString(name):
		return byID
	}
	return ""
}

// resolve makes each link's name a whole path and its target a kernel name. ls prints no heading for a single directory.
func (d *directory) resolve(file string) error {
	d.has = map[string]bool{}
	if d.path == "" {
		var guesses []string
		for _, l := range d.links {
			if dir := directoryOf(l.name); dir != "" {
				guesses = append(guesses, dir)
			}
		}
		if len(slices.Compact(guesses)) == 1 {
			d.path = guesses[0]
		}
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
		d.links[i].name, d.links[i].target = dir+"/"+path.Base(l.name), path.Base(target)
		d.has[d.links[i].name] = true
	}
	return nil
}
