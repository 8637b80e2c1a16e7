package diff

import (
	"bytes"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/render/output"
)

const (
	hidden        = "(hidden)"
	hiddenChanged = "(hidden, changed)"
)

// secretFields hold a Secret's values. Annotations do too: kubectl and OpenShift copy the data there.
var secretFields = [][]string{{"data"}, {"stringData"}, {"metadata", "annotations"}}

// mayHoldSecret goes by the file's name, which begins with the kind, and for a Policy by its text too.
func mayHoldSecret(name string, before, after []byte) bool {
	kind := []byte("kind: Secret")
	return strings.HasPrefix(name, "secret_") || isPolicy(name) && (bytes.Contains(before, kind) || bytes.Contains(after, kind))
}

// masked hides the values of a document's Secrets, and marks those that the earlier document has otherwise.
func masked(document, earlier []byte) string {
	if len(document) == 0 {
		return ""
	}
	root, err := yaml.Parse(string(document))
	if err != nil {
		return hidden + "\n"
	}
	old := map[krm.ID]*yaml.Node{}
	if parsed, err := yaml.Parse(string(earlier)); err == nil {
		for _, secret := range secretsIn(parsed) {
			old[krm.Identify(secret)] = secret.YNode()
		}
	}
	for _, secret := range secretsIn(root) {
		hide(secret, old[krm.Identify(secret)])
	}
	text, err := output.Document(root)
	if err != nil {
		return hidden + "\n"
	}
	return string(text)
}

// secretsIn returns the Secrets at any depth of a Policy. Any other document is taken for a Secret itself.
func secretsIn(root *yaml.RNode) (secrets []*yaml.RNode) {
	if krm.Text(root.YNode(), "kind") != "Policy" {
		return []*yaml.RNode{root}
	}
	var visit func(*yaml.Node)
	visit = func(node *yaml.Node) {
		if node.Kind == yaml.MappingNode && krm.Text(node, "kind") == "Secret" {
			secrets = append(secrets, yaml.NewRNode(node))
		}
		for _, child := range node.Content {
			visit(child)
		}
	}
	visit(root.YNode())
	return secrets
}

func hide(secret *yaml.RNode, old *yaml.Node) {
	for _, keys := range secretFields {
		values := krm.Get(secret.YNode(), keys...)
		if values == nil {
			continue
		}
		if values.Kind != yaml.MappingNode {
			*values = *mask(values, krm.Get(old, keys...))
			continue
		}
		for i := 0; i < len(values.Content); i += 2 {
			values.Content[i+1] = mask(values.Content[i+1], krm.Get(krm.Get(old, keys...), values.Content[i].Value))
		}
	}
}

func mask(value, earlier *yaml.Node) *yaml.Node {
	if earlier != nil {
		ours, _ := krm.JSON(value)
		if theirs, _ := krm.JSON(earlier); !bytes.Equal(ours, theirs) {
			return krm.String(hiddenChanged)
		}
	}
	return krm.String(hidden)
}
