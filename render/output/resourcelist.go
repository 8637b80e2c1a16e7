package output

import (
	"bytes"
	"strings"

	emitter "go.yaml.in/yaml/v2"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// The result of the KRM Functions Specification.
type (
	result struct {
		Message     string            `yaml:"message"`
		Severity    finding.Severity  `yaml:"severity"`
		ResourceRef *reference        `yaml:"resourceRef,omitempty"`
		Field       location          `yaml:"field,omitempty"`
		File        location          `yaml:"file,omitempty"`
		Tags        map[string]string `yaml:"tags"`
	}
	reference struct {
		APIVersion string `yaml:"apiVersion"`
		Kind       string `yaml:"kind"`
		Name       string `yaml:"name"`
	}
	location struct {
		Path string `yaml:"path,omitempty"`
	}
)

// ResourceList returns what a KRM function prints. The items keep the runner's annotations.
func ResourceList(items []*yaml.RNode, findings finding.List) ([]byte, error) {
	parts, err := krm.Parallel(items, func(item *yaml.RNode) ([]byte, error) {
		value, err := ordered(item.YNode())
		if err != nil {
			return nil, err
		}
		return emitter.Marshal([]any{value})
	})
	if err != nil {
		return nil, err
	}
	out := bytes.NewBufferString("apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:")
	if len(parts) == 0 {
		out.WriteString(" []")
	}
	out.WriteString("\n")
	out.Write(bytes.Join(parts, nil))
	if len(findings) == 0 {
		return out.Bytes(), nil
	}
	versions := map[string]string{}
	for _, item := range items {
		versions[krm.Identify(item).String()] = krm.Text(item.YNode(), "apiVersion")
	}
	var tail struct {
		Results []result `yaml:"results"`
	}
	for _, f := range findings {
		entry := result{Message: f.Message + "; " + f.Advice(), Severity: f.Severity.Level(), Field: location{f.Field}, File: location{f.File}, Tags: map[string]string{"rule": f.Rule}}
		if kind, name, named := strings.Cut(f.Object, "/"); named {
			entry.ResourceRef = &reference{versions[f.Object], kind, name}
		}
		tail.Results = append(tail.Results, entry)
	}
	text, err := emitter.Marshal(tail)
	return append(out.Bytes(), text...), err
}
