package validate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/schemas"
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
	c.name("spec.policy.name", settings.Name, objectName, "name the Policy")
	c.name("spec.policy.namespace", settings.Namespace, namespaceName, "name the namespace on the hub that has your Placement")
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
