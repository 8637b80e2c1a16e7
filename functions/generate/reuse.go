package generate

import (
	"encoding/json"

	"k8s.io/utils/lru"
	"sigs.k8s.io/kustomize/kyaml/yaml"
	k8syaml "sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// The clusters of a fleet have most generated objects in common. Each of these
// caches has all that its value depends on as the key, so no render shows in another.
var encodedObjects, classEntries = lru.New(64), lru.New(64)

// encode is krm.Encode.
func encode(object any) (*yaml.RNode, error) {
	const largest = 16 << 10
	text, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	if len(text) > largest {
		return krm.Encode(json.RawMessage(text))
	}
	if known, ok := encodedObjects.Get(string(text)); ok {
		return known.(*yaml.RNode).Copy(), nil
	}
	encoded, err := krm.Encode(json.RawMessage(text))
	if err == nil {
		encodedObjects.Add(string(text), encoded.Copy())
	}
	return encoded, err
}

// classEntry returns one class's part of the storageClassMap.
func classEntry(name string, config schemas.ClassConfig) ([]byte, error) {
	entry := map[string]schemas.ClassConfig{name: config}
	key, err := json.Marshal(entry)
	if err != nil {
		return nil, err
	}
	if known, ok := classEntries.Get(string(key)); ok {
		return known.([]byte), nil
	}
	text, err := k8syaml.Marshal(entry)
	if err == nil {
		classEntries.Add(string(key), text)
	}
	return text, err
}
