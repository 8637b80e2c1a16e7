package scaffold

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
)

const classPrefix = "local-"

// mostShared is how many disks the nodes may list together. It keeps a volume well below the size that kubectl apply can handle.
const mostShared = 500

// volume is one LocalVolume, which has one class.
type volume struct {
	Name, Class, Remark string
	Hosts               []string
	Taints              []corev1.Taint
	Entries             []entry
}

type entry struct{ Path, Comment string }

// describe fills in the volumes for the hardware's blank disks, and the remarks on its other devices.
func (in *draft) describe(known *hardware.Hardware, oneClass string) {
	nodes := Choose(known)
	all := slices.Concat(nodes...)
	classOf := func(c *Candidate) string { return cmp.Or(oneClass, classPrefix+Kind(c.Disk)) }
	unique, sizes := uniquePaths(all), map[string]int{}
	for _, c := range all {
		if c.Obstacle == "" {
			sizes[classOf(c)]++
		}
	}
	volumes, pvs := map[string]*volume{}, 0
	for i, candidates := range nodes {
		node := known.Nodes[i]
		others, byClass := remarks{Node: finding.Printable(node.Name)}, map[string][]*Candidate{}
		for _, c := range candidates {
			if c.Obstacle == "" {
				byClass[classOf(c)] = append(byClass[classOf(c)], c)
			} else {
				others.Lines = append(others.Lines, sentence(c.title()+": "+c.Obstacle))
			}
		}
		if in.unlisted += len(others.Lines); len(node.Disks) == 0 {
			others.Lines = append(others.Lines, sentence("The hardware does not tell this node's disks"+askLsblk))
		}
		if others.Lines != nil {
			in.Others = append(in.Others, others)
		}
		for class, disks := range byClass {
			name, remark := class, ""
			switch {
			// A volume tries each of its paths on each of its nodes.
			case len(nodes) > 1 && slices.ContainsFunc(disks, func(c *Candidate) bool { return !unique(c) }):
				name, remark = volumeName(class, node.Name), "Add no other node here: one of these paths can mean another disk there."
			case sizes[class] > mostShared:
				name = volumeName(class, node.Name)
			case slices.ContainsFunc(disks, func(c *Candidate) bool { return !device.IsByID(c.Paths[0]) }):
				remark = "Give another node a volume of its own: a by-path path names a slot, which holds another disk there."
			}
			volumes[name] = cmp.Or(volumes[name], &volume{Name: name, Class: class, Remark: remark})
			volumes[name].add(disks)
		}
		pvs += len(node.PVs)
	}
	in.Volumes = slices.SortedFunc(maps.Values(volumes), func(a, b *volume) int { return strings.Compare(a.Name, b.Name) })
	in.notes = known.Notes
	if pvs > 0 {
		in.notes = append(in.notes, fmt.Sprintf(`This cluster has %s from a diskmaker already, and the new input lacks their volumes. Read "lvrender explain migration" before you sync it.`, report.Count(pvs, "PV")))
	} else if len(in.Volumes) > 0 && !hasNodes(known) {
		in.notes = append(in.notes, `The hardware has no Node objects, so nodes are named after their files, and PVs are not known. `+
			`A disk that has a PV can look blank: if the cluster has local PVs, add the output of "kubectl localvolume hardware" and run init again.`)
	}
}

func (v *volume) add(disks []*Candidate) {
	node := disks[0].Node
	v.Hosts = append(v.Hosts, node.Object.Labels[corev1.LabelHostname])
	for _, c := range disks {
		v.Entries = append(v.Entries, entry{c.Paths[0], finding.Printable(strings.Join(append([]string{strings.TrimSpace(node.Name + " " + c.Name)}, c.Looks()...), ", "))})
	}
	for _, taint := range node.Object.Spec.Taints {
		taint.TimeAdded = nil
		if _, lasting := survey.NewDiskmaker(&corev1.PodSpec{}).Repelled(&corev1.Node{Spec: corev1.NodeSpec{Taints: []corev1.Taint{taint}}}); lasting && !slices.Contains(v.Taints, taint) {
			v.Taints = append(v.Taints, taint)
		}
	}
}

// Kind says what sort of disk it is, such as ssd. That ends the name of its class.
func Kind(d *device.Disk) string {
	switch {
	case strings.HasPrefix(d.Name, "nvme"), slices.ContainsFunc(d.Links, func(link string) bool { return strings.HasPrefix(link, byID+"nvme-") }):
		return "nvme"
	case !d.Rotational.Possible():
		return "ssd"
	// The virtio driver calls every disk rotational.
	case d.Rotational.Sure() && !strings.HasPrefix(d.Name, "vd"):
		return "hdd"
	}
	return "disk"
}

// Looks returns the model and the size, as far as they are known.
func (c *Candidate) Looks() (parts []string) {
	if c.Model.Value != "" {
		parts = append(parts, c.Model.Value)
	}
	if c.Size > 0 {
		parts = append(parts, device.HumanSize(c.Size))
	}
	return parts
}

// title names a device that is not listed, with the path under which the user could list it.
func (c *Candidate) title() string {
	details := c.Looks()
	if len(c.Paths) > 0 && c.Name != "" {
		details = append(details, c.Paths[0])
	}
	if details == nil {
		return c.String()
	}
	return c.String() + " (" + strings.Join(details, ", ") + ")"
}

// uniquePaths returns a test of whether a disk's path leads nowhere on any other node. A by-path path
// names a slot that every node may have, and virtual machines give their disks the same serial numbers.
func uniquePaths(all []*Candidate) func(*Candidate) bool {
	nodes := map[string]*hardware.Node{}
	shared := map[string]bool{}
	for _, c := range all {
		for _, key := range append([]string{c.Serial.Value, worldWideName(c.Disk)}, c.Links...) {
			shared[key] = shared[key] || nodes[key] != nil && nodes[key] != c.Node
			nodes[key] = c.Node
		}
	}
	return func(c *Candidate) bool {
		path := c.Paths[0]
		return !shared[path] && (path == worldWideName(c.Disk) || device.IsByID(path) && c.Serial.Value != "" && !shared[c.Serial.Value])
	}
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// volumeName names the volume of one class on one node. A hash keeps names apart that had to be changed or cut.
func volumeName(class, node string) string {
	name := class + "-" + node
	if len(name) <= validation.LabelValueMaxLength && len(validation.IsDNS1123Subdomain(name)) == 0 {
		return name
	}
	hash := fnv.New32a()
	hash.Write([]byte(name))
	name = notInName.ReplaceAllString(strings.ToLower(name), "-")
	return fmt.Sprintf("%.54s-%08x", name, hash.Sum32())
}
