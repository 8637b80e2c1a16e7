package survey

import "al.essio.dev/pkg/shellescape"

// Remedy says what to do about a PV that is lost or broken, and gives the command. It never erases a disk.
func (f *Fate) Remedy() string {
	pv, link := f.PV, f.PV.Link
	quote := shellescape.Quote
	first := ""
	if pv.DueForWipe() && f.Outcome == Broken {
		first = "first stop the wipe with: " + RetainCommand(pv.Name) + "; then "
	}
	switch {
	case pv.Foreign():
		return "mend the PV's path, or delete the PV once its claim is gone"
	case f.Outcome == Lost:
		return "if the disk is dead, delete the PV's claim and run: kubectl localvolume retire --pv " + quote(pv.Name) + " -n " + quote(pv.OwnerID().Namespace) + " --gone"
	case link != nil && pv.Unlinked && f.place.exists.Possible():
		return first + "see that force wipe is off, and have the diskmaker make the symlink again with: kubectl delete localvolumedevicelink " + quote(link.Name) + " -n " + quote(link.Namespace)
	case link != nil && f.Astray == nil && !f.Unseen && f.place.known:
		return first + "see that its owner asks for the disk by a path that exists, and have the diskmaker mend the symlink with: kubectl patch localvolumedevicelink " +
			quote(link.Name) + " -n " + quote(link.Namespace) + ` --type merge -p '{"spec":{"policy":"PreferredLinkTarget"}}'`
	}
	target := "DISK"
	if !f.Unseen {
		target = f.Disk.Path()
	} else if len(f.Suspects) == 1 {
		target = f.Suspects[0].Path()
	}
	return first + "stop the PV's pod, check that " + target + " holds its data, and run on the node: ln -sfn " + quote(target) + " " + quote(pv.Path())
}

// RetainCommand returns the command that saves a Released PV from its wipe.
func RetainCommand(pv string) string {
	return "kubectl patch pv " + shellescape.Quote(pv) + ` -p '{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}'`
}
