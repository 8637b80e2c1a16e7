package placement

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas/finding"
)

// String describes the nodes in words, such as "worker-0, worker-1" or
// "nodes with zone=a and no label gpu". Long lists are cut short.
func (n *Nodes) String() string {
	const most = 3
	terms := joined(n.terms)
	if len(terms) == 0 {
		return "no node"
	}
	var parts []string
	for _, t := range terms[:min(len(terms), most)] {
		parts = append(parts, t.describe())
	}
	if len(terms) > most {
		parts = append(parts, fmt.Sprintf("%d more groups of nodes", len(terms)-most))
	}
	return strings.Join(parts, "; or ")
}

func (t term) describe() string {
	var hosts string
	var conditions []string
	for _, key := range t.keys() {
		c := t[key]
		naming := hosts == "" && (key == corev1.LabelHostname || key == fieldPrefix+"metadata.name")
		switch {
		case naming && c.listed:
			hosts = few(c.in)
		case naming && !c.absent && len(c.notIn) > 0 && c.above == nil && c.below == nil:
			hosts = "nodes other than " + few(c.notIn)
		default:
			conditions = append(conditions, c.describe(strings.TrimPrefix(key, fieldPrefix))...)
		}
	}
	switch with := strings.Join(conditions, " and "); {
	case hosts == "" && with == "":
		return "every node"
	case hosts == "":
		return "nodes with " + with
	case with == "":
		return hosts
	default:
		return hosts + " with " + with
	}
}

func (c constraint) describe(key string) []string {
	switch {
	case c.absent:
		return []string{"no label " + key}
	case c.listed && len(c.in) == 1:
		return []string{key + "=" + c.in[0]}
	case c.listed:
		return []string{fmt.Sprintf("%s in (%s)", key, few(c.in))}
	}
	var conditions []string
	if c.above != nil {
		conditions = append(conditions, fmt.Sprintf("%s>%d", key, *c.above))
	}
	if c.below != nil {
		conditions = append(conditions, fmt.Sprintf("%s<%d", key, *c.below))
	}
	if c.present && len(conditions) == 0 {
		conditions = append(conditions, "the label "+key)
	}
	if len(c.notIn) > 0 {
		conditions = append(conditions, fmt.Sprintf("%s not in (%s)", key, few(c.notIn)))
	}
	return conditions
}

// few lists the first of the values.
func few(values []string) string {
	const most = 12
	return finding.Few(values, most)
}
