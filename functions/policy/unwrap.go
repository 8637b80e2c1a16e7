package policy

import (
	"fmt"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Plain is a render as it would be without the policy setting.
type Plain struct {
	// Objects is the objects that the Policy holds, and those that stood beside it.
	Objects []*yaml.RNode
	// Policy is nil if the render had none. The fields below are then empty.
	Policy *yaml.RNode
	// Held has the objects that came out of the Policy.
	Held map[krm.ID]bool
	// Removed is the objects that the Policy deletes, such as retired volumes. They have a name and no spec.
	Removed []*yaml.RNode
	// Enforced is false for a Policy that only reports what differs.
	Enforced bool
	// Prunes and Merges tell of edits after the render: the Policy deletes what it
	// no longer holds, or it adds to a volume's lists and does not replace them.
	Prunes, Merges bool
}

// Unwrap replaces lvrender's Policy, if it is among the objects, by what it holds.
// The result shares nodes with the objects. Others' Policies stay as they are.
// The error is a [finding.List].
func Unwrap(objects []*yaml.RNode) (*Plain, error) {
	var report finding.Report
	plain := unwrap(objects, &report)
	return plain, report.Err()
}

func unwrap(objects []*yaml.RNode, report *finding.Report) *Plain {
	plain := &Plain{}
	for _, object := range objects {
		switch {
		case !Is(object):
			plain.Objects = append(plain.Objects, object)
		case plain.Policy != nil:
			report.Add("duplicate-object", object, "", "holds the storage of a whole cluster, and so does "+report.Locate(plain.Policy, "").Source(),
				"give one at a time, or take each as a cluster with --each")
		default:
			if fault := plain.read(object); fault != "" {
				report.Add("edited-output", object, "spec", "is not as lvrender wrote it, and cannot be read: "+fault, "render it again")
			}
		}
	}
	return plain
}

func (p *Plain) read(policy *yaml.RNode) (fault string) {
	p.Policy, p.Held = policy, map[krm.ID]bool{}
	spec := krm.Get(policy.YNode(), "spec")
	configurations := krm.Items(spec, "policy-templates")
	if len(configurations) != 1 {
		return fmt.Sprintf("it has %d policy-templates in place of one", len(configurations))
	}
	configuration := krm.Get(configurations[0], "objectDefinition", "spec")
	templates := krm.Items(configuration, "object-templates")
	if len(templates) == 0 {
		return "it has no object-templates"
	}
	// The Policy's own action, if it has one, overrides its template's.
	p.Enforced = !says(spec, "true", "disabled") &&
		(says(spec, "enforce", "remediationAction") || says(spec, "", "remediationAction") && says(configuration, "enforce", "remediationAction"))
	p.Prunes = !says(configuration, "None", "pruneObjectBehavior") && !says(configuration, "", "pruneObjectBehavior")
	seen := map[krm.ID]bool{}
	for i, template := range templates {
		definition := krm.Get(template, "objectDefinition")
		if krm.Text(definition, "apiVersion") == "" || krm.Text(definition, "kind") == "" || krm.Text(definition, "metadata", "name") == "" {
			return fmt.Sprintf("object-templates[%d] lacks an apiVersion, kind or name", i)
		}
		object := withoutCondition(yaml.NewRNode(definition))
		id := krm.Identify(object)
		switch {
		case seen[id]:
			return fmt.Sprintf("it has %s twice", id)
		case says(template, mustNotHave, "complianceType"):
			p.Removed = append(p.Removed, object)
		default:
			p.Objects, p.Held[id] = append(p.Objects, object), true
			p.Merges = p.Merges || id.Group == schemas.StorageGroup && !says(template, mustOnlyHave, "complianceType")
		}
		seen[id] = true
	}
	return ""
}
