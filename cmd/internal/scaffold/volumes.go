package scaffold

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/lazy"
)

const classPrefix = "local-"

// mostShared is how many disks the nodes may list together. It keeps a volume well below the size that kubectl apply can handle.
const mostShared = 500

// mostNamed is how many nodes or clusters a sentence names.
const mostNamed = 10

// volume is one LocalVolume, which has one class.
type volume struct {
	Name, Class, Remark string
	Hosts               []string
	Taints              []corev1.Taint
	Entries             []entry
}

type entry struct{ Path, Comment string }

// describe fills in the volumes for the hardware's blank disks, and the remarks on its other devices.
func (in *draft) describe(known *hardware.Hardware, options Options) {
	nodes := choose(known, options.AssumeBlank)
	all := slices.Concat(nodes...)
	classOf := func(c *Candidate) string { return cmp.Or(options.Class, classPrefix+Kind(c.Disk)) }
	unique, sizes := uniquePaths(all), map[string]int{}
	for _, c := range all {
		if c.Obstacle == "" {
			sizes[classOf(c)]++
		}
		if c.Obstacle == "" && c.assumed {
			in.Assumed = append(in.Assumed, c.Node.Name+":"+c.Path())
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
			others.Lines = append(others.Lines, sentence("The hardware does not tell this node's disks"+device.AskLsblk))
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
		pvs, in.nodes = pvs+len(node.PVs), append(in.nodes, node.Name)
	}
	in.Volumes = slices.SortedFunc(maps.Values(volumes), func(a, b *volume) int { return strings.Compare(a.Name, b.Name) })
	in.notes = slices.Concat(known.Notes, untoldNotes(all, options.AssumeBlank))
	if pvs > 0 {
		in.notes = append(in.notes, fmt.Sprintf(`This cluster has %s from a diskmaker already, and the new input lacks their volumes. Read "lvrender explain migration" before you sync it.`, report.Count(pvs, "PV")))
	} else if len(in.Volumes) > 0 && !hasNodes(known) {
		in.notes = append(in.notes, `The hardware has no Node objects, so nodes are named after their files, and PVs are not known. `+
			`A disk that has a PV can look blank: if the cluster has local PVs, add the output of "kubectl localvolume hardware" and run init again.`)
	}
}

// untoldNotes says what became of the disks whose contents the hardware does not tell.
func untoldNotes(all []*Candidate, assumeBlank bool) []string {
	var nodes []string
	for _, c := range all {
		if untold(c.Disk) && unsuited(c.Disk) == "" && (!assumeBlank || !tellsSystem(c.Node)) {
			nodes = append(nodes, c.Node.Name)
		}
	}
	named := finding.Printable(finding.Few(slices.Compact(nodes), mostNamed))
	switch {
	case nodes == nil:
		return nil
	case assumeBlank:
		return []string{"No disk of " + named + " is taken for blank, since " + unknownSystem + ". Set the host's rootDeviceHints or installation disk, and save it again."}
	}
	return []string{"The hardware does not tell what is on disks of " + named + ". If you know that they hold nothing, delete what init wrote and run it with --assume-blank."}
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
	case strings.HasPrefix(d.Name, "nvme"), slices.ContainsFunc(d.Links, func(link string) bool { return strings.HasPrefix(link, "/dev/disk/by-id/nvme-") }):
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
		for _, key := range append([]string{c.Serial.Value, c.WWNLink()}, c.Links...) {
			shared[key] = shared[key] || nodes[key] != nil && nodes[key] != c.Node
			nodes[key] = c.Node
		}
	}
	return func(c *Candidate) bool {
		path := c.Paths[0]
		return !shared[path] && (path == c.WWNLink() || device.IsByID(path) && c.Serial.Value != "" && !shared[c.Serial.Value])
	}
}

var notInName = lazy.Regexp(`[^a-z0-9]+`)

// volumeName names the volume of one class on one node. A hash keeps names apart that had to be changed or cut.
func volumeName(class, node string) string {
	name := class + "-" + node
	if len(name) <= validation.LabelValueMaxLength && len(validation.IsDNS1123Subdomain(name)) == 0 {
		return name
	}
	hash := fnv.New32a()
	hash.Write([]byte(name))
	name = notInName().ReplaceAllString(strings.ToLower(name), "-")
	return fmt.Sprintf("%.54s-%08x", name, hash.Sum32())
}
