//go:build argo

package delivery

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

func TestThePatchFitsTheRepoServer(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(example(t, "argocd"))))
	must(t, os.CopyFS(filepath.Join(dir, "install"), os.DirFS(filepath.Join(source("argocd"), "manifests/base/repo-server"))))
	must(t, os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte("namespace: argocd\nresources: [install]\ncomponents: [plugin]\n"), 0o644))
	manifests := run(t, dir, "kustomize", "build", ".")
	pod := find[appsv1.Deployment](t, manifests, "Deployment").Spec.Template.Spec
	before := find[appsv1.Deployment](t, run(t, dir, "kustomize", "build", "install"), "Deployment").Spec.Template.Spec
	if len(pod.Containers) != 2 || !cmp.Equal(pod.Containers[0], before.Containers[0]) {
		t.Fatalf("want the repo-server as it was, then the sidecar:\n%s", manifests)
	}
	sidecar := pod.Containers[1]
	if !slices.Equal(sidecar.Command, []string{"/var/run/argocd/argocd-cmp-server"}) || *sidecar.SecurityContext.RunAsUser != 999 {
		t.Errorf("want argocd-cmp-server, run by 999: %+v", sidecar)
	}

	mounted := func(container corev1.Container, path string) corev1.Volume {
		for _, mount := range container.VolumeMounts {
			if at := slices.IndexFunc(pod.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name }); at >= 0 && mount.MountPath == path {
				return pod.Volumes[at]
			}
		}
		t.Fatalf("%s has no volume at %s", container.Name, path)
		return corev1.Volume{}
	}
	for path, other := range map[string]corev1.Container{"/var/run/argocd": pod.InitContainers[0], "/home/argocd/cmp-server/plugins": pod.Containers[0]} {
		if mounted(sidecar, path).Name != mounted(other, path).Name {
			t.Errorf("the sidecar does not share %s with %s", path, other.Name)
		}
	}
	if mounted(sidecar, "/tmp").Name == mounted(pod.Containers[0], "/tmp").Name {
		t.Error("the sidecar can read the repo-server's /tmp")
	}
	config := find[corev1.ConfigMap](t, manifests, "ConfigMap")
	if mounted(sidecar, "/home/argocd/cmp-server/config").ConfigMap.Name != config.Name || config.Data["plugin.yaml"] != read(t, dir, "plugin/plugin.yaml") {
		t.Errorf("the sidecar does not get plugin.yaml:\n%s", manifests)
	}
}

// find returns the first object of a kind.
func find[T any](t *testing.T, manifests, kind string) (found T) {
	t.Helper()
	for _, o := range controlplane.Objects(t, manifests) {
		if o.GetKind() == kind {
			must(t, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(o.Object, &found, true))
			return found
		}
	}
	t.Fatalf("there is no %s in:\n%s", kind, manifests)
	return found
}
