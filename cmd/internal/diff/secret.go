package diff

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
)

const (
	hidden        = "(hidden)"
	hiddenChanged = "(hidden, changed)"
	// hiddenNotice stands inside a hunk, where patch refuses it. Otherwise patch would write "(hidden)" into a Secret.
	hiddenNotice = "(Secrets are hidden here. To see them, or to apply this patch, add --show-secrets to lvrender diff or render --check.)\n"
)

// namesSecret matches YAML or JSON that may hold a Secret.
var namesSecret = lazy.Regexp(`\bkind\W+Secret(List)?\b`)

// ShowSecrets puts the values of Secrets back into the patches, which hide them until then.
func ShowSecrets(outcomes []Outcome) {
	for _, outcome := range outcomes {
		if outcome.Err == nil {
			unmask(outcome.Value.Files)
		}
	}
}

func unmask(files []File) {
	for i, file := range files {
		files[i].Patch = file.unmasked
		unmask(file.Inside)
	}
}

// maskedHunks returns a file's hunks without the values of Secrets. plain is its hunks with them.
func maskedHunks(name string, before, after []byte, plain string, hunks func(before, after string) string) string {
	// The name still tells of a Secret when a hand edit has spoilt its kind.
	isSecret := strings.HasPrefix(name, "secret_")
	if both := slices.Concat(before, after); !isSecret && !namesSecret().Match(both) && !bytes.Contains(both, []byte(schemas.DependencyHashAnnotation)) {
		return plain
	}
	earlier := mask{values: map[string]string{}}
	later := mask{values: map[string]string{}, earlier: earlier.values}
	old := earlier.file(before, isSecret)
	masked := hunks(old, later.file(after, isSecret))
	if masked == plain {
		return plain
	}
	// There is no hunk if only comments or layout differ.
	head, rest, _ := strings.Cut(cmp.Or(masked, "@@ -1,1 +1,1 @@"), "\n")
	return head + "\n" + hiddenNotice + rest
}

// mask hides the values on one side of a file.
type mask struct {
	// values is what it has hidden, by place. earlier is the same of the old side, if this is the new one.
	values, earlier map[string]string
}

// file prints the documents afresh, since a comment may hold a value too. What cannot be read is hidden whole.
func (m mask) file(text []byte, isSecret bool) string {
	var documents []*yaml.RNode
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return hidden + "\n"
		}
		root := document.Content[0]
		// This refuses an alias, whose value stands outside the Secret.
		if _, err := krm.Value(root); err != nil {
			return hidden + "\n"
		}
		m.visit(root, "", isSecret)
		documents = append(documents, yaml.NewRNode(root))
	}
	printed, err := output.YAML(documents)
	if err != nil {
		return hidden + "\n"
	}
	return string(printed)
}

// visit hides the Secrets at any depth of a node, and the hashes against which a guess of their values could be tested.
func (m mask) visit(node *yaml.Node, place string, isSecret bool) {
	if node.Kind != yaml.MappingNode {
		// A text can hold a whole Secret, as kubectl's last-applied annotation and ACM's raw templates do.
		if node.Kind == yaml.ScalarNode && (isSecret || namesSecret().MatchString(node.Value)) {
			m.hide(node, place)
		}
		for _, item := range node.Content {
			m.visit(item, place, isSecret)
		}
		return
	}
	kind, count := krm.Text(node, "kind"), len(m.values)
	// A mapping with none of these only refers to an object.
	if cmp.Or(krm.Get(node, "metadata"), krm.Get(node, "data"), krm.Get(node, "stringData")) != nil && kind != "" {
		place, isSecret = strings.Join([]string{kind, krm.Text(node, "metadata", "namespace"), krm.Text(node, "metadata", "name")}, "/"), isSecret || kind == "Secret"
	}
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i].Value, node.Content[i+1]
		switch at := place + "/" + key; {
		case key == schemas.DependencyHashAnnotation:
			m.hide(value, at)
		case !isSecret || slices.Contains([]string{"apiVersion", "kind", "type", "immutable"}, key):
			m.visit(value, at, kind == "SecretList" && key == "items")
		case key == "metadata":
			// kubectl and OpenShift copy the data into annotations.
			m.hideEach(krm.Get(value, "annotations"), at)
		default:
			m.hideEach(value, at)
		}
	}
	if sum := krm.Get(node, "metadata", "annotations", schemas.SpecHashAnnotation); sum != nil && !isSecret && len(m.values) > count {
		m.hide(sum, place)
	}
}

// hideEach leaves the keys of a mapping to be read.
func (m mask) hideEach(node *yaml.Node, place string) {
	switch {
	case node == nil:
	case node.Kind != yaml.MappingNode:
		m.hide(node, place)
	default:
		for i := 0; i < len(node.Content); i += 2 {
			m.hide(node.Content[i+1], place+"/"+node.Content[i].Value)
		}
	}
}

func (m mask) hide(node *yaml.Node, place string) {
	// Items of a list that have no name are told apart by their order.
	for m.values[place] != "" {
		place += "'"
	}
	// file has checked that it converts.
	value, _ := krm.JSON(node)
	m.values[place], *node = string(value), *krm.String(hidden)
	if old, had := m.earlier[place]; had && old != string(value) {
		*node = *krm.String(hiddenChanged)
	}
}
