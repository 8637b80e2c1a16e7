package hardware

import (
	"cmp"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
	"github.com/lvrender/lvrender/schemas/placement"
)

// What else the diskmaker writes on a PV.
const (
	ownerNamespaceLabel  = "storage.openshift.com/owner-namespace"
	kernelNameAnnotation = "storage.openshift.com/device-name"
	deviceIDAnnotation   = "storage.openshift.com/device-id"
	provisionerPrefix    = "local-volume-provisioner-"
)

// UnlinkedAnnotation is how saved hardware tells that a PV is [PV.Unlinked]. No PV in a cluster has it.
const UnlinkedAnnotation = "lvrender.dev/unlinked"

// PV is a PersistentVolume on a node's own storage.
type PV struct {
	*corev1.PersistentVolume
	// Link is its device link, or nil. Diskmakers write them from release 4.22.
	Link *DeviceLink
	// Unlinked is set if its diskmaker has said that no symlink leads from the PV to its disk.
	Unlinked bool
	// Dangling is set if its diskmaker has said that the path to which the symlink leads does not exist.
	Dangling bool
}

// DeviceLink is a LocalVolumeDeviceLink: the diskmaker's record of a PV's disk.
type DeviceLink struct {
	Namespace, Name string
	// Target is where the PV's symlink leads, or "". IDs is every by-id path that the disk had when the diskmaker last saw it.
	Target string
	IDs    []string
}

// Foreign reports whether something other than a diskmaker made the PV.
func (pv *PV) Foreign() bool {
	_, owned := pv.Labels[schemas.OwnerKindLabel]
	return !owned
}

// Path returns the path on the node that a pod is given.
func (pv *PV) Path() string {
	if pv.Spec.HostPath != nil {
		return pv.Spec.HostPath.Path
	}
	return pv.Spec.Local.Path
}

// IDs returns the by-id paths that the PV's disk is known to have had.
func (pv *PV) IDs() (ids []string) {
	if pv.Link != nil {
		ids = slices.Clone(pv.Link.IDs)
	}
	if id := pv.Annotations[deviceIDAnnotation]; id != "" {
		ids = append(ids, "/dev/disk/by-id/"+id)
	}
	if target := pv.Target(); device.IsByID(target) {
		ids = append(ids, target)
	}
	return schemas.Sorted(ids)
}

// IsLocal reports whether a PV is on a node's own storage: a local volume, or a hostPath to a device.
func IsLocal(source corev1.PersistentVolumeSource) bool {
	host := source.HostPath
	return source.Local != nil || host != nil && (strings.HasPrefix(host.Path, "/dev/") || host.Type != nil && *host.Type == corev1.HostPathBlockDev)
}

// OwnerID returns the volume or set that the PV's labels name.
func (pv *PV) OwnerID() krm.ID {
	return krm.ID{Group: schemas.StorageGroup, Kind: pv.Labels[schemas.OwnerKindLabel], Namespace: pv.Labels[ownerNamespaceLabel], Name: pv.Labels[schemas.OwnerNameLabel]}
}

// Old releases put the node's UID after its name.
var nodeUID = lazy.Regexp(`-\w{8}(-\w{4}){3}-\w{12}$`)

// WithoutNodeUID returns a value of ProvisionerAnnotation in the form that today's releases write.
func WithoutNodeUID(provisioner string) string { return nodeUID().ReplaceAllString(provisioner, "") }

// Provisioner returns the one node whose diskmaker heeds the PV, or "".
func (pv *PV) Provisioner() string {
	node, ok := strings.CutPrefix(pv.Annotations[schemas.ProvisionerAnnotation], provisionerPrefix)
	if !ok {
		return ""
	}
	return WithoutNodeUID(node)
}

// nodeFinder returns a function that names a PV's node, which need not be among the given ones.
func nodeFinder(nodes map[string]*corev1.Node) func(*PV) string {
	byHostname := map[string]string{}
	for name, node := range nodes {
		byHostname[node.Labels[corev1.LabelHostname]] = name
	}
	return func(pv *PV) string {
		name, host := pv.Provisioner(), pv.Labels[corev1.LabelHostname]
		if hosts, only := placement.NewSelector(pv.affinity()).Hosts(); only && len(hosts) == 1 && (host == "" || pv.Foreign()) {
			host = hosts[0]
		}
		if nodes[name] != nil || host == "" {
			return name
		}
		return cmp.Or(byHostname[host], name, host)
	}
}

func (pv *PV) affinity() *corev1.NodeSelector {
	return cmp.Or(pv.Spec.NodeAffinity, &corev1.VolumeNodeAffinity{}).Required
}

// Claim returns the claim that the PV is bound to, as namespace/name, or "".
func (pv *PV) Claim() string {
	if ref := pv.Spec.ClaimRef; ref != nil && pv.Status.Phase != corev1.VolumeReleased && pv.Status.Phase != corev1.VolumeFailed {
		return ref.Namespace + "/" + ref.Name
	}
	return ""
}

// Symlink returns the name of the PV's symlink in its class's directory.
func (pv *PV) Symlink() string { return path.Base(pv.Path()) }

// KernelName returns the kernel name that the diskmaker last saw for the PV's device, or "".
func (pv *PV) KernelName() string { return pv.Annotations[kernelNameAnnotation] }

// ByKernelName reports whether the PV's symlink leads to a kernel name, which a reboot can give to another disk.
func (pv *PV) ByKernelName() bool {
	return pv.Symlink() == pv.KernelName() || device.IsKernelName("/dev/"+pv.Symlink())
}

// Target returns the path to which the PV's symlink leads. It is "" if a volume
// listed a disk that has no by-id link by another link, of which the PV keeps only the last element, and for another's symlink.
func (pv *PV) Target() string {
	switch name := pv.Symlink(); {
	case strings.HasPrefix(pv.Path(), "/dev/"):
		return pv.Path()
	case pv.Foreign():
		return ""
	case pv.Link != nil && pv.Link.Target != "":
		return pv.Link.Target
	case pv.ByKernelName():
		return "/dev/" + name
	case pv.Annotations[deviceIDAnnotation] != "":
		return "/dev/disk/by-id/" + name
	}
	return ""
}

// Disk returns what the PV alone tells of its device.
func (pv *PV) Disk() *device.Disk {
	d := &device.Disk{Name: pv.KernelName(), PVSymlink: pv.Symlink()}
	if pv.Link != nil {
		d.Links, d.AllIDs = slices.Clone(pv.Link.IDs), len(pv.Link.IDs) > 0
	}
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

// Title names the PV with its claim.
func (pv *PV) Title() string {
	if claim := pv.Claim(); claim != "" {
		return pv.Name + " (bound to " + claim + ")"
	}
	return pv.Name
}
