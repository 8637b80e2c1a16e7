package hash

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/internal/apitype"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Dependencies makes a workload roll when the data that its pods read changes. It
// sets schemas.DependencyHashAnnotation in the pod template of each
// workload that asks for it by schemas.HashDependenciesAnnotation. It warns of a
// stale one that it does not set.
type Dependencies struct {
	// Sources are the objects among which the ConfigMaps and Secrets are looked for.
	Sources []*yaml.RNode
	// CheckOnly leaves every pod template as it is.
	CheckOnly bool
	Report    *finding.Report
}

// Filter implements kio.Filter.
func (f Dependencies) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	known := index(f.Sources)
	for _, item := range items {
		template := krm.TemplatePath(item)
		if apitype.Of(item) == nil || template == nil {
			continue
		}
		path := slices.Concat(template, []string{"metadata", "annotations", schemas.DependencyHashAnnotation})
		set, present := !f.CheckOnly && f.asks(item), krm.Text(item.YNode(), path...)
		if !set && present == "" {
			continue
		}
		sum, missing, err := known.hash(item)
		switch {
		case err != nil:
			return nil, err
		case set:
			for _, ref := range missing {
				f.Report.Add("missing-dependency", item, ref.field,
					fmt.Sprintf("%s/%s is not among the inputs, so a change to it restarts no pod", ref.kind, ref.name),
					"add it to the inputs, in the workload's namespace")
			}
			krm.Set(item.YNode(), krm.String(sum), path...)
		case missing == nil && sum != present:
			f.Report.Add("stale-hash", item, strings.Join(template, ".")+".metadata.annotations["+schemas.DependencyHashAnnotation+"]",
				"does not match the data among the inputs, and is kept, so no pod restarts",
				"run with --hash and annotate the workload "+schemas.HashDependenciesAnnotation+`: "true", or remove the hash`)
		}
	}
	return items, f.Report.Err()
}

// OfData returns a hash of the data of a ConfigMap or Secret, and "" for other kinds.
func OfData(object *yaml.RNode) (string, error) {
	if id := krm.Identify(object); id.Group != "" || id.Kind != configMap && id.Kind != secret {
		return "", nil
	}
	return Of(yaml.NewRNode(krm.Node(map[string]any{"data": contents(object)})))
}

func (f Dependencies) asks(item *yaml.RNode) bool {
	answer := krm.Annotation(item, schemas.HashDependenciesAnnotation)
	if answer != "" && answer != "true" && answer != "false" {
		f.Report.Add("invalid-value", item, "metadata.annotations["+schemas.HashDependenciesAnnotation+"]",
			fmt.Sprintf("%q is not a choice", answer), `write "true" or "false"`)
	}
	return answer == "true"
}

// sources holds ConfigMaps and Secrets by an ID without its namespace.
type sources map[krm.ID][]*yaml.RNode

func index(objects []*yaml.RNode) sources {
	known := sources{}
	for _, object := range objects {
		// A local-config object never reaches the cluster.
		if id := krm.Identify(object); id.Group == "" && !krm.LocalConfig(object) {
			id.Namespace = ""
			known[id] = append(known[id], object)
		}
	}
	return known
}

// hash returns a workload's dependency hash, and the required references that it cannot cover.
func (s sources) hash(item *yaml.RNode) (sum string, missing []reference, err error) {
	// The layout is documented in docs/output.md. A change to it would roll every workload.
	data := map[string]any{configMap: map[string]any{}, secret: map[string]any{}}
	for _, ref := range references(item) {
		if source := s.find(ref, krm.Identify(item).Namespace); source != nil {
			data[ref.kind].(map[string]any)[ref.name] = contents(source)
		} else if !ref.optional {
			missing = append(missing, ref)
		}
	}
	sum, err = Of(yaml.NewRNode(krm.Node(data)))
	return sum, missing, err
}

// find returns the source in the workload's namespace, or nil. An object that names no
// namespace gets one when it is applied, so it pairs with a single candidate in any.
func (s sources) find(ref reference, namespace string) *yaml.RNode {
	var possible []*yaml.RNode
	for _, source := range s[krm.ID{Kind: ref.kind, Name: ref.name}] {
		if own := krm.Identify(source).Namespace; own == namespace {
			return source
		} else if own == "" || namespace == "" {
			possible = append(possible, source)
		}
	}
	if len(possible) == 1 {
		return possible[0]
	}
	return nil
}

// contents returns each key's bytes in base64, whichever field spells them.
// stringData comes last, because the server lets it overwrite data.
func contents(source *yaml.RNode) map[string]any {
	values := map[string]any{}
	for _, field := range []string{"data", "binaryData", "stringData"} {
		encoded := field == "binaryData" || field == "data" && krm.Identify(source).Kind == secret
		entries := krm.Get(source.YNode(), field)
		for i := 0; entries != nil && i+1 < len(entries.Content); i += 2 {
			value := []byte(krm.Text(entries.Content[i+1]))
			if encoded {
				// What is not base64, such as a SOPS ciphertext, counts as text.
				if decoded, err := base64.StdEncoding.DecodeString(string(value)); err == nil {
					value = decoded
				}
			}
			values[entries.Content[i].Value] = base64.StdEncoding.EncodeToString(value)
		}
	}
	return values
}
