package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// borrowed is the fields whose types are Kubernetes'. Its comments on what lies
// within them change with every release of the library, and the CRDs' bytes must not.
var borrowed = []string{".nodeSelector.", ".tolerations.", ".imagePullSecrets."}

// ownWords describes what lies within the borrowed fields, by the end of its path.
var ownWords = map[string]string{
	".nodeSelectorTerms":         "A node is selected if it matches any one of these terms.",
	".matchExpressions":          "Conditions on the node's labels. All must hold.",
	".matchExpressions.key":      "The name of the label.",
	".matchExpressions.operator": "In, NotIn, Exists, DoesNotExist, Gt or Lt.",
	".matchExpressions.values":   "The values for In and NotIn, or one integer for Gt and Lt.",
	".matchFields":               "Conditions on the node's name. All must hold.",
	".matchFields.key":           "Always metadata.name.",
	".matchFields.operator":      "In or NotIn.",
	".matchFields.values":        "Exactly one node name.",

	".tolerations.key":               "The taint's key. Left out with the operator Exists, it is every taint.",
	".tolerations.operator":          "Equal, the default, or Exists for any value.",
	".tolerations.value":             "The taint's value, for the operator Equal.",
	".tolerations.effect":            "NoSchedule, PreferNoSchedule or NoExecute. Left out, it is all three.",
	".tolerations.tolerationSeconds": "How long the pod stays after a NoExecute taint appears. Left out, it stays for good.",

	".imagePullSecrets.name": "The name of a Secret in the diskmaker's namespace.",
}

// describe leaves only our own words in a schema, and returns an error for each field that has none.
func describe(schema *yaml.Node, path string) error {
	var faults []error
	if text := krm.Get(schema, "description"); text != nil {
		krm.Set(schema, krm.String(strings.Join(strings.Fields(text.Value), " ")), "description")
	}
	if items := krm.Get(schema, "items"); items != nil {
		// The list's own description is the one that kubectl explain and editors show.
		krm.Delete(items, "description")
		faults = append(faults, describe(items, path))
	}
	properties := krm.Get(schema, "properties")
	if properties == nil {
		return errors.Join(faults...)
	}
	for pair := range slices.Chunk(properties.Content, 2) {
		field, property := path+"."+pair[0].Value, pair[1]
		// The API server describes these three itself.
		standard := field == ".apiVersion" || field == ".kind" || field == ".metadata"
		if standard || slices.ContainsFunc(borrowed, func(outer string) bool { return strings.Contains(field, outer) }) {
			krm.Delete(property, "description")
			for suffix, text := range ownWords {
				if strings.HasSuffix(field, suffix) {
					krm.Set(property, krm.String(text), "description")
				}
			}
		}
		if !standard && krm.Text(property, "description") == "" {
			faults = append(faults, fmt.Errorf("%s has no description; give its Go field a comment, or it an entry in ownWords", field))
		}
		faults = append(faults, describe(property, field))
	}
	return errors.Join(faults...)
}
