package cluster

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
)

// SymlinkFinalizer is on every PV of a diskmaker. A reconcile of the owner that the PV's labels name removes it.
const SymlinkFinalizer = "storage.openshift.com/lso-symlink-deleter"

// Disk is a PV that a diskmaker made.
type Disk struct {
	*hardware.PV
	// Node is the name of its node, which may be gone.
	Node string
	// Retirement is nil unless one has begun.
	Retirement *Retirement
	// Fate is the survey's verdict on it, and Report that on its node. Only a snapshot's disks have them.
	Fate   *survey.Fate
	Report *survey.Report
}

// NewDisk wraps a PV.
func NewDisk(pv *corev1.PersistentVolume) *Disk {
	d := &Disk{PV: &hardware.PV{PersistentVolume: pv}, Retirement: readRetirement(pv)}
	d.Node = d.Provisioner()
	// A PV that was restored from a backup has the record of another.
	if d.Retirement != nil && d.Retirement.UID != pv.UID {
		d.Retirement = nil
	}
	return d
}

// Own returns the disks whose owners are, or were, in the snapshot's namespace.
func (s *Snapshot) Own() []*Disk {
	return slices.DeleteFunc(slices.Clone(s.Disks), func(d *Disk) bool { return d.OwnerNamespace() != s.Namespace })
}

// Confine makes sure that only the PV's own node heeds it. Old releases wrote the node's name and UID into the
// provisioned-by annotation, and a diskmaker compares that form by prefix. So the diskmaker of worker-1 would
// take a Released PV of worker-10 for its own, and wipe whichever of its disks has the same path.
func Confine(pv *Object) {
	annotations := pv.GetAnnotations()
	if name, ok := annotations[schemas.ProvisionerAnnotation]; ok {
		annotations[schemas.ProvisionerAnnotation] = hardware.WithoutNodeUID(name)
		pv.SetAnnotations(annotations)
	}
}

// Labelled returns the owner that the diskmaker sees.
func (d *Disk) Labelled() Owner { return Owner{d.OwnerID().Kind, d.OwnerID().Name} }

// HandedOver reports whether the PV's labels name its temporary owner.
func (d *Disk) HandedOver() bool { return d.Labelled() == Owner{Volumes.Name, TempOwnerName(d.UID)} }

// Owner returns the volume or set that made the PV, also during its retirement.
func (d *Disk) Owner() Owner {
	if d.Retirement != nil {
		return d.Retirement.Owner
	}
	return d.Labelled()
}

// OwnerNamespace returns the namespace of the owner.
func (d *Disk) OwnerNamespace() string { return d.OwnerID().Namespace }

// Terminating reports whether the PV has been deleted, and waits for a finalizer.
func (d *Disk) Terminating() bool { return d.DeletionTimestamp != nil }

// Leaving reports whether no new claim can count on the PV.
func (d *Disk) Leaving() bool { return d.Terminating() || d.Retirement != nil }

// Disposable reports whether the PV's policy lets the diskmaker wipe it.
func (d *Disk) Disposable() bool {
	return d.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimDelete
}

// WipePaused reports whether the PV was due for a wipe when its retirement reserved it. Handed back, it is due again.
func (d *Disk) WipePaused() bool {
	claim := d.Spec.ClaimRef
	return d.Disposable() && d.Retirement != nil && d.Retirement.Claim != nil && claim != nil && claim.Name == TempOwnerName(d.UID) && claim.UID == ""
}

// Size returns the capacity as text.
func (d *Disk) Size() string { return device.HumanSize(d.Spec.Capacity.Storage().Value()) }
