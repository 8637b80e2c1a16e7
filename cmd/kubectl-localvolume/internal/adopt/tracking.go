package adopt

import (
	"context"
	"maps"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// synced reports whether a render has been synced since the operator left. Any tracking marks are then the new application's, and must stay.
func (l *leftovers) synced() bool {
	config := l.find(cluster.ConfigMaps, schemas.ProvisionerConfig)
	return config != nil && config.GetLabels()[schemas.ManagedByLabel] == schemas.ManagedBy &&
		!slices.ContainsFunc(l.resources, func(o object) bool { return slices.Contains(o.GetFinalizers(), schemas.OperatorFinalizer) })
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
