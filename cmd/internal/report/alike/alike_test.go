package alike_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/report/alike"
)

// Twelve sites report the same, with N for the site's number. Site 7 reports something else, and is like them or not.
func TestGroup(t *testing.T) {
	const id, slot = "/dev/disk/by-id/", "/dev/disk/by-path/"
	for name, c := range map[string]struct {
		all, seventh string
		like         bool
	}{
		"the host":                 {"claims on sno-N.example.com.", "claims on sno-7.example.com.", true},
		"the host within a name":   {"name: data-sno-N", "name: data-sno-7", true},
		"the cluster's name":       {"site: site-N", "site: site-7", true},
		"another site's host":      {"claims on sno-N", "claims on sno-77", false},
		"a word that has the host": {"name: xsno-N", "name: xsno-7", false},
		"an id":                    {"claims " + id + "wwn-0xN.", "claims " + id + "wwn-0xabc.", true},
		"an id with commas":        {id + "scsi-SATA_A,B_N, and", id + "scsi-SATA_A,B_x, and", true},
		"a multipath id":           {"/dev/mapper/3600a098038303053N", "/dev/mapper/3600a098038303053ff", true},
		"another slot":             {slot + "pci-0000:3b:00.0", slot + "pci-0000:ff:00.0", false},
		"partitions of their own":  {id + "wwn-0xN-part1", id + "wwn-0xabc-part1", true},
		"ids in another order":     {"+" + id + "wwn-N\n-" + id + "wwn-9N\nend", "-" + id + "wwn-1\n+" + id + "wwn-2x\nend", true},
		"other lines reordered":    {"one\ntwo", "two\none", false},
		"a partition":              {id + "wwn-0xN", id + "wwn-0x7-part4", false},
		"another partition":        {id + "wwn-0xN-part1", id + "wwn-0x7-part4", false},
		"one disk more":            {"+" + id + "wwn-0xN", "+" + id + "wwn-0x7\n+" + id + "wwn-0x77", false},
		"a removal":                {"+" + id + "wwn-0xN", "-" + id + "wwn-0x7", false},
		"a kernel name":            {id + "wwn-0xN", "/dev/sda", false},
		"another kernel name":      {"/dev/sdb", "/dev/sda", false},
		"a label":                  {"/dev/disk/by-partlabel/data", "/dev/disk/by-partlabel/root", false},
		"a logical volume's name":  {id + "dm-name-vg-dataN", id + "dm-name-rhel-root", false},
		"a logical volume's id":    {id + "dm-uuid-mpath-N", id + "dm-uuid-LVM-7", false},
		"a slot for an id":         {id + "pci-N", slot + "pci-7", false},
		"a USB stick":              {id + "ata-MN_1", id + "usb-M7_1", false},
		"debris after an id":       {id + "wwn-0xN", id + "wwn-0x7\u200b", false},
		"their own PVs":            {"strands pv-N", "strands pv-7", true},
	} {
		t.Run(name, func(t *testing.T) {
			groups := alike.Group([]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, func(n int) []string {
				text := strings.ReplaceAll(c.all, "N", fmt.Sprint(n))
				if n == 7 {
					text = c.seventh
				}
				var own alike.Own
				own.Names(fmt.Sprint("east/site-", n), fmt.Sprintf("sno-%d.example.com", n), fmt.Sprint("pv-", n))
				return strings.Split(own.Mask(alike.WithoutIDs(text)), "\n")
			})
			alone := strings.Contains(fmt.Sprint(groups), "[7]")
			if c.like && len(groups) != 1 || !c.like && !alone {
				t.Errorf("the groups are %v", groups)
			}
		})
	}
}
