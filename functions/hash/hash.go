// Package hash computes the hash of an object's payload. A stored object hashes
// as the manifest that it was made from does, provided that the manifest has
// its defaults filled. The payload and its encoding are frozen; docs/output.md
// defines both.
package hash

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Of returns the SHA-256 of an object's payload, in lower-case hex. It leaves
// the object as it is, and the order of every list counts.
func Of(object *yaml.RNode) (string, error) {
	value, err := krm.Value(payload(object))
	if err != nil {
		return "", fmt.Errorf("%s: %w", krm.Identify(object), err)
	}
	sum := sha256.Sum256(encode(nil, value))
	return hex.EncodeToString(sum[:]), nil
}

// Filter annotates every item with the hash of its payload.
type Filter struct{}

// Filter implements kio.Filter.
func (Filter) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	for _, item := range items {
		sum, err := Of(item)
		if err != nil {
			return nil, err
		}
		krm.Set(item.YNode(), krm.String(sum), "metadata", "annotations", schemas.SpecHashAnnotation)
	}
	return items, nil
}
