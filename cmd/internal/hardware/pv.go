package hardware

import (
	"path"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/krm"
)

// What else the diskmaker writes on a PV.
const (
	ownerNamespaceLabel  = "storage.openshift.com/owner-namespace"
	kernelNameAnnotation = "storage.openshift.com/device-name"
	deviceIDAnnotation   = "storage.openshift.com/device-id"
	provisionerPrefix    = "local-volume-provisioner-"
)

// PV is a PersistentVolume that a diskmaker made.
type PV struct {
	*corev1.PersistentVolume
	// IDs is every by-id path of its device, as its LocalVolumeDeviceLink has them from release 4.22, or nil.
	IDs []string
	// LinkTarget is where that device link says that the PV's symlink leads, or "".
	LinkTarget string
}

// NewPV returns nil for a PersistentVolume that no diskmaker made.
func NewPV(pv *corev1.PersistentVolume) *PV {
	if _, owned := pv.Labels[schemas.OwnerKindLabel]; !owned || pv.Spec.Local == nil {
		return nil
	}
	return &PV{PersistentVolume: pv}
}

// OwnerID returns the volume or set that the PV's labels name.
func (pv *PV) OwnerID() krm.ID {
	return krm.ID{Group: schemas.StorageGroup, Kind: pv.Labels[schemas.OwnerKindLabel], Namespace: pv.Labels[ownerNamespaceLabel], Name: pv.Labels[schemas.OwnerNameLabel]}
}

// Old releases put the node's UID after its name.
var nodeUID = regexp.MustCompile(`-\w{8}(-\w{4}){3}-\w{12}$`)

// WithoutNodeUID returns a value of ProvisionerAnnotation in the form that today's releases write.
func WithoutNodeUID(provisioner string) string { return nodeUID.ReplaceAllString(provisioner, "") }

// Provisioner returns the one node whose diskmaker heeds the PV, or "".
func (pv *PV) Provisioner() string {
	node, ok := strings.CutPrefix(pv.Annotations[schemas.ProvisionerAnnotation], provisionerPrefix)
	if !ok {
		return ""
	}
	return WithoutNodeUID(node)
}

// NodeOf returns a function that names a PV's node, which need not be among the given ones.
func NodeOf(nodes map[string]*corev1.Node) func(*PV) string {
	byHostname := map[string]string{}
	for name, node := range nodes {
		byHostname[node.Labels[corev1.LabelHostname]] = name
	}
	return func(pv *PV) string {
		name, host := pv.Provisioner(), pv.Labels[corev1.LabelHostname]
		switch {
		case nodes[name] != nil || host == "":
			return name
		case byHostname[host] != "":
			return byHostname[host]
		case name != "":
			return name
		}
		return host
	}
}

// Claim returns the claim that the PV is bound to, as namespace/name, or "".
func (pv *PV) Claim() string {
	if ref := pv.Spec.ClaimRef; ref != nil && pv.Status.Phase != corev1.VolumeReleased && pv.Status.Phase != corev1.VolumeFailed {
		return ref.Namespace + "/" + ref.Name
	}
	return ""
}

// Symlink returns the name of the PV's symlink in its class's directory.
func (pv *PV) Symlink() string { return path.Base(pv.Spec.Local.Path) }

// KernelName returns the kernel name that the diskmaker last saw for the PV's device, or "".
func (pv *PV) KernelName() string { return pv.Annotations[kernelNameAnnotation] }

// ByKernelName reports whether the PV's symlink leads to a kernel name, which a reboot can give to another disk.
func (pv *PV) ByKernelName() bool {
	return pv.Symlink() == pv.KernelName() || device.IsKernelName("/dev/"+pv.Symlink())
}

// Target returns the path to which the PV's symlink leads. It is "" if a volume
// listed a disk that has no by-id link by another link, of which the PV keeps only the last element.
func (pv *PV) Target() string {
	switch name := pv.Symlink(); {
	case pv.LinkTarget != "":
		return pv.LinkTarget
	case pv.ByKernelName():
		return "/dev/" + name
	case pv.Annotations[deviceIDAnnotation] != "":
		return "/dev/disk/by-id/" + name
	}
	return ""
}

// Disk returns what the PV alone tells of its device.
func (pv *PV) Disk() *device.Disk {
	d := &device.Disk{Name: pv.KernelName(), PVSymlink: pv.Symlink(), Links: slices.Clone(pv.IDs), AllIDs: len(pv.IDs) > 0}
	if target := pv.Target(); target != "" {
		d.Links = append(d.Links, target)
		if types := device.Types(target); len(types) == 1 && types[0] != "disk" {
			d.Type = types[0]
		}
	}
	// A kernel name may be out of date, but it still tells a disk from a partition. Those of RAID and device-mapper tell no type.
	if name := d.KernelPath(); d.Type == "" && device.IsKernelName(name) && !strings.HasPrefix(d.Name, "md") && !strings.HasPrefix(d.Name, "dm-") {
		// A symlink that is named after a by-id link tells a partition too. If the two disagree, the type stays unknown.
		if kind := device.Types(name)[0]; pv.ByKernelName() || (kind == "part") == (device.DiskOf("/dev/disk/by-id/"+pv.Symlink()) != "") {
			d.Type = kind
		}
	}
	d.SetCapacity(pv.Spec.Capacity.Storage().Value())
	return d
}

// LeavesNoTrace reports whether a PV cannot show that its device was listed under this path, as with one under by-path.
func LeavesNoTrace(devicePath string) bool {
	return !device.IsKernelName(devicePath) && !device.IsByID(devicePath)
}

// DueForWipe reports whether the next reconcile on the node erases the disk, provided that it knows the class.
func (pv *PV) DueForWipe() bool {
	return pv.Status.Phase == corev1.VolumeReleased && pv.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimDelete
}
