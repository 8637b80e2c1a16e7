package survey

import (
	"al.essio.dev/pkg/shellescape"
	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
)

// Remedy says what to do about a PV that is lost or broken, and gives the command. It never erases a disk.
func (f *Fate) Remedy() string {
	pv, link := f.PV, f.PV.Link
	quote := shellescape.Quote
	first := ""
	if pv.DueForWipe() && f.Outcome == Broken {
		first = "first stop the wipe with: " + RetainCommand(pv.Name) + "; then "
	} else if f.Astray != nil && pv.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimDelete {
		// Once the claim is deleted, the diskmaker wipes whatever the path leads to.
		first = "first keep " + f.Astray.String() + " from being wiped with: " + RetainCommand(pv.Name) + "; then "
	}
	switch {
	case pv.Foreign():
		return "mend the PV's path, or delete the PV once its claim is gone"
	case f.Outcome == Lost:
		return first + `if the disk is dead, replace it as "lvrender explain replacing-a-disk" says, or delete the PV's claim and run: ` + RetireCommand(pv.Name, pv.OwnerID().Namespace, "gone")
	case link != nil && pv.Unlinked && f.place.exists.Possible():
		return first + "see that force wipe is off, and have the diskmaker make the symlink again with: kubectl delete localvolumedevicelink " + quote(link.Name) + " -n " + quote(link.Namespace)
	case f.Mendable():
		return first + "see that its owner asks for the disk by a path that exists, as lvrender fix does, and have the diskmaker mend the symlink with: " + MendCommand(link)
	}
	target := "DISK"
	if !f.Unseen {
		target = f.Disk.Path()
	} else if len(f.Suspects) == 1 {
		target = f.Suspects[0].Path()
	}
	return first + "stop the PV's pod, check that " + target + " holds its data, and run on the node: ln -sfn " + quote(target) + " " + quote(pv.Path())
}

// SharedRemedy says what to do about two PVs that have one disk.
const SharedRemedy = "set both PVs to Retain, since a claim or a wipe of either overwrites the other, and retire the one whose data is not needed with --keep-data"

// Mendable reports whether a broken PV's device link knows its disk, so that the diskmaker can mend the symlink and makes no second PV.
func (f *Fate) Mendable() bool {
	return f.PV.Link != nil && f.Astray == nil && !f.Unseen && f.place.known
}

// MendCommand returns the command that has the diskmaker point a PV's symlink at the best link that its disk has now.
func MendCommand(link *hardware.DeviceLink) string {
	return "kubectl patch localvolumedevicelink " + shellescape.Quote(link.Name) + " -n " + shellescape.Quote(link.Namespace) + ` --type merge -p '{"spec":{"policy":"PreferredLinkTarget"}}'`
}

// RecycleRemedy gives the commands for a PV that is Released or offers old data. A stranded one would not come back from a wipe.
func (f *Fate) RecycleRemedy() string {
	command := shellescape.QuoteCommand([]string{"kubectl", "localvolume", "recycle", "--pv", f.PV.Name, "-n", f.PV.OwnerID().Namespace})
	remedy := "to keep the data for one claim, run: " + command + " --for NAMESPACE/CLAIM"
	if f.Outcome == Keep {
		remedy += "; to wipe it, run: " + command + " --erase"
	}
	return remedy
}

// RetireCommand returns the command that plans a PV's retirement. mode is the name of a flag.
func RetireCommand(pv, namespace, mode string) string {
	return shellescape.QuoteCommand([]string{"kubectl", "localvolume", "retire", "--pv", pv, "-n", namespace, "--" + mode})
}

// RetainCommand returns the command that saves a Released PV from its wipe.
func RetainCommand(pv string) string {
	return "kubectl patch pv " + shellescape.Quote(pv) + ` -p '{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}'`
}
