package hardware

import (
	"cmp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/schemas/device"
)

// inspected is what Metal3 found on a host. False and empty values are left out.
type inspected struct {
	Hostname string    `json:"hostname"`
	Storage  []storage `json:"storage"`
}

type storage struct {
	Name               string   `json:"name"`
	AlternateNames     []string `json:"alternateNames"`
	Rotational         bool     `json:"rotational"`
	Type               string   `json:"type"`
	SizeBytes          *int64   `json:"sizeBytes"`
	Vendor             string   `json:"vendor"`
	Model              string   `json:"model"`
	SerialNumber       string   `json:"serialNumber"`
	WWN                string   `json:"wwn"`
	WWNVendorExtension string   `json:"wwnVendorExtension"`
	WWNWithExtension   string   `json:"wwnWithExtension"`
	HCTL               string   `json:"hctl"`
}

// rootHints picks the disk on which Metal3 installs the system. Every hint that is set must match.
type rootHints struct {
	DeviceName         string `json:"deviceName"`
	HCTL               string `json:"hctl"`
	Model              string `json:"model"`
	Vendor             string `json:"vendor"`
	SerialNumber       string `json:"serialNumber"`
	MinSizeGigabytes   int64  `json:"minSizeGigabytes"`
	WWN                string `json:"wwn"`
	WWNWithExtension   string `json:"wwnWithExtension"`
	WWNVendorExtension string `json:"wwnVendorExtension"`
	Rotational         *bool  `json:"rotational"`
}

// hostHints is what a BareMetalHost adds to its own inventory, and to the HardwareData of its name.
type hostHints struct {
	rootHints
	host, label, hostname string
	// trust is how sure it is that the system is where the hints say.
	trust device.Truth
}

// readMetal3 reads a BareMetalHost, or the HardwareData that has only a host's inventory.
func (c *contents) readMetal3(o object) error {
	var host struct {
		metav1.TypeMeta
		metav1.ObjectMeta `json:"metadata"`
		Spec              struct {
			Hardware              inspected `json:"hardware"`
			Hints                 rootHints `json:"rootDeviceHints"`
			ExternallyProvisioned bool      `json:"externallyProvisioned"`
			RAID                  struct {
				Software []struct{} `json:"softwareRAIDVolumes"`
			} `json:"raid"`
		} `json:"spec"`
		Status struct {
			Hardware inspected `json:"hardware"`
			History  struct {
				Inspect struct {
					End metav1.Time `json:"end"`
				} `json:"inspect"`
			} `json:"operationHistory"`
			Provisioning struct {
				Hints rootHints `json:"rootDeviceHints"`
				State string    `json:"state"`
			} `json:"provisioning"`
		} `json:"status"`
	}
	if err := o.decode(&host); err != nil {
		return err
	}
	if host.Kind == "HardwareData" {
		// Each inspection makes the object anew.
		c.addInspected(hardwareData, o, host.ObjectMeta, host.Spec.Hardware, host.CreationTimestamp.Time)
		return nil
	}
	wanted, used := host.Spec.Hints, host.Status.Provisioning
	hints := &hostHints{cmp.Or(wanted, used.Hints), host.Namespace + "/" + host.Name, o.label(), host.Annotations["bmac.agent-install.openshift.io/hostname"], device.Yes}
	if used.State == "provisioned" {
		// The spec may have changed since the system was written.
		hints.rootHints = cmp.Or(used.Hints, wanted)
	}
	switch assisted := host.Labels["infraenvs.agent-install.openshift.io"] != ""; {
	case len(host.Spec.RAID.Software) > 0:
		// The system is then on an array of several disks.
		hints.trust = device.Unknown
	case (host.Spec.ExternallyProvisioned || assisted) && wanted == rootHints{}:
		// Another installer chooses the disk, and the status has only Metal3's default.
		hints.trust = device.Likely
	}
	c.hints = append(c.hints, hints)
	c.addInspected(bareMetalHost, o, host.ObjectMeta, host.Status.Hardware, host.Status.History.Inspect.End.Time)
	return nil
}

func (c *contents) addInspected(f format, o object, meta metav1.ObjectMeta, hardware inspected, date time.Time) {
	s := &source{format: f, label: o.label(), place: o.place, names: []string{hardware.Hostname, meta.Name}, host: meta.Namespace + "/" + meta.Name, date: date, storage: hardware.Storage}
	for _, disk := range hardware.Storage {
		r := &record{Disk: device.Disk{
			Type: "disk", Rotational: device.Is(disk.Rotational || disk.Type == "HDD"),
			Model: told(disk.Model), Vendor: told(disk.Vendor), Serial: told(disk.SerialNumber),
			WWN: told(cmp.Or(disk.WWNWithExtension, disk.WWN+strings.TrimPrefix(disk.WWNVendorExtension, "0x"))),
		}}
		r.setSize(disk.SizeBytes)
		for _, name := range append([]string{disk.Name}, disk.AlternateNames...) {
			r.setPath(name)
		}
		if slices.Contains([]string{"dm", "md"}, family(r.Name)) {
			r.Type = ""
		}
		s.records = append(s.records, r)
	}
	c.sources = append(c.sources, s)
}

// apply marks the system's disk among those of a BareMetalHost or its HardwareData.
func (h *hostHints) apply(s *source, n *notes) {
	s.names = append([]string{h.hostname}, s.names...)
	if h.rootHints == (rootHints{}) || len(s.records) == 0 {
		return
	}
	var picked []*record
	for i, disk := range s.storage {
		if h.matches(disk) {
			picked = append(picked, s.records[i])
		}
	}
	if len(picked) != 1 {
		n.remark("The rootDeviceHints of %s match %d of its disks, so it does not tell which is the system's.", h.label, len(picked))
	}
	for _, r := range s.records {
		if picked != nil && !slices.Contains(picked, r) {
			r.System = h.trust.Not()
		} else if len(picked) == 1 {
			r.System = h.trust
		}
	}
}

func (h rootHints) matches(disk storage) bool {
	is := func(hint, value string) bool { return hint == "" || strings.EqualFold(hint, strings.TrimSpace(value)) }
	has := func(hint, value string) bool { return strings.Contains(strings.ToLower(value), strings.ToLower(hint)) }
	return (is(h.DeviceName, disk.Name) || slices.Contains(disk.AlternateNames, h.DeviceName)) &&
		is(h.HCTL, disk.HCTL) && is(h.SerialNumber, disk.SerialNumber) && has(h.Model, disk.Model) && has(h.Vendor, disk.Vendor) &&
		is(h.WWN, disk.WWN) && is(h.WWNWithExtension, disk.WWNWithExtension) && is(h.WWNVendorExtension, disk.WWNVendorExtension) &&
		*cmp.Or(disk.SizeBytes, new(int64))>>30 >= h.MinSizeGigabytes && (h.Rotational == nil || *h.Rotational == disk.Rotational)
}
