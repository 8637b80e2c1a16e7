package validate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/schemas/finding"
)

func overlapSet(name, spec string) string {
	return fmt.Sprintf("---\napiVersion: local.storage.openshift.io/v1alpha1\nkind: LocalVolumeSet\nmetadata: {name: %s}\nspec: {storageClassName: %[1]s, %s}\n", name, spec)
}

func overlapVolume(name, path string) string {
	return fmt.Sprintf("---\napiVersion: local.storage.openshift.io/v1\nkind: LocalVolume\nmetadata: {name: %s}\nspec: {storageClassDevices: [{storageClassName: %[1]s, devicePaths: [%s]}]}\n", name, path)
}

func raised(t *testing.T, rule string, documents ...string) finding.List {
	t.Helper()
	all := findings(t, strings.Join(documents, ""))
	if all.Count(finding.Error) > 0 {
		t.Fatal(all)
	}
	return slices.DeleteFunc(all, func(f finding.Finding) bool { return f.Rule != rule })
}

func TestWhichSetsOverlap(t *testing.T) {
	for _, test := range []struct {
		a, b    string
		overlap bool
	}{
		{"vendors: [Dell]", "vendors: [HPE]", false},
		{"vendors: [Dell]", "vendors: [dell emc]", true},
		{"vendors: [DELL EMC]", "vendors: [HPE, dell]", true},
		{"vendors: [Dell]", "models: [HPE]", true},
		{"models: [PM9A3]", "models: [PM893]", false},
		{"models: [PM9A3]", "models: [pm9]", true},
		{"maxSize: 100Gi", "minSize: 100Gi", true},
		{"maxSize: 100Gi", "minSize: 107374182401", false},
		{"minSize: 107374182401", "maxSize: 100Gi", false},
		{"deviceTypes: [mpath]", "deviceTypes: [disk, lvm]", false},
		{"deviceTypes: [MPATH]", "deviceTypes: [disk, mpath]", true},
		{"deviceMechanicalProperties: [Rotational]", "deviceMechanicalProperties: [NonRotational]", false},
		{"deviceMechanicalProperties: [Rotational]", "minSize: 1Ti", true},
	} {
		got := raised(t, "set-overlap", overlapSet("a", "deviceInclusionSpec: {"+test.a+"}"), overlapSet("b", "deviceInclusionSpec: {"+test.b+"}"))
		if len(got) > 0 != test.overlap {
			t.Errorf("%s beside %s: got %v, want an overlap: %t", test.a, test.b, got, test.overlap)
		}
	}
	if got := raised(t, "set-overlap", overlapSet("a", "maxDeviceCount: 0"), overlapSet("b", ""), overlapVolume("v", "/dev/vg/lv")); len(got) > 0 {
		t.Errorf("a set that takes nothing overlaps: %v", got)
	}
}

func TestWhichSetMayTakeAListedPath(t *testing.T) {
	for path, want := range map[string][]string{
		"/dev/disk/by-id/wwn-0x5000c500a1b2c3d4":                          {"disk"},
		"/dev/disk/by-id/wwn-0x5000c500a1b2c3d4-part2":                    {"part"},
		"/dev/mapper/mpatha":                                              {"mpath"},
		"/dev/mapper/3600a098038303053453f463045727a47":                   {"mpath"},
		"/dev/disk/by-id/dm-uuid-mpath-3600a098038303053453f463045727a47": {"mpath"},
		"/dev/vg0/data": {"lvm"},
		"/dev/dm-3":     {"crypt", "lvm", "mpath"},
	} {
		for _, kind := range []string{"disk", "part", "mpath", "lvm", "crypt"} {
			got := raised(t, "set-overlap", overlapSet("s", "deviceInclusionSpec: {deviceTypes: ["+kind+"]}"), overlapVolume("v", path))
			if len(got) > 0 != slices.Contains(want, kind) {
				t.Errorf("a set of %s beside %s: got %v, want an overlap only for %v", kind, path, got, want)
			}
		}
	}
}

func TestOneOverlapHidesNoOther(t *testing.T) {
	documents := []string{overlapSet("first", ""), overlapSet("second", ""), overlapSet("third", "")}
	for i := range 20 {
		documents = slices.Insert(documents, 0, overlapVolume(fmt.Sprint("v", i), fmt.Sprint("/dev/disk/by-id/virtio-", i)))
	}
	got := raised(t, "set-overlap", documents...).Error()
	for text, count := range map[string]int{
		"same disks as LocalVolumeSet/first": 2, "same disks as LocalVolumeSet/second": 1, "may take /dev": 3 * 8, "more overlaps than the 8": 3,
	} {
		if strings.Count(got, text) != count {
			t.Errorf("%q is not said %d times in:\n%s", text, count, got)
		}
	}
}

func TestNamesThatANodeCountsOutAreUnstable(t *testing.T) {
	for path, unstable := range map[string]bool{
		"/dev/mapper/mpatha": true, "/dev/disk/by-id/dm-name-mpathab1": true, "/dev/disk/by-diskseq/3": true, "/dev/block/8:16": true, "/dev/dm-3": true,
		"/dev/mapper/3600a098038303053453f463045727a47": false, "/dev/mapper/mpath-data": false, "/dev/disk/by-id/dm-uuid-mpath-3600a098038303053453f463045727a47": false,
	} {
		wiping := strings.Replace(overlapVolume("v", `"`+path+`"`), "]}]}", "], forceWipeDevicesAndDestroyAllData: true}], "+
			"nodeSelector: {nodeSelectorTerms: [matchExpressions: [{key: rack, operator: Exists}]]}}", 1)
		for _, rule := range []string{"kernel-name", "force-wipe-risky"} {
			if got := raised(t, rule, wiping); len(got) > 0 != unstable {
				t.Errorf("%s: got %v, want %s: %t", path, got, rule, unstable)
			}
		}
	}
}
