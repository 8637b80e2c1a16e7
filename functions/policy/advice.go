package policy

import (
	"slices"

	"github.com/lvrender/lvrender/schemas/lazy"
)

// Remedy is the safe way to deliver volumes through ACM. Under ACM's defaults, in
// a policy made any other way, a replaced or removed disk stays in the volume.
const Remedy = "give the volumes a directory of their own, with a RenderConfig that has policy: {name: NAME, namespace: NAMESPACE}, " +
	`and run "lvrender render DIR -o OUT", which writes a Policy for you to bind ("lvrender explain acm" has more)`

// GeneratorRemedy is Remedy for volumes that a generator of policies lists.
const GeneratorRemedy = "take the volumes out of the generator, and render first: " + Remedy +
	"; then list OUT under resources, beside the generator, which does not accept a Policy as a manifest"

// IsGenerator reports whether a kind is that of a kustomize plugin that makes policies.
func IsGenerator(kind string) bool {
	return slices.Contains([]string{"PolicyGenerator", "PolicyGenTemplate"}, kind)
}

// acmTemplate matches a hub template, and the functions that only ACM's templates have.
var acmTemplate = lazy.Regexp(`\{\{-?\s*hub\b|\{\{[^}]*\b(fromConfigMap|fromSecret|fromClusterClaim|lookupClusterClaim)\b`)

// TemplateRemedy says what to do about a template in text that ACM was meant to fill in. It returns "" if there is none.
func TemplateRemedy(text string) string {
	if !acmTemplate().MatchString(text) {
		return ""
	}
	return "lvrender cannot check a disk that ACM fills in later, so its Policy has templates turned off: write the value out, with one overlay and " +
		`one policy name for each cluster that differs, and run "lvrender render --each clusters/* -o rendered" ("lvrender explain acm" has more)`
}
