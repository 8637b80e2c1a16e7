package validate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// expectRules puts each value into a document, and expects the rules that it is listed under, and no others.
func expectRules(t *testing.T, document string, values map[string][]string) {
	t.Helper()
	for want, list := range values {
		for _, value := range list {
			var rules []string
			got := findings(t, fmt.Sprintf(document, value))
			for _, f := range got {
				rules = append(rules, f.Rule)
			}
			if slices.Sort(rules); strings.Join(rules, " ") != want {
				t.Errorf("%q: want the rules %q, got:\n%v", value, want, got)
			}
		}
	}
}

func under(directory string, names ...string) []string {
	for i := range names {
		names[i] = directory + names[i]
	}
	return names
}

func TestPathsWarnOnlyWhenTheyMiss(t *testing.T) {
	const byID, byPath = "/dev/disk/by-id/", "/dev/disk/by-path/"
	expectRules(t, strings.Replace(volume, "/dev/disk/by-id/wwn-0x1", "%q", 1), map[string][]string{
		"": slices.Concat(
			under(byID, "wwn-0x5000c500a1b2c3d4", "wwn-0x600a098038303053453f463045727a4b-part2", "wwn-eui.0025385b71b07e2f",
				"scsi-3600a098038303053453f463045727a4b", "scsi-SVMware,_VMware_Virtual_S_0001", "scsi-0QEMU_QEMU_HARDDISK_drive-scsi0-0-0-1",
				"nvme-Dell_Ent_NVMe_v2_AGN_MU_U.2_1.6TB_S4XXXA0R300123_1", "nvme-eui.0025385b71b07e2f", "nvme-nvme.8086-50484c4e-494e54454c-00000001",
				"usb-Generic_STORAGE_DEVICE_#0272-0:0", "ata-TODOS_SSD+_2021=", "virtio-0b1c2d3e-4f5a-6b7c-", "dm-uuid-mpath-3600a0980383030",
				"dm-name-data-rootstock", "md-name-worker-0.example.com:data", "google-persistent-disk-1", "coreos-boot-disk-part5",
				`scsi-SATA\x20disk_1`, "ccw-0X0201", "wwn-nvme.8086-50484c4e50484c4e-00000001", "virtio-disk1", "scsi-SAdaptec_RAID_5/6_1", "usb-USB_DISK_1-0:0"),
			under(byPath, "pci-0000:3b:00.0-scsi-0:2:1:0", "pci-0000:00:17.0-ata-2.0-part1", "platform-soc@0-nvme-1", "ccw-0.0.0201",
				"ip-192.0.2.7:3260-iscsi-iqn.2003-01.com.example:storage.disk1,t,0x1-lun-0", "pci-0000:af:00.1-fc-0x500a098280f3a1b2-lun-12",
				"acpi-VMBUS:00-vmbus-f8b3781b1e824818a1c363d806ec15bb-lun-3", "pci-0000:00:05.0-nvme-1-part/by-partnum/5",
				"pci-0000:00:0a.0", "pci-10000:01:00.0-nvme-1", "ip-fd00::1:3260-iscsi-eui.02004567A425678D-lun-1"),
			under("/dev/", "vg0/data", "mapper/vg0-data", "mapper/vg0-data--root", "mapper/3600a098038303053453f463045727a4b", "disk/azure/scsi1/lun0",
				"disk/by-partlabel/données", "disk/by-partlabel/bootcamp-data", "disk/by-partuuid/0a1b2c3d-01", "disk/by-vdev/A1"),
		),
		"unlikely-path": slices.Concat(
			under(byID, "wwn\u20130x5", "wwn\u20110x5", "wwn\u22120x5", "wwn-0\u00d75", "wwn-0\u04455", "wwn-0x5\ufe0f", "wwn-0x5\u201d", "wwn-0x\uff15",
				"wwn-0x5,", "wwn-0x5.", "wwn-0x5;", "wwn-0x5:", `wwn-0x5"`, "wwn-0x5'", "wwn-0x5`", "wwn-0x5)", "wwn-0x5]", `wwn-0x5\`, "wwn-0x5|",
				"wwn-0x5 (1)", "wwn-0x5@", "wwn-0x5#old", "wwn-0x5 # old", "wwn-0x5 -> sdb", "wwn-0x5 - wwn-0x6", `ata-A\_B`, "ata-A%20B",
				"ata-Samsung SSD 870", "a/dev/sdb", "wwn-", "wwn-0x5-part", "sdb", "pci-0000:3b:00.0-nvme-1", "WWN-0x5", "lvm-pv-uuid-RYXt",
				"wwn-0x5000C500A1B2C3D4", "wwn-0x5OOOc500a1b2c3d4", "wwn-0x5000c500a1b2c3d", "wwn-0x5000c500a1b2c3d41", "wwn-5000c500a1b2c3d4", "nvme-eui.0025385B71B07E2F",
				"wwn-0x5000c500a1b2c3d4=", "wwn_0x5000c500a1b2c3d4", "wwn-Ox5000c500a1b2c3d4", "wwn-wwn-0x5000c500a1b2c3d4", "wwn-50:00:c5:00:a1:b2:c3:d4",
				"0x5000c500a1b2c3d4", "3600a098038303053453f463045727a4b", "eui.0025385b71b07e2f", "ata-A,ata-B", "by-id/ata-A", "ata-A:sdb", "ata-A/nvme0n1",
				"ata-ST4000.+", "ata-A_part1", "ata-A-part0", "dm-3", "dm-uuid-mpath-",
				"wwn-0x0000000000000000", "wwn-0x00000000000000000000000000000000-part1", "nvme-eui.0000000000000000", "scsi-30000000000000000"),
			under(byPath, "pci-0000:3B:00.0-nvme-1", "pci-3b:00.0-nvme-1", "PCI-0000:3b:00.0-nvme-1", "0000:3b:00.0-nvme-1", "pci-0000:3b:00.0-"),
			under("/dev/", "mpatha", "mapper/control", "sr0", "sg1", "ng0n1", "nvme0n", "disk/id/a", "ccw-0.0.0201"),
			under("/dev/", "disk/by-ld/a", "disk/by-wwn/a", "disk/by-ID/a", "disk/by-ids/a", "Disk/by-id/a", "disk/by-path/wwn-0x5", "wwn-0x5", "sdB", "NVMe0n1", "sdb,"),
		),
		"placeholder": slices.Concat(
			under(byID, "CHANGEME", "change-me", "REPLACE_WITH_WWN", "wwn-0xXXXX", "wwn-0x5000c5xxxxxxxxxx", "scsi-TODO", "your-disk", "DISK_ID", "wwn-goes-here", "__DISK__", "example",
				"None", "wwn-null", "INSERT_WWN", "ata-MODEL_SERIAL", "dm-uuid-mpath-WWID", "NVME_DISK_1"),
			[]string{byPath + "pci-xxx", byPath + "pci-0000:3b:00.0-scsi-0:2:X:0", "/dev/DEVICE", "/dev/sdX", "/dev/nvmeXnY", "/dev/mapper/mpathX"},
		),
		"system-path": slices.Concat(
			under(byID, "coreos-boot-disk", "coreos-boot-disk-part4", "dm-name-rhel-root", "google-persistent-disk-0"),
			under("/dev/disk/by-partlabel/", "root", "boot", "EFI-SYSTEM", "BIOS-BOOT", "root-1", "var-lib-containers", `EFI\x20System\x20Partition`),
			under("/dev/", "root", "mapper/root", "mapper/rhel-swap", "mapper/rhel_host-home", "mapper/vg0-lv_root", "rhel/root", "md/md-boot", "disk/azure/root-part1",
				"mapper/rl-home", "mapper/rhel-var_log", "mapper/rootvg-usrlv", "rootvg/varlv", "disk/by-partlabel/USR-A"),
		),
		"kernel-name":               under("/dev/", "mapper/mpath0", "mpath/mpatha", "md/127", "scinia", "bcache0", "zram0", "pmem0s"),
		"system-path unlikely-path": {"/dev/disk/by-label/boot"},
	})
}

const cappedSet = `apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata: {name: s}
spec:
  storageClassName: s
  maxDeviceCount: 2
`

func TestExclusionsWarnOnlyWhenTheyMiss(t *testing.T) {
	expectRules(t, cappedSet+"  deviceExclusionSpec: {deviceNameFilter: [%q]}\n", map[string][]string{
		"": {
			"sda", "sda*", "sd?", "sd[a-c]", "sd[^a]", "sd[a,b]", "sd[a-ce-g]", "sd[a-z][a-z]", "nvme0n1", "nvme[0-35-7]n1", "nvme*n1p?", "rbd*", "*",
			"dm-0", "dm-*", "dm-[0-9]*", `dm\-1`, "d?-1", "md_d0", "xvdx", "VxDMP*", "cciss!c0d0", "etherd!e0.*", "scini*",
		},
		"unlikely-filter": {
			"sda\u200b", "\ufeffsda", "sda\u00a0", "\u201csda\u201d", "sd\u0430", "dm\u20130", "sd[a\u2013c]", "rbd\u2217", "sda\x7f",
			"^sda$", "^sda", "sda$", "sda|sdb", "sd(a|b)", "sd[a-z]+", "nvme.*", ".*", "sd.", `rbd\d`, "sd{a,b}", "sd[[:alpha:]]",
			"sda,", "sda,sdb", "sda;", "'sda'", "!sda", "-sda", "sda#root", "8:0", "rbd%", "SDA", "NVMe*", "sd[A-C]", "sd[c-a]", "sd[aa-az]", "loop[0-15]", "[sda]",
			"sd", "rbd", "dm-", "nvme", "nvme0", "sda-sdc", "dm-name-data", "vg0-data", "3600a098*",
			"sd[a..c]", "root", "usb*", "wwn*", "devsda", "sdasdb", "sda_sdb", `sd\*`, "dm0", "sd1", "sd[0-9]", "nvme0p1", "nvmen1", "rbd[a-z]",
		},
		"placeholder": {"sdX", "changeme"},
	})
}

func TestModelsAndVendorsWarnOnlyWhenTheyMiss(t *testing.T) {
	for _, field := range []string{"models", "vendors"} {
		expectRules(t, cappedSet+"  deviceInclusionSpec: {"+field+": [%q]}\n", map[string][]string{
			"": {
				"ATA", "0x1af4", "VMware,", "Dell Inc.", "Generic-", "SAMSUNG MZ7LH960HAJR-00005", "Dell Ent NVMe v2 AGN MU U.2 1.6TB", "Micron_5300_MTFD",
				"WDC  WUH721816ALE6L4", "RAID 5/6 SAS 6G", "Intel(R) Optane(TM)", "DVD+-RW", "LUN C-Mode", "QEMU HARDDISK", "Virtual disk", "USB DISK", "NVMe",
			},
			"unlikely-filter": {
				"ATA\u200b", "PERC\u00a0H730", "MZ\u201177E", "\u201cATA\u201d", "Intel\u00ae", "ATA\n", "ATA\t", "ATA     ", " ATA",
				"^ATA", "ATA$", "ATA|DELL", "PM88[39]", "MZ7.+", `ST\d`, "ATA,", "ATA, DELL", "ATA;", `"ATA"`, `QEMU\x20HARDDISK`, "- ATA", "ATA # old", "Model: PM883",
				"!ATA", "~ATA", "(ATA)", "/ATA/", "ST4000%", "ATA or DELL", "ATA:", "A%20B", "MODEL", "None", "/dev/sda", "PM883 894.3G disk",
			},
			"placeholder": {"CHANGEME", "your-vendor", "xxx"},
		})
	}
}

func TestOnlyHalfAMirrorWarns(t *testing.T) {
	const config = "---\napiVersion: lvrender.dev/v1\nkind: RenderConfig\nmetadata: {name: c}\nspec: {release: \"4.22\", %s}\n"
	expectRules(t, volume+config, map[string][]string{
		"": {
			"images: {diskmaker: 'mirror.example/d:1', kubeRBACProxy: 'other.example/p:1'}",
			"images: {diskmaker: 'quay.io/openshift/origin-local-storage-diskmaker:4.22'}",
			"images: {diskmaker: 'registry.redhat.io/openshift4/d:1'}",
			"images: {diskmaker: 'mirror.example/d:1'}, platform: kubernetes",
			"gate: {image: 'mirror.example/g:1'}",
		},
		"half-mirror": {
			"images: {diskmaker: 'mirror.example/d:1', kubeRBACProxy: 'mirror.example/p:1'}, gate: {image: 'quay.io/team/g:1'}",
			"images: {diskmaker: 'mirror:5000/d:1'}",
			"images: {kubeRBACProxy: 'mirror.example/p:1'}",
			"images: {diskmaker: 'mirror.example/d:1', kubeRBACProxy: 'quay.io/openshift/p:1'}",
		},
	})
}

func TestBlankSettingsWarnUnlessNullIsSpeltOut(t *testing.T) {
	expectRules(t, volume+"---\napiVersion: lvrender.dev/v1\nkind: RenderConfig\nmetadata: {name: c}\nspec:\n  %s\n", map[string][]string{
		"": {"gate: null", "policy: null", "monitoring:", "imagePullSecrets:"},
		"blank-key": {
			"gate:", "policy:", "release:", "nodeSelector:", "gate: {image: 'g:1', minPerNode: }",
			"tolerations: [{key: a, operator: Exists, effect: NoExecute, tolerationSeconds: }]",
		},
	})
}
