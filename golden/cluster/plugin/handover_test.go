package plugin

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/engines"
)

// The whole migration, on a cluster of its own for each engine, since it includes the CRDs.
func TestFirstSyncAfterAdopt(t *testing.T) {
	t.Parallel()
	for _, kind := range []engines.Kind{engines.ArgoClientSide, engines.ArgoServerSide, engines.Flux} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			c := controlplane.Start(t, options)
			crds := installCRDs(t, c)
			s := newSiteIn(t, equip(t, c))
			outside := "outside"
			s.AddNodes(t, controlplane.Node(outside, nil))
			objects, pvs := s.operated(t)
			before := byName(append(objects, crds...))
			defer s.unchanged(t, pvs...)()

			// An Application that was deleted without a cascade leaves its marks.
			for _, o := range append(slices.Collect(maps.Values(before)), controlplane.Objects(t, s.fill(usersOwn))[0]) {
				_, err := s.Resource(t, o).Patch(t.Context(), o.GetName(), types.MergePatchType, []byte(
					`{"metadata":{"labels":{"app.kubernetes.io/instance":"old"},"annotations":{"argocd.argoproj.io/tracking-id":"old:x"}}}`),
					metav1.PatchOptions{FieldManager: "argocd-controller"})
				must(t, err)
			}

			export := acceptForceWipe(s.run(t, "adopt", "--export", "--release", "4.22").expect(t, 0).Stdout)
			s.run(t, "adopt", "--yes").expect(t, 0)
			s.expectNothingShared(t, controlplane.Render(t, export))
			engine := engines.New(t, kind, c)
			sync := func(input string) {
				t.Helper()
				manifests := controlplane.Render(t, input)
				dir := engines.Dir(t, manifests)
				engines.MustSync(t, engine, dir)
				for _, want := range controlplane.Objects(t, manifests) {
					live := s.Live(t, want)
					if old := before[nameOf(want)]; old != nil && old.GetUID() != live.GetUID() {
						t.Errorf("%s was replaced", nameOf(want))
					}
					if difference := cmp.Diff(want.Object, content(live)); difference != "" {
						t.Errorf("%s is not as rendered (-rendered +live):\n%s", nameOf(want), difference)
					}
				}
				engine.Wait(t, dir)
				if drift := engine.Diff(t, dir); len(drift) > 0 {
					t.Errorf("out of sync: %v", drift)
				}
			}
			sync(export)
			if running, err := s.diskmaker.running(t.Context()); err != nil || running[outside] {
				t.Errorf("the diskmaker runs on %v (%v)", running, err)
			}
			if plan := s.run(t, "adopt").expect(t, 0, "has been synced here already").Stdout; strings.Contains(plan, "hand over") {
				t.Errorf("the operator still has a hold:\n%s", plan)
			}

			// Without the pin there is no affinity, which the operator's ownership would have kept in place.
			sync(regexp.MustCompile(`\n  nodeSelector:(\n    .*)+\n  release`).ReplaceAllString(export, "\n  release"))
			s.awaitDiskmakers(t, outside)
			s.expectDisks(t, inService, pvs...)
		})
	}
}

// expectNothingShared makes the check behind FailOnSharedResource, which is in Argo CD's controller and not in its
// engine: no object that is to be synced may carry the mark of another Application, under either way of tracking.
func (s *site) expectNothingShared(t *testing.T, manifests string) {
	t.Helper()
	for _, o := range controlplane.Objects(t, manifests) {
		live, err := s.Resource(t, o).Get(t.Context(), o.GetName(), metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			continue
		}
		must(t, err)
		if mark := live.GetAnnotations()["argocd.argoproj.io/tracking-id"] + live.GetLabels()["app.kubernetes.io/instance"]; mark != "" {
			t.Errorf("%s is still marked as part of %s", nameOf(o), mark)
		}
	}
}

// installCRDs creates the CRDs as OLM does.
func installCRDs(t *testing.T, c *controlplane.Cluster) (crds []*object) {
	t.Helper()
	for _, crd := range storageCRDs(t) {
		crd.SetLabels(map[string]string{"olm.managed": "true"})
		crd.SetAnnotations(map[string]string{"controller-gen.kubebuilder.io/version": "v0.18.0"})
		crd, err := c.Resource(t, crd).Create(t.Context(), crd, metav1.CreateOptions{FieldManager: "catalog"})
		must(t, err)
		crds = append(crds, crd)
	}
	return crds
}

// content returns a live object without what the cluster assigns and the engines' own marks.
// A volume's status is kept, since it must be gone.
func content(live *object) map[string]any {
	for _, path := range []string{
		"metadata.uid", "metadata.resourceVersion", "metadata.generation", "metadata.creationTimestamp", "metadata.managedFields",
		"spec.clusterIP", "spec.clusterIPs", "spec.ipFamilies",
		"spec.template.metadata.creationTimestamp", // An API server before 1.34 prints it as null.
	} {
		unstructured.RemoveNestedField(live.Object, strings.Split(path, ".")...)
	}
	if !strings.HasPrefix(live.GetKind(), "LocalVolume") {
		delete(live.Object, "status")
	}
	if live.GetKind() == "Namespace" {
		delete(live.Object, "spec")
	}
	marks := regexp.MustCompile(`last-applied-configuration$|/tracking-id$|^kustomize.toolkit.fluxcd.io/name|^deprecated.daemonset`)
	without := func(entries map[string]string) map[string]string {
		if maps.DeleteFunc(entries, func(key, _ string) bool { return marks.MatchString(key) }); len(entries) == 0 {
			return nil
		}
		return entries
	}
	live.SetLabels(without(live.GetLabels()))
	live.SetAnnotations(without(live.GetAnnotations()))
	return live.Object
}
