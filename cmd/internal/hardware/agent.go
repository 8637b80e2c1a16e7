package hardware

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/schemas/device"
)

// agentDisk is a disk as the assisted installer's Agent has it. Empty values are left out.
type agentDisk struct {
	ID        string `json:"id"`
	DriveType string `json:"driveType"`
	Name      string `json:"name"`
	Path      string `json:"path"`
	ByID      string `json:"byID"`
	ByPath    string `json:"byPath"`
	Vendor    string `json:"vendor"`
	Model     string `json:"model"`
	WWN       string `json:"wwn"`
	Serial    string `json:"serial"`
	SizeBytes *int64 `json:"sizeBytes"`
	Bootable  bool   `json:"bootable"`
}

// driveTypes has what each driveType tells of a device.
var driveTypes = map[string]struct {
	lsblkType  string
	rotational device.Truth
}{
	"HDD": {"disk", device.Yes}, "SSD": {"disk", device.No}, "FC": {lsblkType: "disk"}, "iSCSI": {lsblkType: "disk"},
	"ODD": {lsblkType: "rom"}, "Multipath": {lsblkType: "mpath"}, "LVM": {lsblkType: "lvm"},
}

func (c *contents) readAgent(o object) error {
	var host struct {
		metav1.ObjectMeta `json:"metadata"`
		Spec              struct {
			Hostname string `json:"hostname"`
			Disk     string `json:"installation_disk_id"`
		} `json:"spec"`
		Status struct {
			Disk      string `json:"installation_disk_id"`
			Inventory struct {
				Hostname string      `json:"hostname"`
				Disks    []agentDisk `json:"disks"`
			} `json:"inventory"`
		} `json:"status"`
	}
	if err := o.decode(&host); err != nil {
		return err
	}
	inventory := host.Status.Inventory
	s := &source{format: agent, label: o.label(), place: o.place, host: host.Namespace + "/" + host.Name,
		names: []string{cmp.Or(host.Spec.Hostname, inventory.Hostname), host.Labels["agent-install.openshift.io/bmh"], host.Name}}
	var picked []*record
	for _, disk := range inventory.Disks {
		kind := driveTypes[disk.DriveType]
		r := &record{Disk: device.Disk{
			Name: disk.Name, Type: kind.lsblkType, Rotational: kind.rotational,
			Model: agentText(disk.Model), Vendor: agentText(disk.Vendor), Serial: told(disk.Serial), WWN: told(disk.WWN),
		}}
		r.setSize(disk.SizeBytes)
		// A disk that can be booted has a partition table, though perhaps an empty one.
		if disk.Bootable {
			r.Partitioned = device.Likely
		}
		paths := []string{disk.ID, disk.Path, disk.ByID, disk.ByPath}
		for _, path := range paths {
			r.setPath(path)
		}
		if slices.ContainsFunc(paths, func(path string) bool { return path != "" && (path == host.Spec.Disk || path == host.Status.Disk) }) {
			picked = append(picked, r)
		}
		r.Type = cmp.Or(r.Type, typeOfName(r.Name))
		s.records = append(s.records, r)
	}
	if wanted := cmp.Or(host.Spec.Disk, host.Status.Disk); len(picked) == 0 && wanted != "" {
		c.notes.remark("%s is to be installed on %s, which is none of its disks, so it does not tell which is the system's.", s.label, wanted)
	}
	markInstallationDisk(s.records, picked)
	c.sources = append(c.sources, s)
	return nil
}

// markInstallationDisk takes the disks that the spec or the status names. They
// are two for as long as the installer has not acted on a change of the spec.
func markInstallationDisk(records, picked []*record) {
	if len(picked) == 0 {
		return
	}
	for _, r := range records {
		switch same := func(other *record) bool { return other == r || r.WWN.Known && other.WWN == r.WWN }; {
		case !slices.ContainsFunc(picked, same):
			// The disks under a RAID or a logical volume are not told.
			if r.System = device.No; picked[0].Type != "disk" {
				r.System = device.Unknown
			}
		case len(picked) == 1:
			r.System = device.Yes
		default:
			r.System = device.Likely
		}
	}
}
