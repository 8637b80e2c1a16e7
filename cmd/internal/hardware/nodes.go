package hardware

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/placement"
)

// assemble sorts what the files hold by node, and adds up the sources about each.
func assemble(files []*contents) (*Hardware, error) {
	var all contents
	for _, c := range files {
		all.sources, all.nodes, all.pvs = append(all.sources, c.sources...), append(all.nodes, c.nodes...), append(all.pvs, c.pvs...)
		all.remote = append(all.remote, c.remote...)
		all.links, all.hints = append(all.links, c.links...), append(all.hints, c.hints...)
		all.notes, all.faults = append(all.notes, c.notes...), append(all.faults, c.faults...)
	}
	objects := newest(&all, all.nodes, func(a, b *corev1.Node) bool {
		return maps.Equal(a.Labels, b.Labels) && equality.Semantic.DeepEqual(a.Spec.Taints, b.Spec.Taints)
	})
	nodes := map[string]*Node{}
	node := func(name string) *Node {
		if nodes[name] == nil {
			nodes[name] = &Node{Name: name, Object: objects[name]}
		}
		return nodes[name]
	}
	for name := range objects {
		node(name)
	}
	nodeOf := nodeFinder(objects)
	pvs, orphans := all.volumes()
	var roaming []*PV
	for _, pv := range pvs {
		pv.Unlinked = pv.Annotations[UnlinkedAnnotation] == "true"
		switch name := nodeOf(pv); {
		case name == "":
			roaming = append(roaming, pv)
		case pv.Foreign():
			node(name).OtherPVs = append(node(name).OtherPVs, pv)
		default:
			node(name).PVs = append(node(name).PVs, pv)
		}
	}
	for name, links := range orphans {
		if name == "" {
			all.notes.add("The device link %s has no PV and does not say which node it is on, so it is left out.", links[0].Name)
		} else if nodes[name] != nil || len(objects) == 0 {
			node(name).Orphans = links
		}
	}
	hardware := &Hardware{}
	sources := all.place(nodes)
	if len(all.faults) > 0 {
		return nil, all.faults
	}
	for name, about := range sources {
		n := node(name)
		for _, s := range about {
			if s.savedAfter != nil {
				n.SavedAfter = s.savedAfter
			}
			if !s.date.IsZero() && (hardware.Date.IsZero() || s.date.Before(hardware.Date)) {
				hardware.Date = s.date.UTC()
			}
		}
	}
	hardware.Nodes = slices.SortedFunc(maps.Values(nodes), func(a, b *Node) int { return strings.Compare(a.Name, b.Name) })
	hardware.Mismatches = mismatches(hardware.Nodes, sources)
	handles := indexHandles(all.remote)
	remarks := krm.Each(hardware.Nodes, func(n *Node) (remarks notes) {
		n.Host, remarks = merge(n.Name, sources[n.Name])
		for _, d := range n.Disks {
			d.Attached = handles.attached(d)
		}
		if about := sources[n.Name]; n.Object == nil && len(objects) > 0 && len(about) > 0 {
			remarks.add("%s is about %s, and no Node has that name. If it is another node's, rename the file or correct the host name.", about[0].label, n.Name)
		}
		return remarks
	})
	for _, pv := range roaming {
		if !hardware.spread(pv) {
			all.notes.add("The PV %s does not say which node it is on, and is left out.", pv.Name)
		}
	}
	said := slices.Concat(all.notes, slices.Concat(remarks...))
	hardware.Notes = said.sentences()
	hardware.Gaps = slices.DeleteFunc(said, func(one note) bool { return !one.gap }).sentences()
	return hardware, nil
}

// spread gives another's PV that names no one node to each that its affinity allows and that may have its device.
// It reports whether there is any.
func (h *Hardware) spread(pv *PV) (placed bool) {
	affinity := placement.NewSelector(pv.affinity())
	allowed := slices.DeleteFunc(slices.Clone(h.Nodes), func(n *Node) bool { return !pv.Foreign() || !affinity.On(n.Name, n.Object).Possible() })
	for _, n := range allowed {
		if _, exists := n.Resolve(pv.Target()); exists.Possible() || pv.Target() == "" || len(allowed) == 1 {
			n.OtherPVs, placed = append(n.OtherPVs, pv), true
		}
	}
	return placed
}

// volumes returns the PVs, sorted by name and each once, with their device links. The other device links are returned by node.
func (c *contents) volumes() (_ []*PV, orphans map[string][]*DeviceLink) {
	pvs := newest(c, c.pvs, func(a, b *PV) bool {
		return a.OwnerID() == b.OwnerID() && a.Claim() == b.Claim() && a.Status.Phase == b.Status.Phase && a.KernelName() == b.KernelName() &&
			a.Path() == b.Path() && a.Spec.PersistentVolumeReclaimPolicy == b.Spec.PersistentVolumeReclaimPolicy
	})
	linked, orphans := map[*PV]bool{}, map[string][]*DeviceLink{}
	for _, saved := range c.links {
		link := &DeviceLink{saved.Metadata.Namespace, saved.Metadata.Name, saved.Status.CurrentLinkTarget, schemas.Sorted(saved.Status.ValidLinkTargets)}
		switch pv := pvs[cmp.Or(saved.Spec.PersistentVolumeName, link.Name)]; {
		case pv == nil:
			orphans[saved.Spec.NodeName] = append(orphans[saved.Spec.NodeName], link)
		case !linked[pv]:
			linked[pv], pv.Link = true, link
		case !reflect.DeepEqual(pv.Link, link):
			pv.Link = nil
			c.notes.add("The PV %s has two device links that differ, so neither is used.", pv.Name)
		}
	}
	return slices.SortedFunc(maps.Values(pvs), func(a, b *PV) int { return strings.Compare(a.Name, b.Name) }), orphans
}

// newest returns objects by name. Of two that differ it takes the later version, and it is a fault if nothing tells which that is.
func newest[T metav1.Object](c *contents, objects []found[T], same func(a, b T) bool) map[string]T {
	kept, places := map[string]T{}, map[string]finding.Place{}
	for _, next := range objects {
		name := next.object.GetName()
		if earlier, seen := kept[name]; seen {
			if same(earlier, next.object) {
				continue
			}
			a, errA := strconv.ParseUint(earlier.GetResourceVersion(), 10, 64)
			b, errB := strconv.ParseUint(next.object.GetResourceVersion(), 10, 64)
			if errA != nil || errB != nil || a == b || earlier.GetUID() != next.object.GetUID() {
				c.faults = append(c.faults, finding.New("duplicate-object", next.place, "differs from "+places[name].Source(), oneCluster))
				continue
			}
			c.notes.remark("%s differs between %s and %s. The later version is used.", next.place.Object, places[name].File, next.place.File)
			if a > b {
				continue
			}
		}
		kept[name], places[name] = next.object, next.place
	}
	return kept
}

const oneCluster = "keep only the newer one, or if they are of two clusters, give each cluster hardware of its own"
