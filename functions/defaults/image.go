package defaults

import (
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
)

const (
	imageHost = `(?:(?:[a-zA-Z0-9][a-zA-Z0-9.-]*|\[[0-9a-fA-F:]+\])(?::\d+)?/)?`
	imagePart = `[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*`
)

// The server takes a reference that it cannot parse, such as the placeholder
// IMAGE, for one with a fixed tag. So the whole reference has to match.
var latestImage = lazy.Regexp(`^` + imageHost + imagePart + `(?:/` + imagePart + `)*(?::latest(?:@sha\d+:[0-9a-f]+)?)?$`)

// latest holds when the image in a field is tagged latest, or has neither tag nor digest.
func latest(field string) condition {
	return func(node *yaml.Node) bool { return latestImage().MatchString(krm.Text(node, field)) }
}
