package survey

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
)

// The PV was made on /dev/vdb, a disk with no by-id link. The diskmaker writes
// into its device link the by-id paths of whichever disk has that name now.
func TestAPVOnAKernelNameAfterAReboot(t *testing.T) {
	const newcomer, slot = "/dev/disk/by-id/virtio-newcomer", "/dev/disk/by-path/pci-0000:00:09.0"
	disk := func(name string, links ...string) *device.Disk {
		return &device.Disk{Name: name, Type: "disk", Size: 40 << 30, Links: links, AllIDs: true, System: device.No}
	}
	for name, test := range map[string]struct {
		disks    []*device.Disk
		recorded []string
		// mend is the path to which the remedy leads the symlink, or "" for a PV that is sound.
		mend string
	}{
		"nothing moved":                  {[]*device.Disk{disk("vdb", slot), disk("vdc", newcomer)}, nil, ""},
		"its disk gained a link":         {[]*device.Disk{disk("vdb", newcomer)}, []string{newcomer}, ""},
		"another disk took the name":     {[]*device.Disk{disk("vdb", newcomer), disk("vdc", slot)}, nil, slot},
		"and the device link follows it": {[]*device.Disk{disk("vdb", newcomer), disk("vdc", slot)}, []string{newcomer}, slot},
	} {
		t.Run(name, func(t *testing.T) {
			pv := madeOnVDB("/dev/vdb", test.recorded)
			host := &device.Host{Disks: test.disks, Complete: true, Ordered: true, Listed: []string{"/dev/disk/by-id", "/dev/disk/by-path"}}
			var fate *Fate
			for _, f := range (&Setup{}).On(&hardware.Node{Name: "worker-0", Object: &corev1.Node{}, Host: host, PVs: []*hardware.PV{pv}}).Fates {
				if f.PV == pv {
					fate = f
				} else if f.Unclaimed() && test.mend != "" {
					t.Errorf("%s is called free", f.Disk)
				}
			}
			if (fate.Outcome == Broken) != (test.mend != "") || fate.Outcome == Lost {
				t.Fatalf("the PV's outcome is %s: %s", fate.Outcome, fate.Reason)
			}
			if want := "ln -sfn " + test.mend + " " + pv.Path(); test.mend != "" && !strings.HasSuffix(fate.Remedy(), want) {
				t.Errorf("the remedy is %q, want it to end in %q", fate.Remedy(), want)
			}
		})
	}
}

// Its symlink was then led to a by-path link, of which discovery knows nothing.
func TestAMendedPVIsNotPlacedByItsOldKernelName(t *testing.T) {
	newcomer := &device.Disk{Name: "vdb", Type: "disk", Size: 40 << 30, Links: []string{"/dev/disk/by-id/virtio-newcomer"}, System: device.No}
	own := &device.Disk{Name: "vdc", Type: "disk", Size: 40 << 30, System: device.No}
	pv := madeOnVDB("/dev/disk/by-path/pci-0000:00:09.0", nil)
	host := &device.Host{Disks: []*device.Disk{newcomer, own}, Ordered: true}
	report := (&Setup{}).On(&hardware.Node{Name: "worker-0", Object: &corev1.Node{}, Host: host, PVs: []*hardware.PV{pv}})
	if len(report.Fates) != 3 || report.Fates[1].Unclaimed() {
		t.Fatal("the PV must have a fate of its own, and vdc must not be called free")
	}
	if f := report.Fates[2]; f.Faulty() || Describe(report, f).Device != "" {
		t.Errorf("the PV's row is %+v", Describe(report, f))
	}
}

// madeOnVDB returns a PV whose device link has this target and these by-id paths.
func madeOnVDB(target string, ids []string) *hardware.PV {
	return &hardware.PV{Link: &hardware.DeviceLink{Name: "local-pv-1", Target: target, IDs: ids}, PersistentVolume: &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{
			Name:        "local-pv-1",
			Labels:      map[string]string{schemas.OwnerKindLabel: schemas.VolumeKind},
			Annotations: map[string]string{"storage.openshift.com/device-name": "vdb"},
		},
		Spec: corev1.PersistentVolumeSpec{
			Capacity:               corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("40Gi")},
			PersistentVolumeSource: corev1.PersistentVolumeSource{Local: &corev1.LocalVolumeSource{Path: "/mnt/local-storage/db/vdb"}},
		},
	}}
}
