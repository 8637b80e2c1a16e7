package adopt

import (
	"context"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"al.essio.dev/pkg/shellescape"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/functions/generate"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// findRendered returns what an earlier sync of lvrender's output has made and the operator never does: the accounts, their rights, and the gate's Job.
func (a *adoption) findRendered(ctx context.Context) (objects []*cluster.Object, err error) {
	if !slices.ContainsFunc(a.made(cluster.ConfigMaps), func(o *cluster.Object) bool { return o.GetLabels()[schemas.ManagedByLabel] == schemas.ManagedBy }) {
		return nil, nil
	}
	// The application may be on another cluster, so there is no telling whether it still exists.
	a.warnings = append(a.warnings, "lvrender's output has been synced here already; remove its tracking marks only if the application that synced it is gone or renamed")
	r, ours := a.client.Reader(ctx), metav1.ListOptions{LabelSelector: schemas.ManagedByLabel + "=" + schemas.ManagedBy}
	objects = slices.Concat(r.List(cluster.Roles, ours), r.List(cluster.RoleBindings, ours), r.List(cluster.Jobs, ours))
	for _, account := range r.List(cluster.Accounts, ours) {
		name := generate.ClusterRoleName(account.GetName(), a.Namespace)
		objects = slices.Concat(objects, []*cluster.Object{account}, r.Get(cluster.ClusterRoles, name), r.Get(cluster.ClusterRoleBindings, name))
	}
	if apierrors.IsForbidden(r.Err) {
		a.undone = append(a.undone, "this account may not read the ServiceAccounts, roles, bindings and Jobs, which may keep their tracking marks; have a cluster administrator run adopt")
		return nil, nil
	}
	return objects, r.Err
}

// marks returns the keys of an object's labels or annotations that are tracking marks.
func marks(o *cluster.Object, field string) []string {
	entries, _, _ := unstructured.NestedStringMap(o.Object, "metadata", field)
	return slices.DeleteFunc(slices.Collect(maps.Keys(entries)), func(key string) bool { return !krm.IsTrackingMark(key) })
}

// untrack removes the labels and annotations by which an application has marked an object as its own. They outlive
// a deletion without cascade, and a new Argo CD Application with FailOnSharedResource would refuse to sync.
func untrack(o *cluster.Object) (change string) {
	for _, field := range []string{"annotations", "labels"} {
		for _, key := range marks(o, field) {
			unstructured.RemoveNestedField(o.Object, "metadata", field, key)
			change = "remove the old application's tracking marks"
		}
	}
	return change
}

// updateNamespace does not stop an account that may not update the Namespace, since all else can be adopted without that.
func (a *adoption) updateNamespace(ctx context.Context, kind cluster.Kind, namespace *cluster.Object) error {
	err := a.client.Update(ctx, kind, namespace)
	if !apierrors.IsForbidden(err) {
		return err
	}
	var commands []string
	for verb, field := range map[string]string{"annotate": "annotations", "label": "labels"} {
		for _, key := range marks(a.namespace[0], field) {
			commands = append(commands, shellescape.QuoteCommand([]string{"kubectl", verb, "namespace", namespace.GetName(), key + "-"}))
		}
	}
	a.undone = append(a.undone, "this account may not update the Namespace, which keeps the old application's tracking marks; have an administrator run: "+strings.Join(schemas.Sorted(commands), " && "))
	return nil
}
