package hardware

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// This file finds the devices that are the volumes of other drivers. One in Block mode looks like a blank disk.

// drivers names the devices that only a program makes, by the family of their kernel names.
var drivers = map[string]string{
	"rbd": "a mapped Ceph volume", "nbd": "a connected network block device", "drbd": "a DRBD volume", "zd": "a ZFS volume",
	"ublkb": "a volume that a program serves", "pxd!pxd": "a Portworx volume", "pxd/pxd": "a Portworx volume",
}

var (
	// claimed matches a mount point, link or serial number that shows a claim's volume even if its PV was not saved.
	// The number is the WWN that Longhorn's iSCSI target gives to every volume.
	// The expressions are apart because one that begins with a fixed text is found many times faster.
	claimed = []func() *regexp.Regexp{
		lazy.Regexp(`kubernetes\.io[/~](csi|iscsi|fc)/`), lazy.Regexp(`pvc-+[0-9a-f]{8}-`), lazy.Regexp(`io\.longhorn`), lazy.Regexp(`\n0x60000000000000000e0`),
	}
	word = lazy.Regexp(`[0-9a-z]+`)
	// hexID matches a WWN within a longer text, or a WWID, which is a digit and a WWN.
	hexID = lazy.Regexp(`[0-9a-f]{16,}`)
	// DeviceAttribute matches the attributes by which CSI drivers name a device. The others can hold passwords.
	DeviceAttribute = lazy.Regexp(`(?i)iqn|wwn|wwid|serial|^lun$`)
)

// handles leads from the names that storage systems give to volumes, in the form of device.Plain, to the volumes' PVs.
type handles map[string]*PV

func indexHandles(pvs []*PV) handles {
	index := handles{}
	for _, pv := range pvs {
		for _, name := range volumeNames(pv.Spec.PersistentVolumeSource) {
			name = strings.ToLower(name)
			names := []string{path.Base(name)}
			// The WWN before a LUN's number is that of a port, which has other LUNs too.
			if id := hexID().FindString(name); id != "" && !strings.Contains(name, "-lun-") {
				names = append(names, id, id[1:])
			}
			if len(name) == len("00000000-0000-0000-0000-000000000000") {
				// Virtio keeps 20 characters of a UUID as the serial number.
				names = append(names, name[:20])
			}
			for _, name := range names {
				// A short name, or one with no digit, can be in a link by chance.
				if key := device.Plain(name); len(key) >= 8 && strings.ContainsAny(key, "0123456789") || strings.HasPrefix(name, "pvc-") {
					index[key] = cmp.Or(index[key], pv)
				}
			}
		}
	}
	return index
}

// volumeNames returns the texts of a PV that may recur in its device's links, serial number or WWN.
func volumeNames(source corev1.PersistentVolumeSource) (names []string) {
	switch {
	case source.CSI != nil:
		names = []string{source.CSI.VolumeHandle}
		for key, value := range source.CSI.VolumeAttributes {
			if key = strings.ToLower(key); strings.Contains(key, "iqn") {
				names = append(names, value+"-lun-"+source.CSI.VolumeAttributes["lun"])
			} else if key != "lun" && DeviceAttribute().MatchString(key) {
				names = append(names, value)
			}
		}
	case source.ISCSI != nil:
		names = []string{fmt.Sprintf("%s-lun-%d", source.ISCSI.IQN, source.ISCSI.Lun)}
	case source.FC != nil:
		names = slices.Clone(source.FC.WWIDs)
		for _, target := range source.FC.TargetWWNs {
			names = append(names, fmt.Sprintf("0x%s-lun-%d", target, *cmp.Or(source.FC.Lun, new(int32))))
		}
	case source.AWSElasticBlockStore != nil:
		names = []string{source.AWSElasticBlockStore.VolumeID}
	case source.GCEPersistentDisk != nil:
		names = []string{source.GCEPersistentDisk.PDName}
	case source.Cinder != nil:
		names = []string{source.Cinder.VolumeID}
	}
	return names
}

// attached returns the value of a device's Attached.
func (h handles) attached(d *device.Disk) string {
	if d.Empty || d.System.Sure() {
		return ""
	}
	wwn, _ := d.Identity()
	texts := slices.Concat([]string{wwn, wwn[len(device.SchemeOf(wwn)):], d.Serial.Value}, d.Links, d.MountPoints)
	for _, text := range texts {
		if pv := h.within(text); pv != nil {
			return "the volume of the PV " + pv.Title()
		}
	}
	lines := "\n" + strings.Join(texts, "\n")
	if slices.ContainsFunc(claimed, func(sign func() *regexp.Regexp) bool { return sign().MatchString(lines) }) {
		return "a volume that a storage driver has attached for a claim"
	}
	return drivers[family(d.Name)]
}

// within returns a PV whose volume is named by a run of whole words in the text, or nil.
func (h handles) within(text string) *PV {
	if len(h) == 0 {
		return nil
	}
	words := word().FindAllString(strings.ToLower(text), -1)
	for first := range words {
		for end := len(words); end > first; end-- {
			if pv := h[strings.Join(words[first:end], "")]; pv != nil {
				return pv
			}
		}
	}
	return nil
}
