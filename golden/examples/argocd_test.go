package examples_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

type application struct {
	Metadata metav1.ObjectMeta
	Spec     struct {
		Source struct {
			Path   string
			Plugin struct{ Name string }
		}
		Destination struct{ Name string }
		SyncPolicy  struct {
			Automated struct{ Prune, AllowEmpty bool }
		}
	}
}

func (app application) wantSafe(t *testing.T) {
	t.Helper()
	if len(app.Metadata.Finalizers) > 0 {
		t.Errorf("deleting the Application would delete the storage: %v", app.Metadata.Finalizers)
	}
	if automated := app.Spec.SyncPolicy.Automated; !automated.Prune || automated.AllowEmpty {
		t.Errorf("want pruning, but never down to nothing: %+v", automated)
	}
}

// wantConfirmedPrune builds an Application's directory as Argo CD does.
func wantConfirmedPrune(t *testing.T, dir string) {
	t.Helper()
	manifests := output(t, command(t, dir, "kustomize", "build", "."))
	if class := find[struct{ ReclaimPolicy string }](t, manifests, "StorageClass"); class.ReclaimPolicy != "Retain" {
		t.Errorf("the class has the reclaim policy %q, want Retain", class.ReclaimPolicy)
	}
	volume := find[metav1.PartialObjectMetadata](t, manifests, "LocalVolume")
	if options := volume.Annotations["argocd.argoproj.io/sync-options"]; options != "Prune=confirm,Delete=confirm" {
		t.Errorf("%s has the sync options %q, want Prune=confirm,Delete=confirm", volume.Name, options)
	}
}

func TestApplication(t *testing.T) {
	app := find[application](t, read(t, examples, "argocd/application.yaml"), "Application")
	app.wantSafe(t)
	wantConfirmedPrune(t, filepath.Join(examples, "argocd", app.Spec.Source.Path))
}

// argocd-cmp-server runs the command with no shell and no stdin, in the Application's directory.
func TestPluginCommand(t *testing.T) {
	repository := copyOf(t, "argocd")
	app := find[application](t, read(t, repository, "application-with-plugin.yaml"), "Application")
	app.wantSafe(t)
	plugin := find[struct {
		Metadata metav1.ObjectMeta
		Spec     struct {
			Generate struct{ Command, Args []string }
		}
	}](t, read(t, repository, "plugin/plugin.yaml"), "ConfigManagementPlugin")
	if app.Spec.Source.Plugin.Name != plugin.Metadata.Name {
		t.Errorf("the Application asks for the plugin %q, which is named %q", app.Spec.Source.Plugin.Name, plugin.Metadata.Name)
	}
	argv, dir := slices.Concat(plugin.Spec.Generate.Command, plugin.Spec.Generate.Args), filepath.Join(repository, app.Spec.Source.Path)
	want := output(t, command(t, repository, "kustomize", "build", "rendered"))
	if diff := cmp.Diff(want, output(t, command(t, dir, argv[0], argv[1:]...))); diff != "" {
		t.Errorf("-rendered +plugin:\n%s", diff)
	}

	// Success with less output would be an order to prune.
	write(t, dir, "volumes.yaml", "")
	if said := refusal(t, command(t, dir, argv[0], argv[1:]...)); !strings.Contains(said, "[nothing-to-render]") {
		t.Errorf("without volumes the plugin says: %s", said)
	}
}

func TestRepoServerPatch(t *testing.T) {
	dir := copyOf(t, "argocd")
	write(t, dir, "install.yaml", read(t, "testdata/repo-server.yaml"))
	write(t, dir, "kustomization.yaml", "namespace: argocd\nresources: [install.yaml]\ncomponents: [plugin]\n")
	manifests := output(t, command(t, dir, "kustomize", "build", "."))
	var deployment appsv1.Deployment
	_, document, _ := strings.Cut(manifests, "\n---\n")
	check(t, yaml.UnmarshalStrict([]byte(document), &deployment))
	pod := deployment.Spec.Template.Spec
	before := find[appsv1.Deployment](t, read(t, dir, "install.yaml"), "Deployment").Spec.Template.Spec
	if len(pod.Containers) != 2 || !cmp.Equal(pod.Containers[0], before.Containers[0]) {
		t.Fatalf("want the repo-server as it was, then the sidecar:\n%s", document)
	}
	sidecar := pod.Containers[1]
	if !slices.Equal(sidecar.Command, []string{"/var/run/argocd/argocd-cmp-server"}) || *sidecar.SecurityContext.RunAsUser != 999 {
		t.Errorf("want argocd-cmp-server, run by 999:\n%s", document)
	}

	mounted := func(container corev1.Container, path string) corev1.Volume {
		for _, mount := range container.VolumeMounts {
			if at := slices.IndexFunc(pod.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name }); at >= 0 && mount.MountPath == path {
				return pod.Volumes[at]
			}
		}
		t.Fatalf("%s has no volume at %s:\n%s", container.Name, path, document)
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
