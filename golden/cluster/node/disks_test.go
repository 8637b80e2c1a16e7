//go:build node

package node

import (
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/node/machine"
)

const (
	mib = 1 << 20
	gib = 1 << 30
)

// The kernel numbers disks as they answer, so the tests name them by these links.
const (
	byID = "/dev/disk/by-id/"

	blankDisk      = byID + "wwn-0x5000000000000001"
	secondDisk     = byID + "wwn-0x5000000000000002"
	xfsDisk        = byID + "wwn-0x5000000000000003"
	splitDisk      = byID + "wwn-0x5000000000000005"
	lvmDisk        = byID + "wwn-0x5000000000000006"
	emptyTableDisk = byID + "wwn-0x5000000000000007"
	blankMultipath = byID + "wwn-0x6000000000000001"
	usedMultipath  = byID + "wwn-0x6000000000000002"
	virtioDisk     = byID + "virtio-scratch"
)

const (
	ssd = "vendor=ATA,product=Fast SSD 870,rotation_rate=1"
	hdd = "vendor=SEAGATE,product=ST4000NM,rotation_rate=7200"
	san = "vendor=ACME,product=Array LUN,rotation_rate=1"
)

// disks has a disk for each rule of the diskmaker. Some sizes are not round,
// since a PV's capacity is rounded down, to GiB from 10 GiB and else to MiB.
var disks = []machine.Disk{
	{Bus: machine.SCSI, Size: 12 * gib, Serial: "blank", Properties: "wwn=0x5000000000000001," + ssd},
	{Bus: machine.SCSI, Size: 10*gib - 4096, Serial: "second", Properties: "wwn=0x5000000000000002," + ssd},
	{Bus: machine.SCSI, Size: 20 * gib, Serial: "xfs", Properties: "wwn=0x5000000000000003," + ssd},
	{Bus: machine.SCSI, Size: 4_000_787_030_016, Serial: "large", Properties: "wwn=0x5000000000000004," + hdd},
	{Bus: machine.SCSI, Size: 100 * gib, Serial: "split", Properties: "wwn=0x5000000000000005," + hdd},
	{Bus: machine.SCSI, Size: 50 * gib, Serial: "lvm", Properties: "wwn=0x5000000000000006," + ssd},
	{Bus: machine.SCSI, Size: 30 * gib, Serial: "table", Properties: "wwn=0x5000000000000007," + hdd},
	{Bus: machine.SCSI, Size: 16 * gib, Serial: "stick", Properties: "vendor=Generic,product=Flash Disk,removable=on"},
	{Bus: machine.SCSI, Size: 20 * gib, Serial: "locked", Properties: ssd, ReadOnly: true},
	{Bus: machine.SCSI, Size: 512 * mib, Serial: "tiny", Properties: ssd},
	{Bus: machine.SCSI, Size: 200 * gib, Serial: "lun1", Properties: "wwn=0x6000000000000001," + san, Multipath: true},
	{Bus: machine.SCSI, Size: 15 * gib, Serial: "lun2", Properties: "wwn=0x6000000000000002," + san, Multipath: true},
	{Bus: machine.NVMe, Size: 960_197_124_096, Serial: "fast1"},
	{Bus: machine.NVMe, Size: 100 * gib, Serial: "fast2"},
	{Bus: machine.Virtio, Size: 40 * gib},
	{Bus: machine.Virtio, Size: 1 * gib, Serial: "scratch"},
}

// furnish gives the disks the contents that every test starts from.
func furnish(t *testing.T, m *machine.Machine) {
	t.Helper()
	m.Shell(t, `
settle() { udevadm settle --timeout 900; }
ext4() { mkfs.ext4 -q -O ^has_journal -N 64 "$1"; }
xfs=$1 split=$2 lvm=$3 table=$4 blank_multipath=$5 used_multipath=$6
settle
multipath >/dev/null
settle
[[ $(readlink -f "$blank_multipath") == /dev/dm-* && $(readlink -f "$used_multipath") == /dev/dm-* ]] ||
	{ echo "the multipath devices were not assembled"; lsblk; exit 1; }
mkfs.xfs -q "$xfs"
ext4 "$used_multipath"
echo 'label: dos' | sfdisk -q "$table"
printf '%s\n' 'label: gpt' size=2GiB,name=BIOS-BOOT size=20GiB,name=data size=5GiB size=3GiB size=11GiB | sfdisk -q "$split"
vgcreate -q data "$lvm"
lvcreate -q -n blank -L 12g data
lvcreate -q -n used -L 4g data
settle
ext4 /dev/data/used
ext4 "$split-part3"
ext4 "$split-part4"
mount "$split-part4" /srv
settle
`, xfsDisk, splitDisk, lvmDisk, emptyTableDisk, blankMultipath, usedMultipath)
}
