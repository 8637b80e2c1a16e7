package hardware

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/schemas/device"
)

// discovered is one device of a LocalVolumeDiscoveryResult.
type discovered struct {
	DeviceID string `json:"deviceID"`
	Path     string `json:"path"`
	Type     string `json:"type"`
	Size     *int64 `json:"size"`
	Property string `json:"property"`
	FSType   string `json:"fstype"`
	Vendor   string `json:"vendor"`
	Model    string `json:"model"`
	Serial   string `json:"serial"`
	Status   struct {
		State string `json:"state"`
	} `json:"status"`
}

func (c *contents) readDiscovery(o object) error {
	var result struct {
		metav1.ObjectMeta `json:"metadata"`
		Spec              struct {
			NodeName string `json:"nodeName"`
		} `json:"spec"`
		Status struct {
			TimeStamp string       `json:"discoveredTimeStamp"`
			Devices   []discovered `json:"discoveredDevices"`
		} `json:"status"`
	}
	if err := o.decode(&result); err != nil {
		return err
	}
	date, err := time.Parse(time.RFC3339, result.Status.TimeStamp)
	node := cmp.Or(result.Spec.NodeName, result.Labels["discovery-result-node"])
	switch {
	case node == "":
		return fault("missing-field", o.place, "has no spec.nodeName", saveAgain)
	case err != nil && len(result.Status.Devices) == 0:
		c.notes.remark("%s has no status yet, so it tells no disks.", o.label())
		return nil
	}
	s := &source{format: discovery, label: o.label(), place: o.place, names: []string{node}, date: date, ordered: true}
	seen := map[string]bool{}
	for i, d := range result.Status.Devices {
		r := d.record()
		if field, value := d.damage(r); field != "" {
			place := o.place
			place.Field = fmt.Sprintf("status.discoveredDevices[%d].%s", i, field)
			return fault("invalid-value", place, fmt.Sprintf("is %q, which discovery does not write", value), saveAgain)
		}
		// Old releases repeat a multipath device.
		if !seen[d.Path] || d.Path == "" {
			seen[d.Path], s.records = true, append(s.records, r)
		}
	}
	c.sources = append(c.sources, s)
	return nil
}

// damage returns a field whose value would otherwise be misread, or "".
func (d discovered) damage(r *record) (field, value string) {
	switch {
	case r.Name == "" && len(r.Links) == 0, d.Path != "" && !strings.HasPrefix(d.Path, "/dev/"):
		return "path", d.Path
	case !typeName().MatchString(r.Type):
		return "type", d.Type
	case d.Property != "" && !r.Rotational.Told():
		return "property", d.Property
	case d.Status.State != "" && d.Status.State != "Unknown" && !r.Unavailable.Told():
		return "status.state", d.Status.State
	}
	return "", ""
}

func (d discovered) record() *record {
	r := &record{Disk: device.Disk{
		Type:  strings.ToLower(d.Type),
		Model: device.Told(strings.TrimSpace(d.Model)), Vendor: device.Told(strings.TrimSpace(d.Vendor)), Serial: told(d.Serial),
		Rotational: map[string]device.Truth{"Rotational": device.Yes, "NonRotational": device.No}[d.Property],
		Filesystem: device.Told(d.FSType),
		// Discovery leaves out the devices of which one of these is true.
		ReadOnly: device.No, Suspended: device.No, Partitioned: device.No,
	}}
	r.setPath(d.Path)
	r.setSize(d.Size)
	// Old releases give the kernel name where there is no by-id link.
	if r.BestLink = device.Told(""); device.IsByID(d.DeviceID) {
		r.BestLink.Value = d.DeviceID
		r.addLink(d.DeviceID)
	}
	if r.Mapped() {
		// The diskmaker looks for the filesystem and the partitions of such a device under the wrong name.
		r.Removable, r.Filesystem, r.Partitioned = device.No, told(d.FSType), device.Unknown
	}
	switch d.Status.State {
	case "Available":
		r.Unavailable, r.Mounted, r.Busy, r.Partitioned = device.No, device.No, device.No, device.No
	case "NotAvailable":
		r.Unavailable = device.Yes
	}
	return r
}
