package cluster

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/lvrender/lvrender/schemas"
)

// Kind says where the API server keeps a kind. Knowing that saves a discovery of every API group.
type Kind struct {
	Name string

	resource schema.GroupVersionResource
	// global kinds have no namespace, or are read across all.
	global bool
}

// The kinds that the plugin reads or writes. docs/plugin.md lists the verbs.
var (
	Volumes          = newKind(schemas.StorageV1, schemas.VolumeKind)
	Sets             = newKind(schemas.StorageGroup+"/v1alpha1", schemas.SetKind)
	Discoveries      = newKind(schemas.StorageGroup+"/v1alpha1", schemas.DiscoveryKind)
	DiscoveryResults = newKind(schemas.StorageGroup+"/v1alpha1", "LocalVolumeDiscoveryResult")
	Links            = newKind(schemas.StorageV1, "LocalVolumeDeviceLink")
	Accounts         = newKind("v1", "ServiceAccount")
	ConfigMaps       = newKind("v1", "ConfigMap")
	Events           = newKind("v1", "Event")
	Pods             = newKind("v1", "Pod")
	Services         = newKind("v1", "Service")
	DaemonSets       = newKind("apps/v1", "DaemonSet")
	Jobs             = newKind("batch/v1", "Job")
	Leases           = newKind("coordination.k8s.io/v1", "Lease")
	ImageStreamTags  = newKind("image.openshift.io/v1", "ImageStreamTag")
	Monitors         = newKind("monitoring.coreos.com/v1", "ServiceMonitor")
	Alerts           = newKind("monitoring.coreos.com/v1", "PrometheusRule")
	Roles            = newKind("rbac.authorization.k8s.io/v1", "Role")
	RoleBindings     = newKind("rbac.authorization.k8s.io/v1", "RoleBinding")

	Claims              = newKind("v1", "PersistentVolumeClaim").everywhere()
	Nodes               = newKind("v1", "Node").everywhere()
	Namespaces          = newKind("v1", "Namespace").everywhere()
	PVs                 = newKind("v1", "PersistentVolume").everywhere()
	Classes             = newKind("storage.k8s.io/v1", "StorageClass").everywhere()
	CRDs                = newKind("apiextensions.k8s.io/v1", "CustomResourceDefinition").everywhere()
	ClusterRoles        = newKind("rbac.authorization.k8s.io/v1", "ClusterRole").everywhere()
	ClusterRoleBindings = newKind("rbac.authorization.k8s.io/v1", "ClusterRoleBinding").everywhere()
)

// newKind serves the kinds whose resource is their name in the plural, as all of the above are.
func newKind(apiVersion, name string) Kind {
	resource, _ := meta.UnsafeGuessKindToResource(schema.FromAPIVersionAndKind(apiVersion, name))
	return Kind{Name: name, resource: resource}
}

func (k Kind) everywhere() Kind {
	k.global = true
	return k
}

// KindOf returns that of an object which was read by one of them.
func KindOf(object *Object) Kind {
	kind := newKind(object.GetAPIVersion(), object.GetKind())
	kind.global = object.GetNamespace() == ""
	return kind
}

// Title returns Kind/name.
func Title(object *Object) string { return object.GetKind() + "/" + object.GetName() }

// Owner names a volume or set. The zero value names none.
type Owner struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
}

// String returns Kind/name.
func (o Owner) String() string { return o.Kind + "/" + o.Name }

// ParseOwner reads KIND/NAME, with the kind spelled in any way that kubectl takes.
func ParseOwner(text string) (Owner, error) {
	word, name, _ := strings.Cut(text, "/")
	word = strings.TrimSuffix(strings.ToLower(word), "."+schemas.StorageGroup)
	for _, kind := range []Kind{Volumes, Sets} {
		if name != "" && !strings.Contains(name, "/") && (word == strings.ToLower(kind.Name) || word == kind.resource.Resource) {
			return Owner{kind.Name, name}, nil
		}
	}
	return Owner{}, fmt.Errorf("%q names no volume or set; write LocalVolume/NAME or LocalVolumeSet/NAME", text)
}
