package validate

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
	"github.com/lvrender/lvrender/schemas/placement"
)

// checkResource makes the checks that need no second resource. fixed is the config's placement, or nil.
func (s *subject) checkResource(fixed *placement.Nodes) {
	s.identity()
	s.nodes = s.selector(s.Placement.NodeSelector)
	s.tolerations(s.Placement.Tolerations)
	for _, use := range s.Classes() {
		s.class(use)
	}
	switch {
	case s.Volume != nil:
		s.volume()
	case s.Set != nil:
		s.set()
	default:
		return
	}
	if fixed != nil && s.nodes != nil && !fixed.Covers(s.nodes) {
		s.warn("placement-gap", "spec.nodeSelector", "may select nodes outside the config's fixed nodeSelector, where no diskmaker runs",
			"widen the config's selector, or repeat its requirements here")
	}
}

func (s *subject) identity() {
	name := s.Meta.Name
	switch {
	case s.Discovery != nil && name != schemas.DiscoveryName:
		s.refuse("discovery-name", "metadata.name", fmt.Sprintf("the diskmaker does not serve a discovery named %q", name), "name it "+schemas.DiscoveryName)
	case s.spelling("invalid-name", "metadata.name", name, objectName) && len(name) > validation.LabelValueMaxLength:
		s.refuse("invalid-name", "metadata.name", fmt.Sprintf("has %d characters, so it cannot label a PV and none would be made", len(name)), "shorten it to 63")
	}
	s.name("metadata.namespace", s.Meta.Namespace, namespaceName, "")
	s.metadata(s.Meta)
	s.retirement()
}

// retirement refuses marks that would leave a resource in, or out, against the user's intent.
func (s *subject) retirement() {
	retire := "metadata.annotations[" + schemas.RetireAnnotation + "]"
	if value, ok := s.Meta.Annotations[schemas.RetireAnnotation]; ok && s.Discovery != nil {
		s.refuse("invalid-value", retire, "a discovery has no PVs to retire", "delete the object instead")
	} else if ok {
		oneOf(s.checker, "invalid-value", retire, value, "true", "false")
	}
	for key := range s.Meta.Annotations {
		if key != schemas.RetireAnnotation && finding.Closest(key, []string{schemas.RetireAnnotation}) != "" && len(key) > len(schemas.ConfigGroup) {
			s.refuse("unknown-field", "metadata.annotations["+key+"]", "unknown annotation", "did you mean "+schemas.RetireAnnotation+"?")
		}
	}
	if _, labelled := s.Meta.Labels[schemas.RetireAnnotation]; labelled {
		s.refuse("unknown-field", "metadata.labels["+schemas.RetireAnnotation+"]", "has no effect as a label", "move it to metadata.annotations")
	}
	if krm.LocalConfig(s.Source) && !s.Retired() {
		s.refuse("local-config", "metadata.annotations["+schemas.LocalConfigAnnotation+"]",
			"makes kustomize drop this object, which would strand its PVs", "remove the annotation")
	}
}

var (
	filesystems    = []string{"xfs", "ext4", "ext3", "ext2", "btrfs", "bcachefs", "f2fs", "jfs", "zfs", "gfs2", "ocfs2", "ntfs", "vfat", "exfat"}
	filesystemName = lazy.Regexp(`^[a-z0-9][a-z0-9._-]*$`)
)

func (s *subject) class(use state.Use) {
	s.name(use.Field+".storageClassName", use.StorageClassName, objectName, "name the class that the PVs get")
	optional(s.checker, use.Field+".volumeMode", use.VolumeMode, "Block", "Filesystem")
	if use.FSType == "" || slices.Contains(filesystems, use.FSType) {
		return
	}
	// A type that is unlike any known one may still be one that the nodes have.
	letters := func(name string) string { return string(slices.Sorted(slices.Values([]rune(name)))) }
	closest := finding.Closest(use.FSType, filesystems)
	if i := slices.IndexFunc(filesystems, func(name string) bool { return letters(name) == letters(use.FSType) }); i >= 0 {
		closest = filesystems[i]
	}
	if message := fmt.Sprintf("%q is not a filesystem type", use.FSType); closest != "" {
		s.refuse("invalid-value", use.Field+".fsType", message, "did you mean "+closest+"?")
	} else if !filesystemName().MatchString(use.FSType) {
		s.refuse("invalid-value", use.Field+".fsType", message, "write a type that mkfs knows, such as xfs or ext4")
	}
}

// checkClassConflicts refuses a class with two settings: the ConfigMap has room for one.
func checkClassConflicts(st *state.State) {
	first := map[string]state.Use{}
	for _, use := range st.Uses() {
		validMode := use.Mode() == "Block" || use.Mode() == "Filesystem"
		other, seen := first[use.StorageClassName]
		conflict := func(name string, ours, theirs any) {
			place := st.Report.Locate(other.Owner.Source, other.Field+"."+name)
			st.Report.Add("class-conflict", use.Owner.Source, use.Field+"."+name,
				fmt.Sprintf("class %s has %s %q here, but %q in %s", use.StorageClassName, name, ours, theirs, place.Source()),
				"make them agree, or use two classes", place.Subject())
		}
		switch {
		case use.StorageClassName == "" || !validMode || len(use.Owner.Dropped) > 0:
		case !seen:
			first[use.StorageClassName] = use
		case use.Mode() != other.Mode():
			conflict("volumeMode", use.Mode(), other.Mode())
		case use.FSType != other.FSType:
			conflict("fsType", use.FSType, other.FSType)
		}
	}
}
