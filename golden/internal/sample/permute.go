package sample

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// defaults lists, by kind and path, the values that may be written or left out.
var defaults = map[string]map[string]string{
	"LocalVolume.spec":                        {"logLevel": "Normal", "managementState": "Managed", "tolerations": "[]"},
	"LocalVolume.spec.storageClassDevices":    {"volumeMode": "Filesystem", "forceWipeDevicesAndDestroyAllData": "false", "fsType": `""`},
	"LocalVolume.spec.tolerations":            {"operator": "Equal", "value": `""`},
	"LocalVolumeSet.spec":                     {"volumeMode": "Filesystem", "deviceExclusionSpec": "{}", "maxDeviceCount": "null"},
	"LocalVolumeSet.spec.deviceInclusionSpec": {"minSize": "1024Mi", "deviceTypes": "[disk]", "models": "[]"},
	"LocalVolumeSet.spec.tolerations":         {"operator": "Equal"},
	"LocalVolumeDiscovery.spec.tolerations":   {"operator": "Equal"},
	"RenderConfig.spec":                       {"platform": "openshift", "crds": "true", "monitoring": "false", "tls": "{minVersion: VersionTLS12}", "nodeSelector": "null"},
	"RenderConfig.spec.tolerations":           {"operator": "Equal"},
}

// Permute returns the documents of a YAML stream with the same meaning and
// another spelling: documents, keys and set-like lists are shuffled, and
// defaults are written or left out. Each document ends in a newline.
func Permute(stream []byte, seed uint64) ([]string, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	objects, err := kio.FromBytes(stream)
	if err != nil {
		return nil, err
	}
	documents := make([]string, len(objects))
	for i, object := range objects {
		id := krm.Identify(object)
		own := id.Group == "local.storage.openshift.io" || id.Group == "lvrender.dev"
		permute(object.YNode(), id.Kind, own, random)
		if documents[i], err = object.String(); err != nil {
			return nil, err
		}
	}
	shuffle(documents, random)
	return documents, nil
}

// Join makes one stream of documents.
func Join(documents []string) []byte { return []byte(strings.Join(documents, "---\n")) }

// permute shuffles lists only in lvrender's own kinds, where every list is a set.
func permute(node *yaml.Node, path string, own bool, random *rand.Rand) {
	if node.Kind == yaml.SequenceNode {
		for _, child := range node.Content {
			permute(child, path, own, random)
		}
		if own {
			shuffle(node.Content, random)
		}
	}
	if node.Kind != yaml.MappingNode {
		return
	}
	for _, key := range slices.Sorted(maps.Keys(defaults[path])) {
		value, written := yaml.MustParse(defaults[path][key]).YNode(), krm.Get(node, key)
		switch {
		case random.IntN(2) == 0:
		case written == nil:
			krm.Set(node, value, key)
		case written.Kind == yaml.ScalarNode && written.Value == value.Value:
			krm.Delete(node, key)
		}
	}
	pairs := slices.Collect(slices.Chunk(node.Content, 2))
	for _, pair := range pairs {
		permute(pair[1], path+"."+pair[0].Value, own, random)
	}
	shuffle(pairs, random)
	node.Content = slices.Concat(pairs...)
}

func shuffle[T any](items []T, random *rand.Rand) {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}
