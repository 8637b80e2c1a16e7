package alike

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/device"
)

// pattern is a Part with all that may differ taken out.
type pattern struct {
	text string
	// masked is whether anything was taken out.
	masked bool
	// traits is what was taken out, as far as an exception in it is worth seeing.
	traits []string
}

// What stands in a pattern for a name and for a disk. No report prints these characters.
const nameMark, diskMark = "\x01", "\x02"

// diskPath matches a path that names a disk by a serial number, a UUID or a slot. Kernel
// names, labels and the names of logical volumes are left out, since they are the same at every site.
var diskPath = regexp.MustCompile(`/dev/(?:disk/by-(?:id|path|uuid|partuuid)/|mapper/(?:[23][0-9a-f]{16}|eui\.))[\w#+.:=@,\\-]*[\w#+=@]`)

func newPattern(part Part, names dictionary) *pattern {
	p := &pattern{}
	var kinds []string
	p.text = diskPath.ReplaceAllStringFunc(part.Text, func(disk string) string {
		if strings.HasPrefix(path.Base(disk), "dm-name-") && !slices.Equal(device.Types(disk), []string{"mpath"}) {
			return disk
		}
		kinds, p.traits = append(kinds, PathKind(disk)), append(p.traits, "path "+disk, "model "+model(disk))
		return diskMark
	})
	note := func(trait string) string {
		p.traits = append(p.traits, trait)
		return nameMark
	}
	p.text = newDictionary(part.Own).replace(p.text, func(string) string { return nameMark })
	p.text = names.replace(newDictionary(part.Traits).replace(p.text, note), note)
	p.masked = p.text != part.Text
	slices.Sort(kinds)
	p.text += strings.Join(kinds, diskMark)
	return p
}

// PathKind is what a path says of its device, apart from which one it is.
func PathKind(disk string) string {
	words := append([]string{path.Dir(disk)}, device.Types(disk)...)
	if whole := device.DiskOf(disk); whole != "" {
		words = append(words, strings.TrimPrefix(disk, whole))
	}
	if strings.Contains(disk, "usb-") {
		words = append(words, "usb")
	}
	return strings.Join(words, " ")
}

// model is the start of a name such as ata-MODEL_SERIAL, or of one that has no model, its bus, such as wwn.
func model(disk string) string {
	name := path.Base(disk)
	if end := strings.LastIndex(name, "_"); end > 0 {
		return name[:end]
	}
	if bus, _, found := strings.Cut(name, "-"); found && device.IsByID(disk) {
		return bus
	}
	return ""
}

// ownNames returns the names that only their own clusters' reports have. A cluster
// or host may be called "a" or "data", and those words must stay wherever else they are.
func ownNames(items []Item) dictionary {
	owned := make([]dictionary, len(items))
	var all []string
	for i, item := range items {
		var names []string
		for _, name := range item.Names {
			short, _, _ := strings.Cut(name, ".")
			names = append(names, name, short, path.Base(name))
		}
		owned[i], all = newDictionary(names), append(all, names...)
	}
	names, own := newDictionary(all), newDictionary(all)
	found := map[string][]string{}
	for i, item := range items {
		for _, part := range item.Parts {
			if _, known := found[part.Text]; !known {
				found[part.Text] = names.find(diskPath.ReplaceAllString(part.Text, diskMark))
			}
			for _, name := range found[part.Text] {
				if !owned[i].words[name] {
					delete(own.words, name)
				}
			}
		}
	}
	return own
}
