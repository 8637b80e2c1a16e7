package dump

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// script runs on each node. ls fails if a directory is missing, which is an answer too. The last line shows that the log is whole.
// It then waits, since containerd can drop what it has not yet read when a container ends.
const script = `exec 2>&1; lsblk -J -O -b || exit; echo @links; ls -l /dev/disk/by-id /dev/disk/by-path; echo @end; sleep 3`

// signature is in each file of a node. Only a file that has it is ever removed.
const signature = "Collected by kubectl localvolume hardware."

var (
	answer = regexp.MustCompile(`(?s)^((?:[^{\n][^\n]*\n)*)(\{.*)@links\n(.*)@end\n$`)
	// linkDetails is the owner, size and date between a link's mode and its name.
	linkDetails = regexp.MustCompile(`(?m)^l.* (\S+ -> \S+)$`)
	otherEntry  = regexp.MustCompile(`(?m)^[-dcbps][-rwxsStT]{9}.*\n`)
	// podID and containerID are the parts of a mount point that are new with every pod, as with the one that collects.
	podID       = regexp.MustCompile(`/(pods/)?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/(volumes|volume-subpaths|volumeDevices)/`)
	containerID = regexp.MustCompile(`/[0-9a-f]{64}/(rootfs|merged)(/.*)?$`)
	// volatile is the columns of lsblk that change while the disks do not.
	volatile = []string{"fsavail", "fsused", "fsuse%", "fssize", "fsroots", "disk-seq"}
)

// hostFiles turns the script's output into the texts of NODE.json and NODE.txt. The second is "" if the node has no link.
// pvs names the PVs that the node had before the script ran. Only for those does a missing disk prove that it is gone.
func hostFiles(output string, pvs []string) (devices, links string, err error) {
	parts := answer.FindStringSubmatch(output)
	if parts == nil {
		return "", "", errors.New("its answer is cut off, or is not that of lsblk and ls")
	}
	var tree struct {
		Comment    string   `json:"comment"`
		SavedAfter []string `json:"savedAfter"`
		Devices    []any    `json:"blockdevices"`
	}
	// An old lsblk writes \x20 without escaping the backslash.
	decoder := json.NewDecoder(strings.NewReader(strings.NewReplacer(`\\`, `\\`, `\x`, `\\x`).Replace(parts[2])))
	decoder.UseNumber()
	if err := decoder.Decode(&tree); err != nil {
		return "", "", fmt.Errorf("its lsblk printed no valid JSON: %w", err)
	}
	tree.Comment, tree.SavedAfter = signature, append([]string{}, pvs...) // A null would say nothing, and not "none".
	steady(tree.Devices)
	text, err := json.MarshalIndent(tree, "", "  ")
	if linkDetails.MatchString(parts[3]) {
		links = signature + "\n" + linkDetails.ReplaceAllString(otherEntry.ReplaceAllString(parts[3], ""), "lrwxrwxrwx $1")
	}
	// The warnings of lsblk stay, since they tell that it left a device out.
	return parts[1] + string(text) + "\n", links, err
}

// steady removes what differs between two runs of lsblk on the same disks. Columns vary with its version, so devices are maps.
func steady(devices []any) {
	for _, d := range devices {
		columns, _ := d.(map[string]any)
		for _, name := range volatile {
			delete(columns, name)
		}
		if points, ok := columns["mountpoints"].([]any); ok {
			columns["mountpoints"] = steadyMounts(points)
			// This is whichever of them was mounted last.
			delete(columns, "mountpoint")
		} else if point, ok := columns["mountpoint"].(string); ok {
			columns["mountpoint"] = steadyMount(point)
		}
		children, _ := columns["children"].([]any)
		steady(children)
	}
	slices.SortStableFunc(devices, func(a, b any) int { return slices.Compare(number(a), number(b)) })
}

// number returns a device's major and minor number.
func number(device any) []int {
	columns, _ := device.(map[string]any)
	var major, minor int
	_, _ = fmt.Sscanf(fmt.Sprint(columns["maj:min"]), "%d:%d", &major, &minor) // Without the column the order stays.
	return []int{major, minor}
}

func steadyMounts(points []any) []string {
	kept := []string{}
	for _, point := range points {
		if path, ok := point.(string); ok {
			kept = append(kept, steadyMount(path))
		}
	}
	slices.Sort(kept)
	return slices.Compact(kept)
}

func steadyMount(path string) string {
	return podID.ReplaceAllString(containerID.ReplaceAllString(path, "/CONTAINER/$1"), "/${1}POD/$3/")
}
