package adopt

import (
	"context"
	"maps"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// untrackOthers returns the steps for objects that the operator never held, and that only need their tracking marks removed.
func (p *Plan) untrackOthers(ctx context.Context, found *leftovers) (steps []step, err error) {
	namespace, err := p.client.Get(ctx, cluster.Namespaces, p.client.Namespace)
	if err != nil {
		return nil, err
	}
	if namespace != nil {
		steps = append(steps, step{kind: cluster.Namespaces, object: namespace, edit: untrack, write: p.updateNamespace(namespace)})
	}
	if !slices.ContainsFunc(found.dependents, func(o object) bool { return o.GetLabels()[schemas.ManagedByLabel] == schemas.ManagedBy }) {
		return steps, nil
	}
	// The application may be on another cluster, so there is no telling whether it still exists.
	p.warnings = append(p.warnings, "lvrender's output has been synced here already; remove its tracking marks only if the application that synced it is gone or renamed")
	rendered, err := findRendered(ctx, p.client)
	if apierrors.IsForbidden(err) {
		p.warnings = append(p.warnings, "this account may not read the ServiceAccounts, roles, bindings and Jobs, which keep their tracking marks; have a cluster administrator run adopt")
		return steps, nil
	}
	for _, o := range rendered {
		steps = append(steps, step{kind: o.kind, object: o.Object, edit: untrack, write: p.client.Update})
	}
	return steps, err
}

// findRendered returns what lvrender renders and the operator does not make: the accounts, their rights, and the gate's Job.
func findRendered(ctx context.Context, c *cluster.Client) ([]object, error) {
	var objects []object
	var clusterWide []string
	for _, kind := range []cluster.Kind{cluster.Accounts, cluster.Roles, cluster.RoleBindings, cluster.Jobs} {
		list, err := c.List(ctx, kind, metav1.ListOptions{LabelSelector: schemas.ManagedByLabel + "=" + schemas.ManagedBy})
		if err != nil {
			return nil, err
		}
		for _, o := range list {
			objects = append(objects, object{o, kind})
			if kind == cluster.Accounts {
				clusterWide = append(clusterWide, o.GetName()+"-"+c.Namespace)
			}
		}
	}
	more, err := fetch(ctx, c, []named{{cluster.ClusterRoles, clusterWide}, {cluster.ClusterRoleBindings, clusterWide}})
	return append(objects, more...), err
}

// marks returns, sorted, the keys that are tracking marks.
func marks(entries map[string]string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(entries)), func(key string) bool { return !krm.IsTrackingMark(key) })
}

// untrack removes the labels and annotations by which an application has marked an object as its own. They outlive
// a deletion without cascade, and a new Argo CD Application with FailOnSharedResource would refuse to sync.
func untrack(o *cluster.Object) ([]string, error) {
	labels, annotations := o.GetLabels(), o.GetAnnotations()
	if len(marks(labels))+len(marks(annotations)) == 0 {
		return nil, nil
	}
	for _, entries := range []map[string]string{labels, annotations} {
		maps.DeleteFunc(entries, func(key, _ string) bool { return krm.IsTrackingMark(key) })
	}
	o.SetLabels(labels)
	o.SetAnnotations(annotations)
	return []string{"remove the old application's tracking marks"}, nil
}

// untrackAndRelease does both in one write.
func untrackAndRelease(o *cluster.Object) ([]string, error) {
	first, err := untrack(o)
	if err != nil {
		return nil, err
	}
	second, err := takeOver(o)
	return append(first, second...), err
}

// updateNamespace only warns an account that may not update the Namespace, since all else can be adopted without that.
func (p *Plan) updateNamespace(marked *cluster.Object) func(context.Context, cluster.Kind, *cluster.Object) error {
	return func(ctx context.Context, kind cluster.Kind, namespace *cluster.Object) error {
		err := p.client.Update(ctx, kind, namespace)
		if !apierrors.IsForbidden(err) {
			return err
		}
		var commands []string
		for verb, keys := range map[string][]string{"annotate": marks(marked.GetAnnotations()), "label": marks(marked.GetLabels())} {
			for i := range keys {
				keys[i] += "-"
			}
			if len(keys) > 0 {
				commands = append(commands, shellescape.QuoteCommand(append([]string{"kubectl", verb, "namespace", marked.GetName()}, keys...)))
			}
		}
		slices.Sort(commands)
		p.undone = append(p.undone, "this account may not update the Namespace, which keeps the old application's tracking marks; have an administrator run: "+strings.Join(commands, " && "))
		return nil
	}
}
