// Package adopt hands a cluster from the Local Storage Operator, or from an old application,
// to a new one. It never writes to a PV or a claim, nor to the spec of any object.
package adopt

import (
	"context"
	"fmt"
	"slices"

	"al.essio.dev/pkg/shellescape"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

type (
	// edit changes an object and says what it did. Having nothing to say, it has changed nothing.
	edit func(*cluster.Object) string
	// write stores the result.
	write func(context.Context, cluster.Kind, *cluster.Object) error
)

// step is one write.
type step struct {
	object *cluster.Object
	edit   edit
	write  write
}

// adoption is the writes that are still needed, in their order.
type adoption struct {
	*leftovers
	client *cluster.Client
	steps  []step
	// rows tells of each step. undone is what must be left to someone with more rights.
	rows             report.Table
	warnings, undone []string
}

// NewPlan reads the cluster and changes nothing. Its error is a cluster.Refusal while the operator runs.
func NewPlan(ctx context.Context, c *cluster.Client) (*cluster.Plan, error) {
	found, err := findLeftovers(ctx, c)
	if err != nil {
		return nil, err
	}
	if err := found.refusal().Err(); err != nil {
		return nil, err
	}
	a := &adoption{leftovers: found, client: c, warnings: found.pendingWipes()}
	rendered, err := a.findRendered(ctx)
	if err != nil {
		return nil, err
	}
	live := slices.DeleteFunc(slices.Clone(found.resources), func(o *cluster.Object) bool { return o.GetDeletionTimestamp() != nil })
	a.add(found.namespace, untrack, a.updateNamespace)
	a.add(slices.Concat(rendered, found.dependents, live), untrack, c.Update)
	// Dependents come before their owners: once a finalizer is gone, a deletion would cascade to them.
	a.add(found.dependents, takeOver, a.updateAsKubectl)
	a.add(found.links, disown, c.Update)
	a.add(live, clearStatus, a.updateStatus)
	a.add(live, takeOver, a.updateAsKubectl)
	a.add(found.locks, unlock, c.Delete)
	a.add(found.resources, letGo, c.Update)
	if len(a.steps) == 0 && len(a.undone) == 0 {
		return &cluster.Plan{Text: fmt.Sprintf("Nothing to adopt: no operator or application has a hold on the storage in %s.\n", c), Warnings: a.warnings}, nil
	}
	return &cluster.Plan{Text: fmt.Sprintf("Plan for %s:\n%s", c, a.rows.Text("  ")), Warnings: slices.Concat(a.warnings, a.undone), Run: a.run}, nil
}

// add makes a step for each object that the edit would change.
func (a *adoption) add(objects []*cluster.Object, edit edit, write write) {
	for _, o := range objects {
		if change := edit(o.DeepCopy()); change != "" {
			a.steps = append(a.steps, step{o, edit, write})
			a.rows.Add(cluster.Title(o), change)
		}
	}
}

func (l *leftovers) refusal() (reasons cluster.Refusal) {
	for _, o := range l.made(cluster.CRDs) {
		if len(o.GetOwnerReferences()) > 0 {
			reasons = append(reasons, fmt.Sprintf(`%s has an owner, whose removal would delete it and its resources; before all else, run: kubectl patch crd %s -p '{"metadata":{"ownerReferences":null}}'`,
				cluster.Title(o), shellescape.Quote(o.GetName())))
		}
	}
	for _, part := range l.Operator {
		reasons = append(reasons, fmt.Sprintf("the operator still has %s; remove it with this command, which keeps the CRDs and the volumes: %s", part.Object, part.Command))
	}
	if len(l.resources) == 0 && l.Configured == nil {
		reasons = append(reasons, fmt.Sprintf("namespace %s has no volume, set, discovery or ConfigMap/%s; name the operator's with --namespace", l.Namespace, schemas.ProvisionerConfig))
	}
	return reasons
}

// updateAsKubectl hands the object's fields over in the same write.
func (a *adoption) updateAsKubectl(ctx context.Context, kind cluster.Kind, object *cluster.Object) error {
	err := handOver(object)
	if err == nil {
		_, err = a.client.For(kind).Update(ctx, object, metav1.UpdateOptions{FieldManager: clientSideManager})
	}
	return err
}

func (a *adoption) updateStatus(ctx context.Context, kind cluster.Kind, object *cluster.Object) error {
	_, err := a.client.For(kind).UpdateStatus(ctx, object, metav1.UpdateOptions{FieldManager: cluster.FieldManager})
	return err
}

// run takes each step on the object as it is by then.
func (a *adoption) run(ctx context.Context) (cluster.Outcome, error) {
	for _, step := range a.steps {
		kind := cluster.KindOf(step.object)
		err := a.client.Guarded(ctx, kind, step.object, func(current *cluster.Object) error {
			if step.edit(current) == "" {
				return nil
			}
			return step.write(ctx, kind, current)
		})
		if err != nil {
			return cluster.Outcome{}, fmt.Errorf("%w; run the same command again to go on", err)
		}
	}
	if len(a.undone) > 0 {
		return cluster.Outcome{Summary: "Not finished: a sync may still fail on the old application's tracking marks.\n", Warnings: a.undone}, nil
	}
	return cluster.Outcome{Summary: "Adopted. Now sync the new application.\n", Complete: true}, nil
}
