package hardware

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/schemas/finding"
)

func (c *contents) readNode(o object) error {
	// A Node's status is most of its size, and says nothing of disks.
	var node struct {
		metav1.ObjectMeta `json:"metadata"`
		Spec              *corev1.NodeSpec `json:"spec"`
		Status            *struct{}        `json:"status"`
	}
	if err := o.decode(&node); err != nil {
		return err
	}
	if o.mayBeCut && node.Status == nil {
		return cutOff(o.place, "the Node has no status, so labels or taints may be missing")
	}
	kept := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: node.Name, Labels: node.Labels, UID: node.UID, ResourceVersion: node.ResourceVersion}}
	if node.Spec != nil {
		kept.Spec = corev1.NodeSpec{Taints: node.Spec.Taints, Unschedulable: node.Spec.Unschedulable}
	}
	c.nodes = append(c.nodes, found[*corev1.Node]{kept, o.place})
	return nil
}

func (c *contents) readPV(o object) error {
	pv := &corev1.PersistentVolume{}
	if err := o.decode(pv); err != nil {
		return err
	}
	phases := []corev1.PersistentVolumePhase{corev1.VolumePending, corev1.VolumeAvailable, corev1.VolumeBound, corev1.VolumeReleased, corev1.VolumeFailed}
	if o.mayBeCut && !slices.Contains(phases, pv.Status.Phase) {
		return cutOff(o.place, "the PersistentVolume has no status.phase")
	}
	// The PVs of a node are much alike, and a large cluster has tens of thousands.
	delete(pv.Annotations, corev1.LastAppliedConfigAnnotation)
	pv.Labels = share(c, fmt.Sprintf("labels %q", pv.Labels), pv.Labels)
	pv.Finalizers = share(c, fmt.Sprintf("finalizers %q", pv.Finalizers), pv.Finalizers)
	if len(pv.Spec.Capacity) == 1 {
		pv.Spec.Capacity = share(c, "capacity "+pv.Spec.Capacity.Storage().String(), pv.Spec.Capacity)
	}
	if affinity := pv.Spec.NodeAffinity; affinity != nil {
		key, err := affinity.Marshal()
		if err != nil {
			return err
		}
		pv.Spec.NodeAffinity = share(c, "affinity "+string(key), affinity)
	}
	c.addPV(pv, o.place)
	return nil
}

// share returns the first value that was given with the key. Nothing may change it afterwards.
func share[T any](c *contents, key string, value T) T {
	if first, ok := c.shared[key].(T); ok {
		return first
	}
	if c.shared == nil {
		c.shared = map[string]any{}
	}
	c.shared[key] = value
	return value
}

func (c *contents) addPV(volume *corev1.PersistentVolume, place finding.Place) {
	if pv := NewPV(volume); pv != nil {
		c.pvs = append(c.pvs, found[*PV]{pv, place})
	} else if spec := volume.Spec; spec.Local != nil && strings.HasPrefix(spec.Local.Path, "/dev/") && spec.NodeAffinity != nil {
		c.otherPVs = append(c.otherPVs, volume)
	}
}

// deviceLink is the diskmaker's record of where a PV's symlink leads.
type deviceLink struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		PersistentVolumeName string `json:"persistentVolumeName"`
	} `json:"spec"`
	Status struct {
		CurrentLinkTarget string   `json:"currentLinkTarget"`
		ValidLinkTargets  []string `json:"validLinkTargets"`
	} `json:"status"`
}

func (c *contents) readDeviceLink(o object) error {
	if o.mayBeCut {
		// Its last field is the list of paths, and a shorter list would rule out paths that the disk has.
		c.notes.add("%s ends with a device link, in which a cut would not show, so that is not used. Save device links as a list.", o.place.File)
		return nil
	}
	link := &deviceLink{}
	if err := o.decode(link); err != nil {
		return err
	}
	link.ObjectMeta = metav1.ObjectMeta{Name: link.Name}
	c.links = append(c.links, link)
	return nil
}
