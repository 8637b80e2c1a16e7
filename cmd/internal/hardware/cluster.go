package hardware

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/schemas/finding"
)

func (c *contents) readNode(o object) error {
	// A Node's status is most of its size, and says nothing of disks.
	var node struct {
		metav1.ObjectMeta `json:"metadata"`
		Spec              corev1.NodeSpec `json:"spec"`
	}
	if err := o.decode(&node); err != nil {
		return err
	}
	kept := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: node.Name, Labels: node.Labels, UID: node.UID, ResourceVersion: node.ResourceVersion}}
	kept.Spec = corev1.NodeSpec{Taints: node.Spec.Taints, Unschedulable: node.Spec.Unschedulable}
	c.nodes = append(c.nodes, found[*corev1.Node]{kept, o.place})
	return nil
}

func (c *contents) readPV(o object) error {
	pv := &corev1.PersistentVolume{}
	if err := o.decode(pv); err != nil {
		return err
	}
	// The annotation doubles the size of a PV, and a large cluster has tens of thousands.
	delete(pv.Annotations, corev1.LastAppliedConfigAnnotation)
	c.addPV(pv, o.place)
	return nil
}

func (c *contents) addPV(volume *corev1.PersistentVolume, place finding.Place) {
	if pv := (&PV{PersistentVolume: volume}); IsLocal(volume.Spec.PersistentVolumeSource) {
		c.pvs = append(c.pvs, found[*PV]{pv, place})
	} else {
		c.remote = append(c.remote, pv)
	}
}

// Name is all that is saved of the metadata of a device link or a discovery result.
type Name struct {
	Name      string `json:"name"`
	Namespace string `json:"namespace"`
}

// SavedLink is the fields of a LocalVolumeDeviceLink that tell its PV, its node and its disk's names.
type SavedLink struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        Name `json:"metadata"`
	Spec            struct {
		NodeName             string `json:"nodeName,omitempty"`
		PersistentVolumeName string `json:"persistentVolumeName,omitempty"`
	} `json:"spec"`
	Status struct {
		CurrentLinkTarget string   `json:"currentLinkTarget"`
		ValidLinkTargets  []string `json:"validLinkTargets"`
	} `json:"status"`
}

func (c *contents) readDeviceLink(o object) error {
	link := &SavedLink{}
	if err := o.decode(link); err != nil {
		return err
	}
	c.links = append(c.links, link)
	return nil
}
