package impact

import (
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/lvrender/lvrender/schemas/krm"
)

// advice is what to do about one cause. In command, OBJECT stands for the
// resource and its namespace. The hardware may put real PVs in place of --pv PV or --node NODE.
type advice struct {
	do, command, revert string
}

// Advice never has --erase in a command that can be pasted. It tells to undo a
// rename before it speaks of deleting a claim, which erases the disk.
const (
	retire      = "kubectl localvolume retire OBJECT"
	claimsFirst = "first move the data off and delete the claims (under policy Delete, that erases their disks)"
	// A PV keeps its owner's labels, and its symlink keeps the disk from every other class.
	undoMove   = "If this is a mistake, a rename or a move, undo it: a PV cannot change its class, or its owner's kind, name or namespace. "
	modes      = "The mode --keep-data leaves the disks as they are, --erase wipes them, and --gone is for dead ones:"
	retirePVs  = retire + " --pv PV --keep-data"
	retireNode = retire + " --node NODE --keep-data"
	keepPods   = "Unless the nodes are dead, keep a diskmaker on them until then, with nodeSelector and tolerations in the RenderConfig."

	// Deleting a resource deletes the LocalVolumeDeviceLinks that it owns, and any reconcile wipes a node's Released PVs.
	linksLost  = "A revert does not restore the policies of its device links, and it wipes any PV that was released meanwhile under policy Delete."
	wipedLater = "A revert brings the diskmaker back, which then wipes any PV that was released meanwhile under policy Delete."
	staysTaken = "A revert does not free the disks: their PVs stay until they are retired."
)

var (
	// Without the annotation, the class and the diskmaker go before retire can use them.
	retireFirst = advice{
		do: undoMove + "To retire it, " + claimsFirst +
			`, then keep it in Git, annotated lvrender.dev/retire: "true", then run this. ` + modes,
		command: retire + " --keep-data",
		revert:  linksLost,
	}
	retireLeftover = advice{retireFirst.do, retireFirst.command, "A revert wipes any PV that was released meanwhile under policy Delete."}
	retireNext     = advice{
		do:      "In this order: " + claimsFirst + ", then merge this. Delete its file only after you have run this. " + modes,
		command: retire + " --keep-data",
		revert:  linksLost,
	}
	retireDisks = advice{
		do:      undoMove + "Otherwise " + claimsFirst + ", then merge, then retire the PVs. " + modes,
		command: retirePVs,
	}
	// The diskmaker wipes no PV whose class is not in its ConfigMap.
	keepClass = advice{
		do: undoMove + "Otherwise keep the class, with empty devicePaths, until its PVs are retired: " +
			claimsFirst + ", then merge, then retire the PVs. " + modes,
		command: retirePVs,
		revert:  wipedLater,
	}
	retireNodes = advice{
		do:      "If this is a mistake, undo it. Otherwise " + claimsFirst + ", then merge, then retire the nodes. " + keepPods + " " + modes,
		command: retireNode,
		revert:  wipedLater,
	}
	// These changes often strand nothing, so being meant is no reason to delete a claim.
	checkKept = advice{
		do: "A disk that is still asked for, by whatever path, is not stranded: keep its claim. Only for a disk that is meant to go, " +
			claimsFirst + ", then merge, then retire its PV. " + modes,
		command: retirePVs,
	}
	// A narrower set keeps some disks even when others are proved to be stranded.
	checkMatched = advice{
		do: "Keep the claims of the disks that still match. Only for a disk that is meant to go, " +
			claimsFirst + ", then merge, then retire its PV. " + modes,
		command: retirePVs,
	}
	checkNodes = advice{
		do: "If every node that has its PVs still matches, nothing is stranded: keep the claims. Only for a node that is meant to go, " +
			claimsFirst + ", then merge, then retire it. " + keepPods + " " + modes,
		command: retireNode,
		revert:  wipedLater,
	}
	checkStranded = advice{do: "Ask for these disks again. Otherwise " + claimsFirst + ", then retire the PVs. " + modes, command: retirePVs}
	retireLost    = advice{do: "If a disk is dead, delete its PV's claim, see that Git no longer lists the disk, and run:", command: retire + " --pv PV --gone"}
	restorePods   = advice{
		do:      "Unless it has no PV there, keep the diskmaker on those nodes. This lists its PVs by node:",
		command: "kubectl localvolume status OBJECT",
		revert:  wipedLater,
	}
	renderAgain = advice{do: "Render again, so that the output is whole.", revert: wipedLater}

	// A LocalVolume takes a disk that holds a filesystem; a set skips it, unless device-mapper provides it.
	checkDevices = advice{do: "Check that these devices hold nothing you need: a LocalVolume takes a disk even if it has a filesystem.", revert: staysTaken}
	checkFilters = advice{do: "Check that no disk without a filesystem on these nodes is meant for something else.", revert: staysTaken}
	checkTaken   = advice{do: "Check that these disks hold nothing you need, and are meant for this class.", revert: staysTaken}
	checkMapped  = advice{
		do:     "Check that no matching device on these nodes holds anything you need: a set takes a multipath, LVM or encrypted device even if it has a filesystem.",
		revert: staysTaken,
	}
	checkWipe = advice{
		do: "Unless these disks are to be erased, remove forceWipeDevicesAndDestroyAllData or narrow the volume's nodeSelector. " +
			"It erases each that has no symlink yet, also after a node is reinstalled.",
		revert: "A revert does not bring the data back.",
	}

	// A PV's mode, fsType, mount options and reclaim policy are fixed when it is made.
	newClass = advice{
		do:     "Expect both kinds of PV in this class, or give new disks a class of their own.",
		revert: "PVs that are made before a revert keep the new setting.",
	}
	patchPolicy = advice{
		do:     "To change them too, set persistentVolumeReclaimPolicy on each PV. Under Delete, deleting a claim erases its disk.",
		revert: newClass.revert,
	}

	replaceClass  = advice{do: "Restore the value, or delete the StorageClass just before the sync; that leaves its PVs and claims alone."}
	replaceObject = advice{do: "Restore the value, or delete the object just before the sync."}
	dropField     = advice{do: "Remove the field."}
	// Deleting one of these to make way for the apply would take data with it.
	restoreValue = advice{do: "Restore the value. Deleting this object to get past the refusal can lose data."}

	keepObject = advice{
		do:     "Unless the data is to go, undo this, or first set persistentVolumeReclaimPolicy: Retain on its PVs. Under policy Delete, deleting a claim or its Namespace erases the claim's disk.",
		revert: checkWipe.revert,
	}

	keepReleased  = advice{do: "If their data is needed, set persistentVolumeReclaimPolicy: Retain on those PVs before you merge.", revert: checkWipe.revert}
	checkRetained = advice{do: "Check with kubectl get pv that its PV has the policy Retain: a PV keeps the policy that it was made with."}

	// Argo CD and Flux delete what leaves the output that they sync, and all of it leaves when it goes into a Policy.
	stopPruning = advice{
		do: "Before you merge, stop whatever syncs this output to the cluster, without letting it prune: " +
			"it would delete every volume and set, which strands their PVs, and any claim in the output, which can erase its disk. " +
			"Then sync the output to the hub, and bind the Policy.",
	}
	dropPolicy = advice{
		do: "Before you merge, stop whatever syncs this output to the hub, or the hub's own disks may be claimed. " +
			"Delete the Policy there, or it may undo later changes. Then sync the output to the cluster.",
	}
	undoPolicyEdit = advice{do: "Render again, and leave the Policy as lvrender writes it."}
	checkClusters  = advice{do: "Check on the hub which clusters the Policy is bound to, and what it reports as different in each. " +
		"If it is renamed, name it in the PlacementBinding and delete the old one, or the two will undo each other's changes."}
	checkDelivery = advice{do: "Check what your delivery tool will apply and delete, for example with its own diff or dry run. Undo this if that includes a volume or claim that must stay."}

	checkRemovals = advice{do: `Check that nothing else, such as a second Policy, delivers them: a cluster takes one Policy from lvrender. See "lvrender explain acm".`}
	checkRetired  = advice{do: "Merge this only after kubectl localvolume retire has left it no PV."}
	checkConfig   = advice{do: "If you did not mean to change the release, image or platform, check that the RenderConfig is still among the inputs."}
)

// on returns the consequence with the advice for an object added.
func (a advice) on(id krm.ID, found Consequence) Consequence {
	found.Object, found.id, found.advice = id.String(), id, a
	return found
}

// onceProved has the advice that replaces a call to check, when the hardware shows that PVs are stranded.
var onceProved = map[advice]advice{checkKept: retireDisks, checkNodes: retireNodes}

// command returns that of the advice, with the real PVs. It keeps the placeholder if a PV has no name yet, or for more than can be read.
func (found *Consequence) command() string {
	const mostPVs = 12
	// The names of a rendered side were never validated.
	names := []string{"OBJECT", shellescape.Quote(found.Object) + " -n " + shellescape.Quote(found.id.Namespace)}
	var pvs []string
	for _, h := range found.hits {
		pvs = append(pvs, "--pv", h.PV)
	}
	if len(pvs) > 0 && !slices.Contains(pvs, "") {
		chosen := either(len(found.hits) <= mostPVs, shellescape.QuoteCommand(pvs), "--pv PV")
		names = append(names, "--pv PV", chosen, "--node NODE", chosen)
	}
	return strings.NewReplacer(names...).Replace(found.advice.command)
}
