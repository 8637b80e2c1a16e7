package cluster

import (
	"fmt"
	"strings"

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
	Volumes     = namespaced(schemas.VolumeKind, schemas.StorageGroup, "v1", "localvolumes")
	Sets        = namespaced(schemas.SetKind, schemas.StorageGroup, "v1alpha1", "localvolumesets")
	Discoveries = namespaced(schemas.DiscoveryKind, schemas.StorageGroup, "v1alpha1", "localvolumediscoveries")
	Links       = namespaced("LocalVolumeDeviceLink", schemas.StorageGroup, "v1", "localvolumedevicelinks")
	ConfigMaps  = namespaced("ConfigMap", "", "v1", "configmaps")
	Events      = namespaced("Event", "", "v1", "events")
	Pods        = namespaced("Pod", "", "v1", "pods")
	Services    = namespaced("Service", "", "v1", "services")
	DaemonSets  = namespaced("DaemonSet", "apps", "v1", "daemonsets")
	Leases      = namespaced("Lease", "coordination.k8s.io", "v1", "leases")
	Monitors    = namespaced("ServiceMonitor", "monitoring.coreos.com", "v1", "servicemonitors")
	Alerts      = namespaced("PrometheusRule", "monitoring.coreos.com", "v1", "prometheusrules")
	Claims      = global("PersistentVolumeClaim", "", "persistentvolumeclaims")
	Nodes       = global("Node", "", "nodes")
	Namespaces  = global("Namespace", "", "namespaces")
	PVs         = global("PersistentVolume", "", "persistentvolumes")
	Classes     = global("StorageClass", "storage.k8s.io", "storageclasses")
	CRDs        = global("CustomResourceDefinition", "apiextensions.k8s.io", "customresourcedefinitions")

	DiscoveryResults = namespaced("LocalVolumeDiscoveryResult", schemas.StorageGroup, "v1alpha1", "localvolumediscoveryresults")
	ImageStreamTags  = namespaced("ImageStreamTag", "image.openshift.io", "v1", "imagestreamtags")

	Accounts            = namespaced("ServiceAccount", "", "v1", "serviceaccounts")
	Jobs                = namespaced("Job", "batch", "v1", "jobs")
	Roles               = namespaced("Role", "rbac.authorization.k8s.io", "v1", "roles")
	RoleBindings        = namespaced("RoleBinding", "rbac.authorization.k8s.io", "v1", "rolebindings")
	ClusterRoles        = global("ClusterRole", "rbac.authorization.k8s.io", "clusterroles")
	ClusterRoleBindings = global("ClusterRoleBinding", "rbac.authorization.k8s.io", "clusterrolebindings")

	deployments   = namespaced("Deployment", "apps", "v1", "deployments")
	subscriptions = namespaced("Subscription", "operators.coreos.com", "v1alpha1", "subscriptions")
	csvs          = namespaced("ClusterServiceVersion", "operators.coreos.com", "v1alpha1", "clusterserviceversions")
)

func namespaced(name, group, version, resource string) Kind {
	return Kind{Name: name, resource: schema.GroupVersionResource{Group: group, Version: version, Resource: resource}}
}

func global(name, group, resource string) Kind {
	kind := namespaced(name, group, "v1", resource)
	kind.global = true
	return kind
}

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
