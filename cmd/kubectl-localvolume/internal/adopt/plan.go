// Package adopt hands a cluster from the Local Storage Operator, or from an old application,
// to a new one. It never writes to a PV or a claim, nor to the spec of any object.
package adopt

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

// step is one write.
type step struct {
	kind   cluster.Kind
	object *cluster.Object
	// edit changes an object and says what it did. Having nothing to say, it has changed nothing.
	edit func(*cluster.Object) ([]string, error)
	// write stores the result.
	write func(context.Context, cluster.Kind, *cluster.Object) error
	// changes is what edit said of the object when the plan was made.
	changes []string
}

// Plan is the writes that are still needed, in their order.
type Plan struct {
	client   *cluster.Client
	steps    []step
	warnings []string
	undone   []string
}

// NewPlan reads the cluster and changes nothing. Its error is a cluster.Refusal while the operator runs.
func NewPlan(ctx context.Context, c *cluster.Client) (*Plan, error) {
	s, err := c.Read(ctx)
	if err != nil {
		return nil, err
	}
	found, err := findLeftovers(ctx, c, s)
	if err != nil {
		return nil, err
	}
	if err := refusal(s, found).Err(); err != nil {
		return nil, err
	}
	p := &Plan{client: c, warnings: pendingWipes(s)}
	steps, err := p.untrackOthers(ctx, found)
	if err != nil {
		return nil, err
	}
	var last []step
	// Dependents come before their owners: once a finalizer is gone, a deletion would cascade to them.
	for _, o := range found.dependents {
		steps = append(steps, step{kind: o.kind, object: o.Object, edit: untrackAndRelease, write: p.updateAsKubectl})
	}
	for _, o := range found.links {
		steps = append(steps, step{kind: o.kind, object: o.Object, edit: disown, write: c.Update})
	}
	for _, o := range found.resources {
		if o.GetDeletionTimestamp() != nil {
			last = append(last, step{kind: o.kind, object: o.Object, edit: letGo, write: c.Update})
			continue
		}
		steps = append(steps,
			step{kind: o.kind, object: o.Object, edit: clearStatus, write: p.updateStatus},
			step{kind: o.kind, object: o.Object, edit: untrackAndRelease, write: p.updateAsKubectl})
	}
	for _, o := range found.locks {
		steps = append(steps, step{kind: o.kind, object: o.Object, edit: unlock, write: c.Delete})
	}
	for _, step := range slices.Concat(steps, last) {
		if step.changes, err = step.edit(step.object.DeepCopy()); err != nil {
			return nil, err
		}
		if len(step.changes) > 0 {
			p.steps = append(p.steps, step)
		}
	}
	return p, nil
}

func refusal(s *cluster.Snapshot, found *leftovers) cluster.Refusal {
	var reasons cluster.Refusal
	for _, o := range found.dependents {
		if o.kind == cluster.CRDs && len(o.GetOwnerReferences()) > 0 {
			reasons = append(reasons, fmt.Sprintf(`%s has an owner, whose removal would delete it and its resources; before all else, run: kubectl patch crd %s -p '{"metadata":{"ownerReferences":null}}'`, o, shellescape.Quote(o.GetName())))
		}
	}
	for _, part := range s.Operator.Parts {
		reasons = append(reasons, fmt.Sprintf("the operator still has %s; remove it with this command, which keeps the CRDs and the volumes: %s", part.Object, part.Command))
	}
	if len(found.resources) == 0 && s.Configured == nil {
		reasons = append(reasons, fmt.Sprintf("namespace %s has no volume, set, discovery or ConfigMap/%s; name the operator's with --namespace", s.Namespace, schemas.ProvisionerConfig))
	}
	return reasons
}

func pendingWipes(s *cluster.Snapshot) []string {
	var warnings []string
	for _, d := range s.Own() {
		if d.DueForWipe() {
			warnings = append(warnings, fmt.Sprintf("%s is Released, so a diskmaker will wipe it; to keep it, run: %s", d.Name, survey.RetainCommand(d.Name)))
		}
	}
	return warnings
}

func (p *Plan) updateAsKubectl(ctx context.Context, kind cluster.Kind, object *cluster.Object) error {
	_, err := p.client.For(kind).Update(ctx, object, metav1.UpdateOptions{FieldManager: clientSideManager})
	return err
}

func (p *Plan) updateStatus(ctx context.Context, kind cluster.Kind, object *cluster.Object) error {
	_, err := p.client.For(kind).UpdateStatus(ctx, object, metav1.UpdateOptions{FieldManager: cluster.FieldManager})
	return err
}

// Empty reports whether there is nothing to do.
func (p *Plan) Empty() bool { return len(p.steps) == 0 }

// Warnings returns what the user should know before saying yes.
func (p *Plan) Warnings() []string { return p.warnings }

// Undone returns what Run has had to leave to the user.
func (p *Plan) Undone() []string { return p.undone }

// Text returns the plan for people.
func (p *Plan) Text() string {
	where := fmt.Sprintf("namespace %s of %s", p.client.Namespace, p.client.Server)
	if p.Empty() {
		return "Nothing to adopt: no operator or application has a hold on the storage in " + where + ".\n"
	}
	var rows report.Table
	for _, step := range p.steps {
		rows.Add(step.kind.Name+"/"+step.object.GetName(), strings.Join(step.changes, ", "))
	}
	return "Plan for " + where + ":\n" + rows.Text("  ")
}

// Run carries the plan out, each step on the object as it is by then.
func (p *Plan) Run(ctx context.Context) error {
	for _, step := range p.steps {
		err := p.client.Guarded(ctx, step.kind, step.object, func(current *cluster.Object) error {
			if changes, err := step.edit(current); err != nil || len(changes) == 0 {
				return err
			}
			return step.write(ctx, step.kind, current)
		})
		if err != nil {
			return fmt.Errorf("%w; run the same command again to go on", err)
		}
	}
	return nil
}
