package plugin

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/engines"
)

func saved(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "objects.yaml")
	must(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// expectDrift checks which objects differ, as "action Kind/name".
func (s *site) expectDrift(t *testing.T, path string, want ...string) {
	t.Helper()
	var report struct {
		Drift struct {
			InSync bool
			Files  []struct{ Object, Action string }
		}
	}
	must(t, json.Unmarshal([]byte(s.run(t, "status", "--against", path, "-o", "json").wroteNothing(t).Stdout), &report))
	var got []string
	for _, file := range report.Drift.Files {
		if file.Object != "" {
			got = append(got, file.Action+" "+file.Object)
		}
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) || report.Drift.InSync != (len(want) == 0) {
		t.Fatalf("drift is %q and inSync is %v, want %q", got, report.Drift.InSync, want)
	}
}

func TestStatusFindsDrift(t *testing.T) {
	for _, kind := range []engines.Kind{engines.ArgoClientSide, engines.Flux} {
		t.Run(string(kind), func(t *testing.T) {
			// An engine prunes all that it has marked, so each has a cluster of its own.
			c := controlplane.Start(t, options)
			c.Apply(t, toYAML(t, storageCRDs(t)...))
			s := newSiteIn(t, equip(t, c))
			resources := s.fill(volume("db", "wwn-0x5000c500a1b2c3d4") + set("osd"))
			input := "apiVersion: lvrender.dev/v1\nkind: RenderConfig\nmetadata: {name: lvrender}\nspec: {}\n" + resources
			git, output := saved(t, input), engines.Dir(t, controlplane.Render(t, input))
			engines.MustSync(t, engines.New(t, kind, c), output)

			s.run(t, "status", "--against", git).expect(t, 1, "Drift is unknown", "Service/*", "Namespace/"+s.name)
			s.kubectl(t, "create", "clusterrolebinding", "drift", "--clusterrole=localvolume-drift", "--serviceaccount=default:status")
			controlplane.Eventually(t, "the role is in effect", func() error { return mayListServices(t, s.accounts["status"]) })

			// This is what OpenShift adds.
			s.kubectl(t, "annotate", "service", "--all", "service.beta.openshift.io/serving-cert-signed-by=signer")
			s.kubectl(t, "annotate", "namespace", s.name, "openshift.io/sa.scc.mcs=s0:c1,c0")
			s.kubectl(t, "patch", "serviceaccount/local-storage-diskmaker", "-p", `{"imagePullSecrets":[{"name":"local-storage-diskmaker-dockercfg-x1"}]}`)
			s.expectDrift(t, git)
			s.expectDrift(t, filepath.Join(output, "manifests.yaml"))
			s.expectDrift(t, saved(t, strings.Replace(input, "spec: {}", "spec: {policy: {name: storage, namespace: hub}}", 1)))
			s.expectDrift(t, saved(t, strings.Replace(input, "spec: {}", "spec: {}\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: own, namespace: "+s.name+"}}", 1)), "create ConfigMap/own")
			for _, flag := range []string{"--show-managed-fields=true", "--show-managed-fields=false"} {
				dump := saved(t, s.kubectl(t, "get", "-f", filepath.Join(output, "manifests.yaml"), "-o", "yaml", flag))
				for _, sides := range [][]string{{dump, git}, {git, dump}, {dump, dump}} {
					if r := controlplane.Lvrender(t, "", "diff", sides[0], sides[1]); r.Code != 0 || r.Stdout != "" {
						t.Errorf("diff of a dump exits %d:\n%s%s", r.Code, r.Stdout, r.Stderr)
					}
				}
			}

			var want []string
			for _, edit := range [][2]string{
				{"LocalVolume/db", `{"op":"add","path":"/spec/storageClassDevices/0/forceWipeDevicesAndDestroyAllData","value":true}`},
				{"LocalVolumeSet/osd", `{"op":"remove","path":"/spec/deviceInclusionSpec/models"}`},
				{"DaemonSet/diskmaker-manager", `{"op":"replace","path":"/spec/template/spec/containers/0/image","value":"registry.example.com/other:v1"}`},
				{"ServiceAccount/local-storage-diskmaker", `{"op":"add","path":"/imagePullSecrets/-","value":{"name":"by-hand"}}`},
				{"StorageClass/" + s.name + "-db", `{"op":"add","path":"/metadata/annotations/storageclass.kubernetes.io~1is-default-class","value":"true"}`},
			} {
				s.kubectl(t, "patch", edit[0], "--type=json", "-p", "["+edit[1]+"]")
				want = append(want, "update "+edit[0])
				s.expectDrift(t, git, want...)
			}
			class := s.kubectl(t, "get", "storageclass", s.name+"-osd", "-o", "yaml")
			other := strings.NewReplacer("reclaimPolicy: Delete", "reclaimPolicy: Retain", "reclaimPolicy: Retain", "reclaimPolicy: Delete")
			s.Kubectl(t, other.Replace(class), "replace", "--force", "-f", "-").Must(t)
			s.kubectl(t, "delete", "configmap/local-provisioner")
			s.Apply(t, s.fill(set("extra")))
			s.expectDrift(t, git, append(want, "update StorageClass/"+s.name+"-osd", "create ConfigMap/local-provisioner", "delete LocalVolumeSet/extra")...)
			s.run(t, "status", "--against", git).expect(t, 1, "Force wipe is in effect NOW", "LocalVolumeSet/extra is in the cluster, and not in Git",
				"- forceWipeDevicesAndDestroyAllData: true", "Drift: the cluster is not what Git says.")
		})
	}
}

func TestDriftFailsAReadyCluster(t *testing.T) {
	t.Parallel()
	s, neighbour := newSite(t), newSite(t)
	neighbour.sync(t, volume("db", "d1"))
	secret := func(value string) string {
		return "---\n{apiVersion: v1, kind: Secret, metadata: {name: own, namespace: SITE}, stringData: {password: " + value + "}}\n"
	}
	s.attach(s.a, "d1")
	s.attach(s.b, "d1")
	const settings = `release: "4.20"`
	s.syncWith(t, settings, volume("db", "d1"), secret("first-word"))
	s.kubectl(t, "create", "role", "secrets", "--verb=get", "--resource=secrets")
	s.kubectl(t, "create", "rolebinding", "secrets", "--role=secrets", "--serviceaccount=default:status")
	s.kubectl(t, "create", "clusterrolebinding", s.name+"-drift", "--clusterrole=localvolume-drift", "--serviceaccount=default:status")
	controlplane.Eventually(t, "the role is in effect", func() error { return mayListServices(t, s.accounts["status"]) })

	git, flag := saved(t, s.fill(volume("db", "d1")+secret("first-word"))), "--config="+saved(t, config(settings))
	s.run(t, "status", "--wait", "--against", git, flag).expect(t, 0, "Ready. No drift")
	s.run(t, "status", "--against", git).expect(t, 1, "DaemonSet/diskmaker-manager is not as Git has it", "Ready. Drift:")

	s.Apply(t, s.fill(secret("second-word")))
	for _, format := range []string{"text", "json"} {
		r := s.run(t, "status", "--against", git, flag, "-o", format).expect(t, 1, "Secret/own")
		for _, word := range []string{"first-word", "second-word"} {
			if printed := r.Stdout + r.Stderr; strings.Contains(printed, word) || strings.Contains(printed, base64.StdEncoding.EncodeToString([]byte(word))) {
				t.Errorf("%s shows %s", format, word)
			}
		}
	}
}

func mayListServices(t *testing.T, account *rest.Config) error {
	t.Helper()
	_, err := kubernetes.NewForConfigOrDie(account).CoreV1().Services("default").List(t.Context(), metav1.ListOptions{})
	return err
}
