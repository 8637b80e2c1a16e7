package engines

import (
	"bytes"
	"os"
	"testing"
	"time"

	"github.com/fluxcd/cli-utils/pkg/kstatus/polling"
	"github.com/fluxcd/cli-utils/pkg/object"
	"github.com/fluxcd/pkg/kustomize"
	"github.com/fluxcd/pkg/ssa"
	"github.com/fluxcd/pkg/ssa/normalize"
	ssautils "github.com/fluxcd/pkg/ssa/utils"
	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

const (
	fluxManager = "kustomize-controller"
	fluxGroup   = "kustomize.toolkit.fluxcd.io"
	// The Kustomization's name and namespace, which Flux writes as labels.
	fluxName, fluxNamespace = "storage", "flux-system"

	fluxInterval = 100 * time.Millisecond
)

// flux takes the steps of kustomize-controller, with its options, for a
// Kustomization that has prune and wait set.
type flux struct {
	manager   *ssa.ResourceManager
	inventory []*unstructured.Unstructured
}

func newFlux(t testing.TB, cluster *controlplane.Cluster) *flux {
	t.Helper()
	log.SetLogger(logr.Discard())
	c, err := client.New(cluster.Config, client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	poller := polling.NewStatusPoller(c, c.RESTMapper(), polling.Options{})
	manager := ssa.NewResourceManager(c, poller, ssa.Owner{Field: fluxManager, Group: fluxGroup})
	manager.SetConcurrency(4)
	return &flux{manager: manager}
}

func (f *flux) Sync(t testing.TB, dir string) ([]string, error) {
	t.Helper()
	objects := f.build(t, dir)
	applied, err := f.manager.ApplyAllStaged(t.Context(), objects, fluxApplyOptions())
	if err != nil {
		return nil, err
	}
	pruned, err := f.manager.DeleteAll(t.Context(), f.stale(objects), ssa.DeleteOptions{
		PropagationPolicy: metav1.DeletePropagationBackground,
		Inclusions:        f.manager.GetOwnerLabels(fluxName, fluxNamespace),
		Exclusions: map[string]string{
			fluxGroup + "/prune":     "disabled",
			fluxGroup + "/reconcile": "disabled",
			fluxGroup + "/ssa":       "Ignore",
		},
	})
	if err != nil {
		return nil, err
	}
	f.inventory = objects
	var changed []string
	for _, entry := range append(applied.Entries, pruned.Entries...) {
		if entry.Action != ssa.UnchangedAction && entry.Action != ssa.SkippedAction {
			changed = append(changed, entry.ObjMetadata.GroupKind.Kind+"/"+entry.ObjMetadata.Name)
		}
	}
	return sortedSet(changed), nil
}

func fluxApplyOptions() ssa.ApplyOptions {
	opts := ssa.DefaultApplyOptions()
	opts.WaitInterval, opts.WaitTimeout = fluxInterval, controlplane.Patience
	opts.ExclusionSelector = map[string]string{fluxGroup + "/reconcile": "disabled", fluxGroup + "/ssa": "Ignore"}
	opts.IfNotPresentSelector = map[string]string{fluxGroup + "/ssa": "IfNotPresent"}
	opts.ForceSelector = map[string]string{fluxGroup + "/force": "enabled"}
	// Flux takes over the fields of these managers, and so undoes their edits.
	opts.Cleanup = ssa.ApplyCleanupOptions{
		Annotations: []string{corev1.LastAppliedConfigAnnotation},
		Exclusions:  map[string]string{fluxGroup + "/ssa": "Merge"},
		FieldManagers: []ssa.FieldManager{
			{Name: "kubectl", OperationType: metav1.ManagedFieldsOperationApply},
			{Name: "kubectl", OperationType: metav1.ManagedFieldsOperationUpdate},
			{Name: "before-first-apply", OperationType: metav1.ManagedFieldsOperationUpdate},
			{Name: fluxManager, OperationType: metav1.ManagedFieldsOperationUpdate},
		},
	}
	return opts
}

func (f *flux) Diff(t testing.TB, dir string) []string {
	t.Helper()
	objects := f.build(t, dir)
	var changed []string
	for _, o := range objects {
		entry, _, _, err := f.manager.Diff(t.Context(), o, ssa.DefaultDiffOptions())
		if err != nil {
			t.Fatalf("diff: %v", err)
		}
		if entry.Action != ssa.UnchangedAction {
			changed = append(changed, o.GetKind()+"/"+o.GetName())
		}
	}
	for _, o := range f.stale(objects) {
		changed = append(changed, o.GetKind()+"/"+o.GetName())
	}
	return sortedSet(changed)
}

func (f *flux) Wait(t testing.TB, dir string) {
	t.Helper()
	if err := f.manager.Wait(f.build(t, dir), ssa.WaitOptions{Interval: fluxInterval, Timeout: controlplane.Patience}); err != nil {
		t.Fatalf("health check: %v", err)
	}
}

// stale returns the entries of the inventory that are not among objects.
func (f *flux) stale(objects []*unstructured.Unstructured) (stale []*unstructured.Unstructured) {
	current := object.UnstructuredSetToObjMetadataSet(objects)
	for _, o := range f.inventory {
		if !current.Contains(object.UnstructuredToObjMetadata(o)) {
			stale = append(stale, o)
		}
	}
	return stale
}

func (f *flux) build(t testing.TB, dir string) []*unstructured.Unstructured {
	t.Helper()
	objects, err := fluxBuild(dir, t.TempDir())
	if err != nil {
		t.Fatalf("building %s: %v", dir, err)
	}
	f.manager.SetOwnerLabels(objects, fluxName, fluxNamespace)
	return objects
}

// fluxBuild works on a copy, since Flux rewrites the kustomization.
func fluxBuild(dir, scratch string) ([]*unstructured.Unstructured, error) {
	if err := os.CopyFS(scratch, os.DirFS(dir)); err != nil {
		return nil, err
	}
	if _, err := kustomize.NewGenerator(scratch, unstructured.Unstructured{}).WriteFile(scratch); err != nil {
		return nil, err
	}
	resources, err := kustomize.SecureBuild(scratch, scratch, false)
	if err != nil {
		return nil, err
	}
	text, err := resources.AsYaml()
	if err != nil {
		return nil, err
	}
	objects, err := ssautils.ReadObjects(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	return objects, normalize.UnstructuredList(objects)
}
