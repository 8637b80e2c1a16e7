package cluster

import (
	_ "embed"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/engines"
)

//go:embed testdata/stock-gitops.yaml
var stockGitOps string

func TestOpenShiftGitOpsSyncsWithTheShippedRole(t *testing.T) {
	for _, kind := range []engines.Kind{engines.ArgoClientSide, engines.ArgoServerSide} {
		t.Run(string(kind), func(t *testing.T) {
			admin := controlplane.Start(t, controlplane.Options{Controllers: true})
			installMonitoring(t, admin)
			admin.Apply(t, stockGitOps)
			gitops := asGitOps(t, admin)
			await(t, gitops, "create", "namespaces")
			engine := engines.New(t, kind, gitops)

			everything := render(t, storage+config(`monitoring: true, gate: {image: "example.com/lvrender:1"}`))
			if _, err := engine.Sync(t, everything.dir); err == nil || !strings.Contains(err.Error(), "forbidden") {
				t.Fatalf("without the role, want a sync that is forbidden, got %v", err)
			}
			admin.Kubectl(t, "", "apply", "-f", filepath.Join(controlplane.Root(t), "examples", "argocd", "openshift-gitops.yaml")).Must(t)
			await(t, gitops, "create", "daemonsets")

			converge := func(step string, c commit) {
				if _, err := engine.Sync(t, c.dir); err != nil {
					t.Fatalf("%s: %v", step, err)
				}
				controlplane.Eventually(t, "all is in sync after "+step, func() error {
					if diff := engine.Diff(t, c.dir); len(diff) > 0 {
						return errors.New(strings.Join(diff, " "))
					}
					return nil
				})
			}
			converge("creating", everything)
			// Argo CD has to patch each object to put its label back.
			for _, o := range everything.objects {
				(&site{Cluster: admin}).patch(t, "drift", o, `{"metadata": {"labels": {"app.kubernetes.io/managed-by": "other"}}}`)
			}
			converge("mending", everything)
			converge("pruning", render(t, config("allowEmpty: true")))

			for _, request := range [][]string{
				{"delete", "customresourcedefinitions/localvolumes.local.storage.openshift.io"},
				{"patch", "customresourcedefinitions/servicemonitors.monitoring.coreos.com"},
			} {
				if answer := canI(t, gitops, request...); answer != "no" {
					t.Errorf("may it %s? %s", request, answer)
				}
			}
		})
	}
}

// asGitOps returns the cluster with a kubeconfig for the account of OpenShift GitOps.
func asGitOps(t *testing.T, admin *controlplane.Cluster) *controlplane.Cluster {
	t.Helper()
	gitops := *admin
	gitops.Kubeconfig = filepath.Join(t.TempDir(), "kubeconfig")
	account := admin.AccountConfig(t, "openshift-gitops", "openshift-gitops-argocd-application-controller")
	if err := controlplane.WriteKubeconfig(account, gitops.Kubeconfig); err != nil {
		t.Fatal(err)
	}
	return &gitops
}

func canI(t *testing.T, cluster *controlplane.Cluster, request ...string) string {
	t.Helper()
	return strings.TrimSpace(cluster.Kubectl(t, "", append([]string{"auth", "can-i"}, request...)...).Stdout)
}

// await returns when a new right has reached the authorizer, which reads roles from a cache.
func await(t *testing.T, cluster *controlplane.Cluster, request ...string) {
	t.Helper()
	controlplane.Eventually(t, "the account may "+strings.Join(request, " "), func() error {
		if answer := canI(t, cluster, request...); answer != "yes" {
			return errors.New(answer)
		}
		return nil
	})
}
