package apitype

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// The parser would take minutes over the digits of 1e-999999999.
var hugeExponent = lazy.Regexp(`[eE][-+]?0*[1-9]\d{3}`)

// ParseQuantity reads a string or number as the API server does.
func ParseQuantity(node *yaml.Node) (resource.Quantity, bool) {
	text := node.Value
	if node.ShortTag() != yaml.NodeTagString {
		// The server sees a number in JSON's spelling: 1e3 is 1000, and so 1k.
		data, err := krm.JSON(node)
		if err != nil {
			return resource.Quantity{}, false
		}
		text = string(data)
	}
	if hugeExponent().MatchString(text) {
		return resource.Quantity{}, false
	}
	quantity, err := resource.ParseQuantity(strings.TrimSpace(text))
	return quantity, err == nil
}
