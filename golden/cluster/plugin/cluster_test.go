package plugin

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

type object = unstructured.Unstructured

const storageGroup = "local.storage.openshift.io"

var (
	volumes = schema.GroupVersionResource{Group: storageGroup, Version: "v1", Resource: "localvolumes"}
	sets    = schema.GroupVersionResource{Group: storageGroup, Version: "v1alpha1", Resource: "localvolumesets"}
	links   = schema.GroupVersionResource{Group: storageGroup, Version: "v1", Resource: "localvolumedevicelinks"}
)

// As on OpenShift, changing an object's owners takes the right to delete it.
var options = controlplane.Options{Controllers: true, APIServerFlags: []string{"--enable-admission-plugins=OwnerReferencesPermissionEnforcement"}}

// cluster is a control plane with an account for each command.
type cluster struct {
	*controlplane.Cluster
	accounts map[string]*rest.Config
}

// shared serves every test that can keep to a namespace, nodes and classes of its own.
var shared struct {
	sync.Once
	*cluster
	launched *controlplane.Cluster
}

func TestMain(m *testing.M) {
	code := m.Run()
	if shared.launched != nil {
		shared.launched.Stop()
	}
	os.Exit(code)
}

func sharedCluster(t *testing.T) *cluster {
	t.Helper()
	shared.Do(func() {
		var err error
		if shared.launched, err = controlplane.Launch(options); err != nil {
			t.Fatal(err)
		}
		shared.launched.Apply(t, toYAML(t, storageCRDs(t)...))
		shared.cluster = equip(t, shared.launched)
	})
	if shared.cluster == nil {
		t.Fatal("the shared cluster did not start")
	}
	return shared.cluster
}

func storageCRDs(t *testing.T) (crds []*object) {
	t.Helper()
	const empty = "{apiVersion: lvrender.dev/v1, kind: RenderConfig, metadata: {name: lvrender}, spec: {allowEmpty: true}}"
	for _, o := range controlplane.Objects(t, controlplane.Render(t, empty)) {
		if o.GetKind() == "CustomResourceDefinition" {
			crds = append(crds, o)
		}
	}
	return crds
}

// equip adds OLM's and Prometheus's kinds, and the roles that docs/plugin.md gives.
func equip(t *testing.T, c *controlplane.Cluster) *cluster {
	t.Helper()
	for _, kind := range [][3]string{
		{"monitoring.coreos.com", "v1", "ServiceMonitor"}, {"monitoring.coreos.com", "v1", "PrometheusRule"},
		{"operators.coreos.com", "v1alpha1", "Subscription"}, {"operators.coreos.com", "v1alpha1", "ClusterServiceVersion"},
	} {
		c.Apply(t, fmt.Sprintf(`---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[4]ss.%[1]s}
spec:
  group: %[1]s
  names: {kind: %[3]s, plural: %[4]ss}
  scope: Namespaced
  versions: [{name: %[2]s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
`, kind[0], kind[1], kind[2], strings.ToLower(kind[2])))
	}
	page, err := os.ReadFile(filepath.Join(controlplane.Root(t), "docs", "plugin.md"))
	must(t, err)
	c.Apply(t, string(regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(page)[1]))
	accounts := map[string]*rest.Config{}
	for _, command := range []string{"status", "hardware", "adopt", "recycle", "retire"} {
		for _, role := range []string{"status", command} {
			c.Apply(t, fmt.Sprintf(`
apiVersion: v1
kind: ServiceAccount
metadata: {name: %[1]s}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: %[1]s-%[2]s}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: localvolume-%[2]s}
subjects: [{kind: ServiceAccount, name: %[1]s, namespace: default}]
`, command, role))
		}
		accounts[command] = c.AccountConfig(t, "default", command)
	}
	return &cluster{c, accounts}
}
