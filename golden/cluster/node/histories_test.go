//go:build node

package node

import "github.com/lvrender/lvrender/schemas"

// history is a series of commits, each of which is synced on top of the last.
type history struct {
	name    string
	commits [][]any
	// shows is what the plans must contain, so that they cannot pass by doubting everything.
	shows []string
}

// chosenHistories are the cases that must not be left to chance.
func chosenHistories() []history {
	capped := func(most int32, types ...string) *schemas.LocalVolumeSet {
		s := set("pool", "pool")
		s.Spec.MaxDeviceCount, s.Spec.DeviceInclusionSpec = &most, &schemas.DeviceInclusion{DeviceTypes: types, MinSize: size(0)}
		return s
	}
	// Raising the cap in steps shows lsblk's order, and then that nothing else is taken.
	var raised [][]any
	for _, most := range []int32{2, 5, 9, 16} {
		raised = append(raised, []any{capped(most, deviceTypes...)})
	}
	return []history{
		// As the first, it meets a diskmaker that has seen no disk yet.
		{
			name:    "volume-against-a-set",
			commits: [][]any{{volume("db", block("db", blankDisk, blankMultipath)), capped(3, deviceTypes...)}},
			shows:   []string{"uncertain take of disk"},
		},
		{
			name:    "order-under-a-cap",
			commits: raised,
			shows:   []string{"certain take of disk", "certain take of part", "certain take of lvm", "certain take of mpath", "certain keep of disk"},
		},
		{
			name:    "multipath",
			commits: [][]any{{capped(1, "mpath")}, {capped(2, "mpath")}, {capped(2, "lvm")}},
			shows:   []string{"certain take of mpath", "certain keep of mpath", "certain strand of mpath"},
		},
		{
			name: "listed-devices",
			commits: [][]any{{volume("db",
				block("db", blankMultipath, splitDisk+"-part1", splitDisk+"-part3", splitDisk+"-part4", byID+"dm-name-data-used", lvmDisk, "/dev/vdb", "/dev/vda"),
				forceWiped(block("wiped", xfsDisk, usedMultipath, splitDisk)))}},
			shows: []string{"certain take of mpath", "certain take of part", "certain take of lvm", "certain wipe of disk", "certain wipe of mpath", "certain skip of disk"},
		},
		{
			name:    "cap-shared-with-a-volume",
			commits: [][]any{{volume("db", block("pool", virtioDisk, xfsDisk))}, {volume("db", block("pool", xfsDisk)), capped(3, "disk")}},
			shows:   []string{"certain take of disk", "certain keep of disk"},
		},
		{
			name:    "race",
			commits: [][]any{{volume("db", block("db", virtioDisk))}, {volume("db", block("db", virtioDisk, blankDisk)), capped(5, "disk")}},
			shows:   []string{"uncertain take of disk"},
		},
	}
}
