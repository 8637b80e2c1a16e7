package hardware

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/functions/reach"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// FromObjects is Read for objects in memory: Nodes and PersistentVolumes, typed or unstructured,
// and the other kinds unstructured. Those that tell nothing of hardware are left out.
// Typed objects are used as they are, not copied.
func FromObjects(objects []runtime.Object) (*reach.Hardware, error) {
	c := &contents{}
	for _, given := range objects {
		switch typed := given.(type) {
		case *corev1.Node:
			c.nodes = append(c.nodes, found[*corev1.Node]{typed, finding.Place{Object: "Node/" + typed.Name}})
		case *corev1.PersistentVolume:
			c.addPV(typed, finding.Place{Object: "PersistentVolume/" + typed.Name})
		case metav1.Object:
			kind := given.GetObjectKind().GroupVersionKind()
			if read := kinds[krm.ID{Group: kind.Group, Kind: kind.Kind}]; read != nil {
				data, err := json.Marshal(given)
				if err == nil {
					err = read(c, object{data: data, place: finding.Place{Object: kind.Kind + "/" + typed.GetName()}})
				}
				c.keep("", err)
			}
		}
	}
	return assemble([]*contents{c})
}

// kinds has a reader for each kind of object that tells of hardware.
var kinds = map[krm.ID]func(*contents, object) error{
	{Kind: "Node"}:             (*contents).readNode,
	{Kind: "PersistentVolume"}: (*contents).readPV,
	{Group: schemas.StorageGroup, Kind: "LocalVolumeDeviceLink"}:      (*contents).readDeviceLink,
	{Group: schemas.StorageGroup, Kind: "LocalVolumeDiscoveryResult"}: (*contents).readDiscovery,
	{Group: "metal3.io", Kind: "BareMetalHost"}:                       (*contents).readBareMetalHost,
	{Group: "metal3.io", Kind: "HardwareData"}:                        (*contents).readHardwareData,
	{Group: "agent-install.openshift.io", Kind: "Agent"}:              (*contents).readAgent,
}

// object is one Kubernetes object, as JSON.
type object struct {
	data  []byte
	place finding.Place
	// mayBeCut is whether the object is as kubectl printed it, and the file ends with it.
	mayBeCut bool
}

func (o object) decode(into any) error {
	if err := kjson.UnmarshalCaseSensitivePreserveInts(o.data, into); err != nil {
		return fault("wrong-type", o.place, strings.TrimPrefix(err.Error(), "json: "), "save the object again with kubectl get -o yaml")
	}
	return nil
}

// label names the object in a note.
func (o object) label() string {
	if o.place.File == "" {
		return o.place.Object
	}
	return o.place.Object + " in " + o.place.File
}

func (c *contents) readObjects(path string, text []byte) error {
	var foreign string
	known, lastLine := false, bytes.Count(bytes.TrimRight(text, " \n"), []byte("\n"))+1
	err := input.EachObject(path, text, func(item *yaml.RNode) error {
		id, root := krm.Identify(item), item.YNode()
		o := object{place: finding.Place{File: path, Line: root.Line}}
		read := kinds[krm.ID{Group: id.Group, Kind: id.Kind}]
		switch {
		case root.Kind == yaml.MappingNode && item.Field("items") != nil && id.Name == "":
			return cutOff(o.place, `kubectl ends a list with "kind: List", which this one lacks`)
		case id.Kind == "" || id.Name == "" && (read != nil || krm.Text(root, "apiVersion") == ""):
			return fault("not-an-object", o.place, "is no Kubernetes object, since it lacks a kind or a name, or is cut off", collect)
		case read == nil:
			foreign = id.String()
			return nil
		}
		known, o.place.Object = true, id.String()
		// Where an object ends is told by its last field, so this comes before any is dropped.
		o.mayBeCut = root.Column == 1 && root.Style != yaml.FlowStyle && krm.Get(root, "metadata", "creationTimestamp") != nil && endLine(root) >= lastLine
		krm.Delete(root, "metadata", "managedFields")
		var err error
		if o.data, err = krm.JSON(root); err != nil {
			return fault("wrong-type", o.place, err.Error(), "save the object again with kubectl get -o yaml")
		}
		return read(c, o)
	})
	if err == nil && !known && foreign != "" {
		return fault("unreadable", finding.Place{File: path}, fmt.Sprintf("has %s, but no object that tells of hardware", foreign),
			"give --hardware only Nodes, PersistentVolumes, discovery results, BareMetalHosts, HardwareData, Agents, and the output of lsblk and ls")
	}
	return err
}

func endLine(node *yaml.Node) int {
	for len(node.Content) > 0 {
		node = node.Content[len(node.Content)-1]
	}
	return node.Line
}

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
	if o.mayBeCut && !strings.Contains(" Pending Available Bound Released Failed ", " "+string(pv.Status.Phase)+" ") {
		return cutOff(o.place, "the PersistentVolume has no status.phase")
	}
	c.addPV(pv, o.place)
	return nil
}

func (c *contents) addPV(volume *corev1.PersistentVolume, place finding.Place) {
	if pv := reach.NewPV(volume); pv != nil {
		c.pvs = append(c.pvs, found[*reach.PV]{pv, place})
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
	link := &deviceLink{}
	if err := o.decode(link); err != nil {
		return err
	}
	link.ObjectMeta = metav1.ObjectMeta{Name: link.Name}
	c.links = append(c.links, link)
	return nil
}
