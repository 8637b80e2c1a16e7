package validate

import (
	"fmt"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/placement"
)

// selector checks spec.nodeSelector as the API server checks a pod's, and
// returns its nodes, or nil if it is invalid.
func (c *checker) selector(selector *corev1.NodeSelector) *placement.Nodes {
	if selector == nil {
		return placement.Compile(nil)
	}
	const terms = "spec.nodeSelector.nodeSelectorTerms"
	before := len(c.faults)
	if len(selector.NodeSelectorTerms) == 0 {
		c.refuse("invalid-selector", "spec.nodeSelector", "has no terms, so it matches no node", "add nodeSelectorTerms, or remove nodeSelector to select every node")
	}
	for i, term := range selector.NodeSelectorTerms {
		path := index(terms, i)
		if len(term.MatchExpressions)+len(term.MatchFields) == 0 {
			c.refuse("invalid-selector", path, "is empty, so it matches no node", "add matchExpressions, or remove nodeSelector to select every node")
		}
		for j, requirement := range term.MatchExpressions {
			c.expression(index(path+".matchExpressions", j), requirement)
		}
		for j, requirement := range term.MatchFields {
			c.nodeName(index(path+".matchFields", j), requirement)
		}
		if len(c.faults) == before && len(term.MatchExpressions)+len(term.MatchFields) > 1 &&
			placement.Compile(&corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{term}}).Empty() {
			c.warn("no-nodes", path, "no node can meet all of these requirements at once", "give each alternative a term of its own")
		}
	}
	if len(c.faults) > before {
		return nil
	}
	return placement.Compile(selector)
}

func (c *checker) expression(path string, r corev1.NodeSelectorRequirement) {
	const rule = "invalid-selector"
	c.spelling(rule, path+".key", r.Key, labelKey)
	for i, value := range r.Values {
		c.spelling(rule, index(path+".values", i), value, labelValue)
	}
	if !oneOf(c, rule, path+".operator", r.Operator, "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt") {
		return
	}
	switch r.Operator {
	case corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn:
		if len(r.Values) == 0 {
			c.refuse(rule, path+".values", fmt.Sprintf("is empty, but %s needs values", r.Operator), "list them, or use Exists or DoesNotExist")
		}
	case corev1.NodeSelectorOpExists, corev1.NodeSelectorOpDoesNotExist:
		if len(r.Values) > 0 {
			c.refuse(rule, path+".values", fmt.Sprintf("is set, but %s takes no values", r.Operator), "remove them, or use In or NotIn")
		}
	default:
		if values := schemas.Sorted(r.Values); len(values) != 1 || !isInteger(values[0]) {
			c.refuse(rule, path+".values", fmt.Sprintf("%s needs exactly one whole number", r.Operator), `write one, in quotes, such as "4"`)
		}
	}
}

func isInteger(text string) bool {
	_, err := strconv.ParseInt(text, 10, 64)
	return err == nil
}

func (c *checker) nodeName(path string, r corev1.NodeSelectorRequirement) {
	const rule = "invalid-selector"
	if r.Key != "metadata.name" {
		c.refuse(rule, path+".key", fmt.Sprintf("%q is not a field that can be matched", r.Key), "use metadata.name, or move a label to matchExpressions")
	}
	oneOf(c, rule, path+".operator", r.Operator, "In", "NotIn")
	if count := len(schemas.Sorted(r.Values)); count != 1 {
		c.refuse(rule, path+".values", fmt.Sprintf("has %d values, but matchFields takes exactly one", count), "write one term per node, or match the label kubernetes.io/hostname")
	}
	for i, value := range r.Values {
		c.spelling(rule, index(path+".values", i), value, objectName)
	}
}

// tolerations checks spec.tolerations as the API server checks a pod's.
func (c *checker) tolerations(tolerations []corev1.Toleration) {
	const rule = "invalid-toleration"
	for i, t := range tolerations {
		path := index("spec.tolerations", i)
		if t.Key != "" {
			c.spelling(rule, path+".key", t.Key, labelKey)
		}
		switch {
		case t.Operator != "" && !oneOf(c, rule, path+".operator", t.Operator, "Equal", "Exists"):
		case t.Operator == corev1.TolerationOpExists && t.Value != "":
			c.refuse(rule, path+".value", "is set, but Exists takes no value", "remove it, or use operator Equal")
		case t.Operator != corev1.TolerationOpExists && t.Key == "":
			c.refuse(rule, path, "has no key", "add one, or use operator Exists to tolerate every taint")
		default:
			c.spelling(rule, path+".value", t.Value, labelValue)
		}
		known := t.Effect == "" || oneOf(c, rule, path+".effect", t.Effect, "NoSchedule", "PreferNoSchedule", "NoExecute")
		if known && t.TolerationSeconds != nil && t.Effect != corev1.TaintEffectNoExecute {
			c.refuse(rule, path+".tolerationSeconds", "is set, but the effect is not NoExecute", "remove it, or set effect: NoExecute")
		}
	}
}
