package decode

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/internal/apitype"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

const onTheClass = "set it on a StorageClass of the same name among the inputs"

// wishes answers the keys, in lower case, that people write in the hope that they exist.
var wishes = map[string]string{
	"reclaimpolicy":                 "set reclaimPolicy on a StorageClass of the same name among the inputs",
	"persistentvolumereclaimpolicy": "set reclaimPolicy on a StorageClass of the same name among the inputs",
	"mountoptions":                  onTheClass,
	"volumebindingmode":             onTheClass,
	"allowvolumeexpansion":          onTheClass,
	"default":                       "annotate a StorageClass of the same name with storageclass.kubernetes.io/is-default-class",
	"accessmodes":                   "remove it, since a local PV is always ReadWriteOnce",
	"size":                          "remove it, since a PV is as large as its device; a LocalVolumeSet can filter by minSize and maxSize",
	"capacity":                      "remove it, since a PV is as large as its device; a LocalVolumeSet can filter by minSize and maxSize",
	"affinity":                      "choose nodes with spec.nodeSelector.nodeSelectorTerms",
	"nodeaffinity":                  "choose nodes with spec.nodeSelector.nodeSelectorTerms",
	"nodes":                         "choose nodes with spec.nodeSelector.nodeSelectorTerms",
	"nodename":                      "choose nodes with spec.nodeSelector.nodeSelectorTerms",
	"matchlabels":                   "write each label under nodeSelectorTerms[].matchExpressions, with operator In",
	"devicenames":                   "list absolute paths under a LocalVolume's devicePaths",
	"deviceids":                     "list paths in /dev/disk/by-id under a LocalVolume's devicePaths",
	"mindevicecount":                "remove it, and check the count with kubectl localvolume status --min-per-node",
}

// ownKinds is where to look for a field that the object's own kind lacks.
var ownKinds = []reflect.Type{
	reflect.TypeFor[schemas.LocalVolume](), reflect.TypeFor[schemas.LocalVolumeSet](), reflect.TypeFor[schemas.RenderConfig](),
}

func (w *walker) fields(node *yaml.Node, want reflect.Type, path string) {
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		if fieldOf(want, key.Value) == nil {
			w.unknown(node, key, value, want, path)
		}
		if field := fieldOf(want, key.Value); field != nil {
			w.value(value, field, krm.Join(path, key.Value))
		}
	}
}

// unknown reports a key. An evident misspelling is renamed, so that its value gets checked too.
func (w *walker) unknown(parent, key, value *yaml.Node, within reflect.Type, parentPath string) {
	path, names := krm.Join(parentPath, key.Value), fieldNames(within)
	drop := func(remedy string) { w.drop(value, "unknown-field", path, "unknown field", remedy) }
	closest, home := finding.Closest(key.Value, names), findField(w.root, key.Value)
	wish := wishes[strings.ToLower(key.Value)]
	switch {
	case strings.HasPrefix(key.Value, "$"):
		w.drop(value, "patch-as-resource", path, "is a directive of a merge patch", "list it under patches in a kustomization")
	case closest != "" && (strings.EqualFold(closest, key.Value) || home == "" && wish == "" && otherHome(key.Value) == ""):
		if krm.Get(parent, closest) != nil {
			drop("did you mean " + closest + ", which is also set?")
			return
		}
		// A run that goes on in spite of errors must see the object as the API server would store it.
		if w.report.SetsAside() {
			drop("did you mean " + closest + "?")
			return
		}
		w.report.Add("unknown-field", w.item, path, "unknown field", "did you mean "+closest+"?")
		key.Value = closest
	case home != "":
		w.drop(value, "unknown-field", path, "misplaced field", "did you mean "+home+"?")
	case key.Value == "spec" && parentPath == "":
		drop("this kind has no spec, so move its fields to the top level")
	case wish != "":
		drop(wish)
	case within == reflect.TypeFor[corev1.NodeSelector]():
		drop(wishes["matchlabels"])
	case otherHome(key.Value) != "":
		drop("it belongs in " + otherHome(key.Value))
	default:
		drop("remove it, or use one of " + strings.Join(names, ", "))
	}
}

func otherHome(name string) string {
	for _, kind := range ownKinds {
		if path := findField(kind, name); path != "" {
			return "a " + kind.Name() + ", at " + path
		}
	}
	return ""
}

// findField returns the shallowest path in a type that ends in name, or "".
func findField(root reflect.Type, name string) string {
	type place struct {
		path string
		of   reflect.Type
	}
	for queue := []place{{"", root}}; len(queue) > 0; queue = queue[1:] {
		here := queue[0]
		for here.of.Kind() == reflect.Pointer || here.of.Kind() == reflect.Slice {
			if here.of.Kind() == reflect.Slice {
				here.path += "[]"
			}
			here.of = here.of.Elem()
		}
		if apitype.FieldsOf(here.of) == nil {
			continue
		}
		for _, field := range fieldNames(here.of) {
			if strings.EqualFold(field, name) {
				return krm.Join(here.path, field)
			}
			if field != "status" {
				queue = append(queue, place{krm.Join(here.path, field), fieldOf(here.of, field)})
			}
		}
	}
	return ""
}

// The server's own fields are stripped beforehand, so a key like one of them is a mistake.
var writtenMetadata = []string{"annotations", "finalizers", "generateName", "labels", "name", "namespace"}

// fieldOf returns the type of a struct's field by its JSON name, or nil.
func fieldOf(of reflect.Type, name string) reflect.Type {
	if of == reflect.TypeFor[metav1.ObjectMeta]() && !slices.Contains(writtenMetadata, name) {
		return nil
	}
	return apitype.FieldsOf(of).ByName[name].Type
}

func fieldNames(of reflect.Type) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(apitype.FieldsOf(of).ByName)), func(name string) bool { return fieldOf(of, name) == nil })
}
