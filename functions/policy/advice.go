package policy

import (
	"regexp"
	"slices"
)

// Remedy is the safe way to deliver volumes through ACM. Under ACM's defaults, in
// a policy made any other way, a replaced or removed disk stays in the volume.
const Remedy = "give the volumes a directory of their own, with a RenderConfig that has policy: {name: NAME, namespace: NAMESPACE}, " +
	`and run "lvrender render DIR -o OUT", which writes a Policy for you to bind (docs/acm.md)`

// GeneratorRemedy is Remedy for volumes that a generator of policies lists.
const GeneratorRemedy = "take the volumes out of the generator, and render first: " + Remedy +
	"; then list OUT under resources, beside the generator, which does not accept a Policy as a manifest"

// TemplateRemedy is for a value that ACM was meant to fill in.
const TemplateRemedy = "ACM would fill it in only after lvrender has checked the disks, and never does in lvrender's Policy: write the value out, " +
	`in one overlay per cluster where clusters differ, and run "lvrender render --each clusters/* -o rendered" (docs/acm.md)`

// IsGenerator reports whether a kind is that of a kustomize plugin that makes policies.
func IsGenerator(kind string) bool {
	return slices.Contains([]string{"PolicyGenerator", "PolicyGenTemplate"}, kind)
}

// acmTemplate matches a hub template, and the functions that only ACM's templates have.
var acmTemplate = regexp.MustCompile(`\{\{-?\s*hub\b|\{\{[^}]*\b(fromConfigMap|fromSecret|fromClusterClaim|lookupClusterClaim)\b`)

// HasTemplate reports whether text has a template that ACM, and not Helm, is meant to fill in.
func HasTemplate(text string) bool { return acmTemplate.MatchString(text) }
