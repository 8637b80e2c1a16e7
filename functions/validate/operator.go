package validate

import (
	"cmp"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
)

const operator = schemas.OperatorName

// checkOperator reports an object that installs the Local Storage Operator, or has another controller do so.
func checkOperator(report *finding.Report, item *yaml.RNode) {
	const (
		message = "installs the Local Storage Operator, which would rewrite the rendered objects for ever"
		remedy  = `remove it; on a running cluster, follow "lvrender explain migration" first`
	)
	if isOperator(item.YNode()) {
		report.Add("second-writer", item, "", message, remedy)
	} else if !krm.LocalConfig(item) {
		findOperator(item.YNode(), func(at *krm.Spot) {
			report.Add("operator-policy", item, at.Path(), "once enforced, this "+message, remedy)
		})
	}
}

func isOperator(node *yaml.Node) bool {
	switch id := krm.Identify(yaml.NewRNode(node)); id.Group + "/" + id.Kind {
	case "operators.coreos.com/Subscription":
		return krm.Text(node, "spec", "name") == operator || id.Name == operator
	case "operators.coreos.com/ClusterServiceVersion":
		return strings.HasPrefix(id.Name, operator+".")
	case "olm.operatorframework.io/ClusterExtension":
		return krm.Text(node, "spec", "source", "catalog", "packageName") == operator
	case "apps/Deployment":
		return id.Name == operator || krm.Text(node, "spec", "template", "metadata", "labels", "name") == operator
	}
	return false
}

// findOperator calls found for each place in a wrapper, such as a Policy, that asks for the operator.
func findOperator(wrapper *yaml.Node, found func(*krm.Spot)) {
	krm.Walk(wrapper, func(at *krm.Spot) bool {
		kind := krm.Text(at.Node, "kind")
		compliance := cmp.Or(krm.Text(at.Node, "complianceType"), krm.Text(at.Node, "spec", "complianceType"))
		switch {
		case strings.EqualFold(compliance, "mustnothave"), kind == "Policy" && krm.Text(at.Node, "spec", "disabled") == "true":
			// A policy that removes the operator is how a fleet leaves it.
		case kind == "OperatorPolicy" && krm.Text(at.Node, "spec", "subscription", "name") == operator,
			kind != "" && isOperator(at.Node),
			at.Key() == "object-templates-raw" && asksForOperator(at.Value):
			found(at)
		default:
			return true
		}
		return false
	})
}

var templateAction = lazy.Regexp(`(?s)\{\{.*?\}\}`)

// asksForOperator looks into the YAML that a ConfigurationPolicy holds as the text of a template.
func asksForOperator(template string) (asks bool) {
	if !strings.Contains(template, operator) {
		return false
	}
	parsed, err := yaml.Parse(templateAction().ReplaceAllString(template, ""))
	if err != nil {
		return strings.Contains(template, "Subscription") && !strings.Contains(strings.ToLower(template), "mustnothave")
	}
	findOperator(parsed.YNode(), func(*krm.Spot) { asks = true })
	return asks
}
