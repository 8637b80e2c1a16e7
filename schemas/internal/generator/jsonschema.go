package main

import (
	"encoding/json"
	"os"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// schema is the part of JSON Schema that editors use.
type schema struct {
	Schema               string             `json:"$schema,omitempty"`
	Title                string             `json:"title,omitempty"`
	Description          string             `json:"description,omitempty"`
	Type                 string             `json:"type,omitempty"`
	Enum                 []string           `json:"enum,omitempty"`
	Examples             []string           `json:"examples,omitempty"`
	Pattern              string             `json:"pattern,omitempty"`
	AnyOf                []*schema          `json:"anyOf,omitempty"`
	Items                *schema            `json:"items,omitempty"`
	Required             []string           `json:"required,omitempty"`
	Properties           map[string]*schema `json:"properties,omitempty"`
	AdditionalProperties json.RawMessage    `json:"additionalProperties,omitempty"`
}

// choices gives editors the values of a field, by the end of its path. The CRDs
// lack them, since they must accept all that the operator's accept.
var choices = map[string]schema{
	".volumeMode":                 {Enum: []string{"Block", "Filesystem"}},
	".managementState":            {Enum: []string{"Managed", "Unmanaged", "Force", "Removed"}},
	".logLevel":                   {Enum: []string{"Normal", "Debug", "Trace", "TraceAll"}},
	".deviceMechanicalProperties": {Enum: []string{"Rotational", "NonRotational"}},
	".matchExpressions.operator":  {Enum: []string{"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"}},
	".matchFields.operator":       {Enum: []string{"In", "NotIn"}},
	".tolerations.operator":       {Enum: []string{"Equal", "Exists"}},
	".tolerations.effect":         {Enum: []string{"NoSchedule", "PreferNoSchedule", "NoExecute"}},
	".platform":                   {Enum: []string{"openshift", "kubernetes"}},
	".minVersion":                 {Enum: []string{"VersionTLS10", "VersionTLS11", "VersionTLS12", "VersionTLS13"}},
	".deviceTypes":                {Examples: []string{"disk", "part", "mpath", "lvm", "crypt", "loop"}},
	".fsType":                     {Examples: []string{"xfs", "ext4"}},
	".release":                    {Examples: []string{"4.18", "4.19", "4.20", "4.21", "4.22", "4.23", "5.0"}},
}

func writeJSONSchemas(crds []*yaml.RNode) error {
	for _, crd := range crds {
		kind := krm.Text(crd.YNode(), "spec", "names", "kind")
		if kind == "LocalVolumeDeviceLink" || kind == "LocalVolumeDiscoveryResult" {
			continue
		}
		var root schema
		if err := krm.Decode(rootSchema(crd), &root); err != nil {
			return err
		}
		root.tighten("")
		root.Schema, root.Title, root.Required = "http://json-schema.org/draft-07/schema#", kind, []string{"apiVersion", "kind"}
		root.Properties["apiVersion"] = &schema{Enum: []string{krm.Text(crd.YNode(), "spec", "group") + "/" + krm.Text(onlyVersion(crd), "name")}}
		root.Properties["kind"] = &schema{Enum: []string{kind}}
		text := &schema{Type: "string"}
		root.Properties["metadata"] = &schema{Type: "object", Properties: map[string]*schema{
			"name": text, "namespace": text, "labels": {Type: "object"}, "annotations": {Type: "object"},
		}}
		if root.Properties["status"] != nil {
			root.Properties["status"] = &schema{Type: "object"}
		}
		data, err := json.MarshalIndent(root, "", "  ")
		if err != nil {
			return err
		}
		if err := os.WriteFile(strings.ToLower(kind)+".schema.json", append(data, '\n'), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// tighten closes each object to unknown keys, and adds the choices.
func (s *schema) tighten(path string) {
	for suffix, choice := range choices {
		if s.Type == "string" && strings.HasSuffix(path, suffix) {
			s.Enum, s.Examples = choice.Enum, choice.Examples
		}
	}
	if s.Items != nil {
		s.Items.tighten(path)
	}
	for name, property := range s.Properties {
		s.AdditionalProperties = json.RawMessage("false")
		property.tighten(path + "." + name)
	}
}
