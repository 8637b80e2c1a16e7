package generate

import (
	"encoding/json"

	"k8s.io/utils/lru"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// encoded has recent objects, since a fleet's clusters have most of theirs in common. The key is the whole content,
// and only copies leave it, so renders cannot affect each other.
var encoded = lru.New(64)

// encode is krm.Encode, except that it copies an object that it has seen, which is quicker.
func encode(object any) *yaml.RNode {
	const largest = 16 << 10
	text, err := json.Marshal(object)
	if err != nil || len(text) > largest {
		return krm.Encode(object)
	}
	known, ok := encoded.Get(string(text))
	if !ok {
		known = krm.Encode(json.RawMessage(text))
		encoded.Add(string(text), known)
	}
	return known.(*yaml.RNode).Copy()
}
