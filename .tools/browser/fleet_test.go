package browser_test

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The odd sites of the fleet.
const (
	withLostDisk = 17
	withStrand   = 42
	withOldImage = 90
	// withMarkup has a disk whose model is hostile.
	withMarkup = 99
	hostile    = `</dd><img src=x onerror=alert(1)>`
)

// siteFiles returns the input and the hardware of a site with one node, or three for every tenth.
func siteFiles(site int) map[string]string {
	const disk = `{"name": %q, "type": "disk", "size": %d, "model": %q, "wwn": %q, "fstype": %q, "mountpoint": %q, "pttype": null, "ro": false, "rm": false, "state": "running"}`
	files, paths := map[string]string{}, map[string][]string{}
	for n := range map[bool]int{true: 3, false: 1}[site%10 == 7] {
		node, wwn := fmt.Sprintf("site-%03d-n%d", site, n), fmt.Sprintf("0x5000c5%05x%02x00", site, n)
		files["hardware/cluster.yaml"] += fmt.Sprintf("---\n{apiVersion: v1, kind: Node, metadata: {name: %[1]s, labels: {kubernetes.io/hostname: %[1]s}}}\n", node)
		disks := []string{fmt.Sprintf(disk, "sda", 240<<30, map[bool]string{true: hostile, false: "BOOT"}[site == withMarkup], wwn+"0", "xfs", "/")}
		links := "/dev/disk/by-id:\ntotal 0\nlrwxrwxrwx 1 root root 9 Mar  2 09:14 wwn-" + wwn + "0 -> ../../sda\n"
		var pvs []string
		for i, class := range []string{"local-nvme", "local-nvme", "local-nvme", "local-hdd", "local-hdd"} {
			name, id, size := "sd"+string(rune('b'+i)), fmt.Sprint(wwn, i+1), map[string]int64{"local-nvme": 1788, "local-hdd": 7452}[class]
			if site != withLostDisk || n != 1 || i != 1 {
				disks = append(disks, fmt.Sprintf(disk, name, size<<30, "DATA", id, "", ""))
				links += "lrwxrwxrwx 1 root root 9 Mar  2 09:14 wwn-" + id + " -> ../../" + name + "\n"
			}
			if site != withStrand || i != 4 {
				paths[class] = append(paths[class], "/dev/disk/by-id/wwn-"+id)
			}
			if pv := fmt.Sprintf("local-pv-%x", 0x5eed0000+site<<6+n<<3+i); site%7 != 3 || i != 2 {
				pvs = append(pvs, `"`+pv+`"`)
				files["hardware/cluster.yaml"] += fmt.Sprintf(`---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: %s
  labels: {kubernetes.io/hostname: %s, storage.openshift.com/owner-kind: LocalVolume, storage.openshift.com/owner-name: disks}
  annotations: {storage.openshift.com/device-id: wwn-%[3]s}
spec: {capacity: {storage: %[4]dGi}, storageClassName: %[5]s, local: {path: /mnt/local-storage/%[5]s/wwn-%[3]s}, claimRef: {namespace: shop, name: orders-%[6]d}}
status: {phase: Bound}
`, pv, node, id, size, class, i)
			}
		}
		files["hardware/"+node+".json"], files["hardware/"+node+".txt"] = fmt.Sprintf(`{"savedAfter": [%s], "blockdevices": [%s]}`, strings.Join(pvs, ","), strings.Join(disks, ",")), links
	}
	files["input.yaml"] = fmt.Sprintf(`{apiVersion: lvrender.dev/v1, kind: RenderConfig, metadata: {name: c}, spec: {release: %q, hardware: hardware}}
---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: disks}
spec: {storageClassDevices: [{storageClassName: local-nvme, devicePaths: [%s]}, {storageClassName: local-hdd, devicePaths: [%s]}]}
`, map[bool]string{true: "4.18", false: "4.22"}[site == withOldImage], strings.Join(paths["local-nvme"], ", "), strings.Join(paths["local-hdd"], ", "))
	return files
}

// fleetPage returns the address of the plan of a fleet.
func fleetPage(t *testing.T, sites int) string {
	t.Helper()
	dir := t.TempDir()
	arguments := []string{"run", "./cmd/lvrender", "plan", "--format", "html", "--each"}
	for site := range sites {
		cluster := filepath.Join(dir, fmt.Sprintf("site-%03d", site))
		arguments = append(arguments, cluster)
		for name, text := range siteFiles(site) {
			check(t, cmp.Or(os.MkdirAll(filepath.Join(cluster, "hardware"), 0o755), os.WriteFile(filepath.Join(cluster, name), []byte(text), 0o644)))
		}
	}
	plan := exec.CommandContext(t.Context(), "go", arguments...)
	plan.Dir = "../.."
	page, err := plan.Output()
	check(t, cmp.Or(err, os.WriteFile(filepath.Join(dir, "plan.html"), page, 0o644)))
	return "file://" + filepath.Join(dir, "plan.html")
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
