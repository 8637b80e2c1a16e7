package hardware

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// FromObjects is Read for objects in memory: Nodes and PersistentVolumes, typed or unstructured,
// and the other kinds unstructured. Those that tell nothing of hardware are left out.
// Typed objects are used as they are, not copied.
func FromObjects(objects []runtime.Object) (*Hardware, error) {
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
	{Group: "metal3.io", Kind: "BareMetalHost"}:                       (*contents).readMetal3,
	{Group: "metal3.io", Kind: "HardwareData"}:                        (*contents).readMetal3,
	{Group: "agent-install.openshift.io", Kind: "Agent"}:              (*contents).readAgent,
}

// endings has, by kind, a field that kubectl prints after all that is read, and its values other than a mapping. A device link has none.
var endings = map[string]struct {
	field string
	value func() *regexp.Regexp
}{
	"Node":                       {"status", lazy.Regexp(`^$`)},
	"PersistentVolume":           {"status.phase", lazy.Regexp(`^(Pending|Available|Bound|Released|Failed)$`)},
	"LocalVolumeDiscoveryResult": {"status.discoveredTimeStamp", lazy.Regexp(`T.*(Z|[+-]\d\d:\d\d)$`)},
	"BareMetalHost":              {"status.provisioning.state", lazy.Regexp(`^([^p]|p[^r]|pr[^o]|provision(ed|ing))`)},
	"HardwareData":               {"spec.hardware.systemVendor", lazy.Regexp(`^$`)},
	"Agent":                      {"status.inventory.memory", lazy.Regexp(`^$`)},
}

// object is one Kubernetes object, as JSON.
type object struct {
	data  []byte
	place finding.Place
}

const saveAgain = "save the object again with kubectl get -o yaml"

func (o object) decode(into any) error {
	if err := kjson.UnmarshalCaseSensitivePreserveInts(o.data, into); err != nil {
		return fault("wrong-type", o.place, strings.TrimPrefix(err.Error(), "json: "), saveAgain)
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
	var foreign []string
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
			foreign = append(foreign, id.Kind)
			return nearMiss(id, o.place)
		}
		known, o.place.Object = true, id.String()
		// A list shows a cut by lacking its kind. An object that kubectl printed by itself, at the file's end, has only its last field to show one.
		if root.Column == 1 && root.Style != yaml.FlowStyle && krm.Get(root, "metadata", "creationTimestamp") != nil && krm.LastLine(root) >= lastLine {
			end, ok := endings[id.Kind]
			if !ok {
				c.notes.add("%s ends with a device link, in which a cut would not show, so that is not used. Save device links as a list.", path)
				return nil
			}
			if last := krm.Get(root, strings.Split(end.field, ".")...); last == nil || last.Kind != yaml.MappingNode && !end.value().MatchString(last.Value) {
				return cutOff(o.place, "the "+id.Kind+" has no whole "+end.field)
			}
		}
		krm.Delete(root, "metadata", "managedFields")
		var err error
		if o.data, err = krm.JSON(root); err != nil {
			return fault("wrong-type", o.place, err.Error(), saveAgain)
		}
		return read(c, o)
	})
	if err != nil || foreign == nil {
		return err
	}
	if !known {
		return fault("unreadable", finding.Place{File: path}, "has only objects of kind "+some(schemas.Sorted(foreign))+", which tell nothing of hardware",
			"give --hardware only Nodes, PersistentVolumes, discovery results, BareMetalHosts, HardwareData, Agents, and the output of lsblk and ls")
	}
	c.notes.remark("%s has objects of kind %s, which tell nothing of hardware and were not read.", path, some(schemas.Sorted(foreign)))
	return nil
}

// nearMiss refuses an object that was meant to be of a kind that is read. Passed over, a PV would leave its disk looking free.
func nearMiss(id krm.ID, place finding.Place) error {
	for kind := range kinds {
		if device.Plain(norm.NFKC.String(id.Kind)) == device.Plain(kind.Kind) && (id.Group == kind.Group || id.Group == "") {
			return fault("wrong-api-version", place, "is a "+kind.Kind+" whose kind or apiVersion is damaged", saveAgain)
		}
	}
	return nil
}
