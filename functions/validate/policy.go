package validate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

const (
	// longestPolicyName is for name and namespace together, which ACM joins with a dot to make a label.
	longestPolicyName = 62
	// ztpWave orders the policies that zero touch provisioning (ZTP) enforces on a new cluster.
	ztpWave = "ran.openshift.io/ztp-deploy-wave"
)

func (c *checker) policy(settings *schemas.Policy) {
	if settings == nil {
		return
	}
	if settings.Name == "" {
		c.missing("spec.policy.name", "name the Policy")
	} else {
		c.spelling("invalid-name", "spec.policy.name", settings.Name, objectName)
	}
	if settings.Namespace == "" {
		c.missing("spec.policy.namespace", "name the namespace on the hub that has your Placement")
	} else {
		c.spelling("invalid-name", "spec.policy.namespace", settings.Namespace, namespaceName)
	}
	if length := len(settings.Name) + len(settings.Namespace); length > longestPolicyName {
		c.refuse("invalid-name", "spec.policy.name", fmt.Sprintf("has %d characters together with the namespace, and ACM takes %d", length, longestPolicyName),
			"shorten the name or the namespace")
	}
	optional(c, "spec.policy.remediationAction", settings.RemediationAction, "inform", "enforce")
	for _, key := range slices.Sorted(maps.Keys(settings.Annotations)) {
		c.policyAnnotation(key, settings)
	}
}

func (c *checker) policyAnnotation(key string, settings *schemas.Policy) {
	path, value := "spec.policy.annotations["+key+"]", settings.Annotations[key]
	prefix, _, _ := strings.Cut(key, "/")
	_, notNumber := strconv.Atoi(value)
	switch {
	// Unlike a label's key, an annotation's may have capitals anywhere.
	case !c.spelling("invalid-value", path, strings.ToLower(key), syntax{labelKey.validate, "annotation key", labelKey.remedy}):
	case key == policy.DisableTemplates && value != "true":
		c.refuse("invalid-value", path, "would let ACM read the rendered objects as templates", "remove it")
	case prefix == schemas.ConfigGroup || strings.HasSuffix(prefix, "config.kubernetes.io"):
		c.refuse("invalid-value", path, "is an annotation that lvrender or kustomize writes", "remove it")
	case key == ztpWave && notNumber != nil:
		c.refuse("invalid-value", path, fmt.Sprintf("%q is not a whole number, which would stop ZTP for every cluster that has the Policy", value), `write one in quotes, such as "10"`)
	case key == ztpWave && settings.RemediationAction == "enforce":
		c.warn("unused-setting", path, "has no effect, since ZTP passes over a Policy that is already enforced", "remove it, or set remediationAction: inform")
	}
}

// nestedRemedy says what to do about a volume inside an object of that kind.
func nestedRemedy(wrapper string) string {
	const move = "move it to a document of its own"
	if wrapper == "Policy" || wrapper == "ConfigurationPolicy" {
		return move + ", where lvrender can check it; to deliver it through ACM, " + policy.Remedy
	}
	return move
}

// checkGenerator reports an object that is a generator of policies, and whether it is one.
// It may be why the input is empty: a PolicyGenTemplate holds its volumes as patches.
func checkGenerator(st *state.State, item *yaml.RNode, empty bool) bool {
	const notRun = "lvrender does not run this generator, and by default its policies keep a replaced or removed disk"
	switch {
	case !policy.IsGenerator(krm.Identify(item).Kind):
		return false
	case empty:
		st.Report.Add("nothing-to-render", item, "", "nothing to render: "+notRun, policy.GeneratorRemedy)
	default:
		st.Report.Add("policy-generator", item, "", notRun, policy.GeneratorRemedy)
	}
	return true
}
