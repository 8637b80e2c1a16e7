package validate

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/lazy"
)

const forceWipeField = ".forceWipeDevicesAndDestroyAllData"

// mention is one path in the devicePaths of one volume.
type mention struct {
	path, class, field string
	wipe               bool
	owner              *subject
}

func (d mention) place() finding.Place { return d.owner.place(d.field) }

func (s *subject) devices() []mention {
	var devices []mention
	for i, use := range s.Classes() {
		entry := s.Volume.Spec.StorageClassDevices[i]
		for j, name := range entry.DevicePaths {
			devices = append(devices, mention{name, use.StorageClassName, index(use.Field+".devicePaths", j), entry.ForceWipe, s})
		}
	}
	return devices
}

func (s *subject) volume() {
	spec := s.Volume.Spec
	optional(s.checker, "spec.logLevel", spec.LogLevel, "Normal", "Debug", "Trace", "TraceAll")
	if state := spec.ManagementState; state != "" && state != "Managed" &&
		oneOf(s.checker, "invalid-value", "spec.managementState", state, "Managed", "Unmanaged", "Force", "Removed") {
		s.warn("management-state", "spec.managementState", "the diskmaker ignores "+state+" and goes on claiming and wiping disks",
			`remove the field; to stop a volume, annotate it lvrender.dev/retire: "true"`)
	}
	s.repeatedClasses()
	var valid []mention
	for _, d := range s.devices() {
		if message, remedy := pathFault(d.path); message != "" {
			s.refuse("device-path", d.field, fmt.Sprintf("%q %s", d.path, message), remedy)
		} else {
			valid = append(valid, d)
		}
	}
	if !s.Retired() {
		s.emptyClasses()
		s.riskyPaths(valid)
		for _, d := range valid {
			s.doubtfulPath(d.field, d.path)
		}
		s.forceWipe(valid)
	}
}

func pathFault(name string) (message, remedy string) {
	switch clean := path.Clean(strings.TrimSpace(name)); {
	case strings.ContainsAny(name, "*?[{"):
		return "is a pattern, which the diskmaker does not expand", "list each device, or use a LocalVolumeSet to match by property"
	case !path.IsAbs(clean):
		return "is not an absolute path", "write the whole path, such as /dev/disk/by-id/wwn-0x5000c500a1b2c3d4"
	case strings.Contains(clean, " /") || strings.Contains(clean, ",/") || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }):
		return "is not a single path", "give each device an item of its own, with no hidden characters"
	case slices.Contains([]string{"/", "/dev", "/dev/mapper", "/dev/disk"}, clean) || path.Dir(clean) == "/dev/disk":
		return "is a directory", "list each device, or use a LocalVolumeSet to match by property"
	case clean != name && strings.Contains(name, "->"):
		return linkTarget.message, linkTarget.remedy
	case clean != name:
		return "is not written plainly", "did you mean " + clean + "?"
	}
	return "", ""
}

// repeatedClasses refuses to merge two entries of a class when only one asks for force wipe.
func (s *subject) repeatedClasses() {
	entries, uses := s.Volume.Spec.StorageClassDevices, s.Classes()
	first := map[string]int{}
	for i, entry := range entries {
		if j, ok := first[entry.StorageClassName]; !ok {
			first[entry.StorageClassName] = i
		} else if entries[j].ForceWipe != entry.ForceWipe {
			other := s.place(uses[j].Field + forceWipeField)
			s.refuse("class-conflict", uses[i].Field+forceWipeField,
				fmt.Sprintf("class %s has force wipe %t here, but %t in %s", entry.StorageClassName, entry.ForceWipe, !entry.ForceWipe, other.Source()),
				"make them agree, or move the devices to wipe into a LocalVolume of their own", other.Subject())
		}
	}
}

func (s *subject) emptyClasses() {
	entries := s.Volume.Spec.StorageClassDevices
	if len(entries) == 0 {
		s.warn("no-devices", "spec.storageClassDevices", "lists no devices, so no PV is made", "add a class with devicePaths")
	}
	count := map[string]int{}
	for _, entry := range entries {
		count[entry.StorageClassName] += len(entry.DevicePaths)
	}
	for _, use := range s.Classes() {
		if count[use.StorageClassName] == 0 {
			s.warn("no-devices", use.Field+".devicePaths", "lists no devices, so no PV is made", "add the paths")
		}
	}
}

var (
	// noDisk matches an NVMe controller, the like of /dev/null, and near misses of /dev/disk/by-id.
	noDisk       = lazy.Regexp(`^/dev/(nvme\d+$|(null|zero|u?random)$|disks/|by[-_]|disk/(by[^-]|by-ids/))`)
	byFilesystem = lazy.Regexp(`^/dev/disk/by-(uuid/|label/|id/lvm-pv-uuid-)`)
)

func (s *subject) riskyPaths(devices []mention) {
	if found := where(devices, func(d mention) bool { return noDisk().MatchString(d.path) }); len(found) > 0 {
		s.warn("unlikely-path", found[0].field, "no node has a disk there: "+list(found), "copy the path from ls -l /dev/disk/by-id", about(found)...)
	}
	if found := where(devices, func(d mention) bool { return byFilesystem().MatchString(d.path) }); len(found) > 0 {
		s.warn("unlikely-path", found[0].field, "this names a filesystem, and is gone once the disk is wiped: "+list(found), "use a path under /dev/disk/by-id", about(found)...)
	}
	if found := where(devices, func(d mention) bool { return device.IsKernelName(d.path) }); len(found) > 0 {
		s.warn("kernel-name", found[0].field, "a kernel device name can mean another disk after a reboot: "+list(found),
			"use a path under /dev/disk/by-id or /dev/disk/by-path", about(found)...)
	}
	if found := where(devices, func(d mention) bool { return unstable(d) && !device.IsKernelName(d.path) }); len(found) > 0 {
		s.warn("kernel-name", found[0].field, "a node hands out such names in the order in which it finds disks, so they can mean another disk on another node or after a reboot: "+list(found),
			"use a path that holds the disk's own identifier, such as /dev/disk/by-id/wwn-WWN or /dev/disk/by-id/dm-uuid-mpath-WWID", about(found)...)
	}
	if found := where(devices, func(d mention) bool { return !strings.HasPrefix(d.path, "/dev/") }); len(found) > 0 {
		s.warn("path-outside-dev", found[0].field, "the diskmaker sees only the node's /dev, and this is outside it: "+list(found),
			"use a path under /dev/disk/by-id", about(found)...)
	}
}

func (s *subject) forceWipe(devices []mention) {
	wiped := where(devices, func(d mention) bool { return d.wipe })
	if len(wiped) == 0 {
		return
	}
	entry, _, _ := strings.Cut(wiped[0].field, ".devicePaths")
	const trigger = "a new or reinstalled node triggers it with no commit"
	var risks, remedies []string
	if s.Placement.NodeSelector == nil {
		risks, remedies = append(risks, "on EVERY node"), append(remedies, "add a nodeSelector")
	}
	if len(where(wiped, unstable)) > 0 {
		risks, remedies = append(risks, "by kernel name, which can be ANY disk after a reboot"), append(remedies, "use paths under /dev/disk/by-id")
	}
	if len(risks) == 0 {
		s.warn("force-wipe", entry+forceWipeField, fmt.Sprintf("force wipe erases %s, and %s", list(wiped), trigger), "turn it off once the PVs exist", about(wiped)...)
		return
	}
	s.warn("force-wipe-risky", entry+forceWipeField, fmt.Sprintf("force wipe erases %s %s, and %s", list(wiped), strings.Join(risks, " and "), trigger),
		strings.Join(remedies, ", ")+", and turn it off once the PVs exist", about(wiped)...)
}

func unstable(d mention) bool { return device.Unstable(d.path) }

func where(devices []mention, keep func(mention) bool) []mention {
	return slices.DeleteFunc(slices.Clone(devices), func(d mention) bool { return !keep(d) })
}

// list names the first few paths.
func list(devices []mention) string { return finding.Few(pathsOf(devices), 4) }

func pathsOf(devices []mention) []string {
	var paths []string
	for _, d := range devices {
		paths = append(paths, d.path)
	}
	return schemas.Sorted(paths)
}

func about(devices []mention) (subjects []finding.Subject) {
	for _, name := range pathsOf(devices) {
		subjects = append(subjects, finding.Subject{Device: name})
	}
	return subjects
}
