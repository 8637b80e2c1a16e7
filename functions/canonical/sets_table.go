package canonical

import (
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/schemas"
)

// storageKinds are lvrender's own. Only churn sorts them here: normalize passes them through.
var storageKinds = map[string]reflect.Type{
	schemas.VolumeKind:    reflect.TypeFor[schemas.LocalVolume](),
	schemas.SetKind:       reflect.TypeFor[schemas.LocalVolumeSet](),
	schemas.DiscoveryKind: reflect.TypeFor[schemas.LocalVolumeDiscovery](),
}

const (
	required  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferred = "preferredDuringSchedulingIgnoredDuringExecution"
)

// setFields names, by the type that holds them, the lists whose order means
// nothing. Every other list keeps its order. x-kubernetes-list-type is no guide:
// env is a map and ordered, and nodeSelectorTerms is atomic and not.
var setFields = map[reflect.Type][]string{
	// The garbage collector treats all alike.
	reflect.TypeFor[metav1.ObjectMeta](): {"ownerReferences", "finalizers"},

	// Selectors are built from AND, OR and sums of weights.
	reflect.TypeFor[metav1.LabelSelector]():                    {"matchExpressions"},
	reflect.TypeFor[metav1.LabelSelectorRequirement]():         {"values"},
	reflect.TypeFor[corev1.NodeAffinity]():                     {preferred},
	reflect.TypeFor[corev1.NodeSelector]():                     {"nodeSelectorTerms"},
	reflect.TypeFor[corev1.NodeSelectorTerm]():                 {"matchExpressions", "matchFields"},
	reflect.TypeFor[corev1.NodeSelectorRequirement]():          {"values"},
	reflect.TypeFor[corev1.PodAffinity]():                      {required, preferred},
	reflect.TypeFor[corev1.PodAntiAffinity]():                  {required, preferred},
	reflect.TypeFor[corev1.PodAffinityTerm]():                  {"namespaces", "matchLabelKeys", "mismatchLabelKeys"},
	reflect.TypeFor[corev1.TopologySpreadConstraint]():         {"matchLabelKeys"},
	reflect.TypeFor[storagev1.StorageClass]():                  {"allowedTopologies"},
	reflect.TypeFor[corev1.TopologySelectorTerm]():             {"matchLabelExpressions"},
	reflect.TypeFor[corev1.TopologySelectorLabelRequirement](): {"values"},

	// Volumes are found by name, and all gates and constraints must hold. See ordered for tolerations.
	reflect.TypeFor[corev1.PodSpec](): {"volumes", "tolerations", "topologySpreadConstraints", "readinessGates", "schedulingGates"},

	// Grants only add up.
	reflect.TypeFor[corev1.Capabilities]():       {"add", "drop"},
	reflect.TypeFor[corev1.PodSecurityContext](): {"supplementalGroups"},
	reflect.TypeFor[corev1.ServiceSpec]():        {"loadBalancerSourceRanges"},
	reflect.TypeFor[rbacv1.Role]():               {"rules"},
	reflect.TypeFor[rbacv1.ClusterRole]():        {"rules"},
	reflect.TypeFor[rbacv1.AggregationRule]():    {"clusterRoleSelectors"},
	reflect.TypeFor[rbacv1.PolicyRule]():         {"verbs", "apiGroups", "resources", "resourceNames", "nonResourceURLs"},
	reflect.TypeFor[rbacv1.RoleBinding]():        {"subjects"},
	reflect.TypeFor[rbacv1.ClusterRoleBinding](): {"subjects"},

	// A render sorts these too. See ordered for storageClassDevices.
	reflect.TypeFor[schemas.Placement]():          {"tolerations"},
	reflect.TypeFor[schemas.LocalVolumeSpec]():    {"tolerations", "storageClassDevices"},
	reflect.TypeFor[schemas.LocalVolumeSetSpec](): {"tolerations"},
	reflect.TypeFor[schemas.ClassDevices]():       {"devicePaths"},
	reflect.TypeFor[schemas.DeviceInclusion]():    {"deviceTypes", "deviceMechanicalProperties", "models", "vendors"},
	reflect.TypeFor[schemas.DeviceExclusion]():    {"deviceNameFilter"},
}

// immutableFields are compared item by item on an update, so the API server
// would refuse a sorted one for a workload that already exists.
var immutableFields = map[reflect.Type][]string{
	reflect.TypeFor[appsv1.DaemonSetSpec]():   {"selector"},
	reflect.TypeFor[appsv1.DeploymentSpec]():  {"selector"},
	reflect.TypeFor[appsv1.StatefulSetSpec](): {"selector", "volumeClaimTemplates"},
	reflect.TypeFor[batchv1.JobSpec]():        {"selector"},
}

// leadingKeys decide the order of two items first, so that volumes sort by name
// and selector terms as in a render. The other keys follow in alphabetical order.
var leadingKeys = []string{"kind", "name", "key", "matchFields"}
