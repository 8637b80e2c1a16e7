package examples_test

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
)

// inputs are the kustomizations that run lvrender, each with where its output is committed.
var inputs = map[string]string{
	"acm":                 "",
	"argocd/storage":      "argocd/rendered",
	"ceph":                "",
	"fleet/clusters/east": "fleet/rendered/east",
	"fleet/clusters/west": "fleet/rendered/west",
	"flux/storage":        "flux/rendered",
	"kubernetes":          "",
	"quickstart":          "",
}

func TestEveryKustomizationBuildsOffline(t *testing.T) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a build asked for %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	defer proxy.Close()
	dirs := []string{".."}
	check(t, fs.WalkDir(os.DirFS(examples), ".", func(path string, _ fs.DirEntry, err error) error {
		// A component is built as part of something else.
		if filepath.Base(path) == "kustomization.yaml" && path != "argocd/plugin/kustomization.yaml" {
			dirs = append(dirs, filepath.Dir(path))
		}
		return err
	}))
	for _, dir := range dirs {
		cmd := build(t, filepath.Join(examples, dir))
		cmd.Env = append(cmd.Env, "HTTP_PROXY="+proxy.URL, "HTTPS_PROXY="+proxy.URL)
		if output(t, cmd) == "" {
			t.Errorf("%s builds to nothing", dir)
		}
		if _, listed := inputs[dir]; !listed && dir != ".." && strings.Contains(read(t, cmd.Dir, "kustomization.yaml"), "lvrender.yaml") {
			t.Errorf("%s runs lvrender; add it to inputs", dir)
		}
	}
}

func TestInputs(t *testing.T) {
	for input, rendered := range inputs {
		t.Run(input, func(t *testing.T) {
			example, inner, _ := strings.Cut(input, "/")
			dir := filepath.Join(copyOf(t, example), inner)
			if findings := output(t, command(t, dir, "lvrender", "lint", "--strict", ".")); findings != "" {
				t.Errorf("lint found:\n%s", findings)
			}
			manifests := output(t, command(t, dir, "lvrender", "render", "."))
			if diff := cmp.Diff(manifests, output(t, build(t, dir))); diff != "" {
				t.Errorf("-lvrender +kustomize:\n%s", diff)
			}
			skipped := command(t, dir, "kustomize", "build", "--enable-alpha-plugins", ".")
			if said := refusal(t, skipped); !strings.Contains(said, "local-provisioner") {
				t.Errorf("a build that skips lvrender failed, but not on the guard: %s", said)
			}
			if rendered == "" {
				return
			}
			committed := filepath.Join(examples, rendered)
			if os.Getenv("LVRENDER_UPDATE") == "1" {
				output(t, command(t, examples, "lvrender", "render", input, "-o", rendered))
			}
			fresh := filepath.Join(t.TempDir(), "rendered")
			output(t, command(t, dir, "lvrender", "render", ".", "-o", fresh))
			if diff := cmp.Diff(files(t, committed), files(t, fresh)); diff != "" {
				t.Fatalf("%s is stale; run make golden (-committed +rendered):\n%s", rendered, diff)
			}
			// Argo CD and Flux build the directory with plugins off.
			if diff := cmp.Diff(manifests, output(t, command(t, committed, "kustomize", "build", "."))); diff != "" {
				t.Errorf("-lvrender +kustomize on %s:\n%s", rendered, diff)
			}
		})
	}
}

func files(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	texts := map[string]string{}
	for _, entry := range entries {
		texts[entry.Name()] = read(t, dir, entry.Name())
	}
	return texts
}

func TestKubernetesNeedsNothingOfOpenShift(t *testing.T) {
	manifests := output(t, command(t, examples, "lvrender", "render", "kubernetes"))
	openShift := output(t, command(t, examples, "lvrender", "render", "quickstart"))
	for _, word := range []string{"kube-rbac-proxy", "securitycontextconstraints", "priorityClassName", "serving-cert", "openshift-local-storage"} {
		if strings.Contains(manifests, word) || !strings.Contains(openShift, word) {
			t.Errorf("want %s on OpenShift alone", word)
		}
	}
}

func TestCephRetainsAndDiscovers(t *testing.T) {
	manifests := output(t, command(t, examples, "lvrender", "render", "ceph"))
	class := find[storagev1.StorageClass](t, manifests, "StorageClass")
	set := find[struct {
		Spec struct{ StorageClassName string }
	}](t, manifests, "LocalVolumeSet")
	if class.Name != set.Spec.StorageClassName || *class.ReclaimPolicy != corev1.PersistentVolumeReclaimRetain {
		t.Errorf("the set's class %s does not retain: %+v", set.Spec.StorageClassName, class)
	}
	var tolerant []string
	for document := range strings.SplitSeq(manifests, "\n---\n") {
		if strings.Contains(document, "\nkind: DaemonSet\n") && strings.Contains(document, "key: node.ocs.openshift.io/storage") {
			tolerant = append(tolerant, find[struct{ Metadata struct{ Name string } }](t, document, "DaemonSet").Metadata.Name)
		}
	}
	if want := []string{"diskmaker-discovery", "diskmaker-manager"}; !slices.Equal(tolerant, want) {
		t.Errorf("%v run on the tainted storage nodes, want %v", tolerant, want)
	}
}
