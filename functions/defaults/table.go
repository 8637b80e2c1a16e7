package defaults

import (
	"math"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

const fileMode = 0o644

// rules holds the server's defaults by the type that they apply to, in the
// order in which they apply. No entry fills replicas: an autoscaler may own it.
var rules = map[reflect.Type][]rule{
	// Workloads
	reflect.TypeFor[appsv1.DaemonSetSpec](): {fill("revisionHistoryLimit", 10)},
	reflect.TypeFor[appsv1.DaemonSetUpdateStrategy](): {
		fill("type", "RollingUpdate"),
		when(is("type", "RollingUpdate"), fill("rollingUpdate.maxUnavailable", 1), fill("rollingUpdate.maxSurge", 0)),
	},
	reflect.TypeFor[appsv1.DeploymentSpec](): {fill("revisionHistoryLimit", 10), fill("progressDeadlineSeconds", 600)},
	reflect.TypeFor[appsv1.DeploymentStrategy](): {
		fill("type", "RollingUpdate"),
		when(is("type", "RollingUpdate"), fill("rollingUpdate.maxUnavailable", "25%"), fill("rollingUpdate.maxSurge", "25%")),
	},
	reflect.TypeFor[appsv1.StatefulSetSpec](): {
		fill("revisionHistoryLimit", 10), fill("podManagementPolicy", "OrderedReady"),
		fill("persistentVolumeClaimRetentionPolicy", map[string]any{}),
	},
	reflect.TypeFor[appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy](): {
		fill("whenDeleted", "Retain"), fill("whenScaled", "Retain"),
	},
	reflect.TypeFor[appsv1.StatefulSetUpdateStrategy](): {
		// A type that is written out gets no rollingUpdate, unlike in the other workloads.
		when(lacks("type"), fill("type", "RollingUpdate"), fill("rollingUpdate", map[string]any{})),
		when(is("type", "RollingUpdate"), when(has("rollingUpdate"), fill("rollingUpdate.partition", 0))),
	},
	// The rules are the Job's and not its spec's, because a CronJob's jobTemplate gets none of them.
	reflect.TypeFor[batchv1.Job](): {
		when(lacks("spec.parallelism"), fill("spec.completions", 1), fill("spec.parallelism", 1)),
		when(has("spec.backoffLimitPerIndex"), fill("spec.backoffLimit", math.MaxInt32)),
		when(has("spec.podFailurePolicy"), fill("spec.podReplacementPolicy", "Failed")),
		fill("spec.backoffLimit", 6), fill("spec.podReplacementPolicy", "TerminatingOrFailed"),
		fill("spec.completionMode", "NonIndexed"), fill("spec.suspend", false), fill("spec.manualSelector", false),
		when(unlabelled, drop("metadata.labels"), mirror("metadata.labels", "spec.template.metadata.labels")),
	},
	reflect.TypeFor[batchv1.PodFailurePolicyOnPodConditionsPattern](): {fill("status", "True")},
	reflect.TypeFor[batchv1.CronJobSpec](): {
		fill("concurrencyPolicy", "Allow"), fill("suspend", false),
		fill("successfulJobsHistoryLimit", 3), fill("failedJobsHistoryLimit", 1),
	},

	// Pod templates. Only a Pod gets enableServiceLinks, host ports, and requests from its limits.
	reflect.TypeFor[corev1.PodSpec](): {
		fill("dnsPolicy", "ClusterFirst"), fill("restartPolicy", "Always"), fill("schedulerName", "default-scheduler"),
		fill("securityContext", map[string]any{}), fill("terminationGracePeriodSeconds", 30),
		// One value under two names, of which the newer wins.
		mirror("serviceAccountName", "serviceAccount"), drop("serviceAccount"), mirror("serviceAccount", "serviceAccountName"),
	},
	reflect.TypeFor[corev1.Container](): {
		when(latest("image"), fill("imagePullPolicy", "Always")), fill("imagePullPolicy", "IfNotPresent"),
		fill("terminationMessagePath", "/dev/termination-log"), fill("terminationMessagePolicy", "File"),
	},
	reflect.TypeFor[corev1.ContainerPort]():       {fill("protocol", "TCP")},
	reflect.TypeFor[corev1.ObjectFieldSelector](): {fill("apiVersion", "v1")},
	reflect.TypeFor[corev1.FileKeySelector]():     {fill("optional", false)},
	reflect.TypeFor[corev1.HTTPGetAction]():       {fill("path", "/"), fill("scheme", "HTTP")},
	reflect.TypeFor[corev1.GRPCAction]():          {fill("service", "")},
	reflect.TypeFor[corev1.Probe](): {
		fill("timeoutSeconds", 1), fill("periodSeconds", 10), fill("successThreshold", 1), fill("failureThreshold", 3),
	},

	// Volumes
	reflect.TypeFor[corev1.Volume]():                        {when(sourceless, fill("emptyDir", map[string]any{}))},
	reflect.TypeFor[corev1.HostPathVolumeSource]():          {fill("type", "")},
	reflect.TypeFor[corev1.ConfigMapVolumeSource]():         {fill("defaultMode", fileMode)},
	reflect.TypeFor[corev1.SecretVolumeSource]():            {fill("defaultMode", fileMode)},
	reflect.TypeFor[corev1.DownwardAPIVolumeSource]():       {fill("defaultMode", fileMode)},
	reflect.TypeFor[corev1.ProjectedVolumeSource]():         {fill("defaultMode", fileMode)},
	reflect.TypeFor[corev1.ServiceAccountTokenProjection](): {fill("expirationSeconds", 3600)},
	reflect.TypeFor[corev1.ISCSIVolumeSource]():             {fill("iscsiInterface", "default")},
	reflect.TypeFor[corev1.RBDVolumeSource]():               {fill("pool", "rbd"), fill("user", "admin"), fill("keyring", "/etc/ceph/keyring")},
	reflect.TypeFor[corev1.ScaleIOVolumeSource]():           {fill("storageMode", "ThinProvisioned"), fill("fsType", "xfs")},
	reflect.TypeFor[corev1.AzureDiskVolumeSource](): {
		fill("cachingMode", "ReadWrite"), fill("fsType", "ext4"), fill("readOnly", false), fill("kind", "Shared"),
	},
	reflect.TypeFor[corev1.ImageVolumeSource](): {
		when(latest("reference"), fill("pullPolicy", "Always")), fill("pullPolicy", "IfNotPresent"),
	},
	// A StatefulSet's claim templates are stored as whole claims, with a status.
	reflect.TypeFor[corev1.PersistentVolumeClaim]():       {fill("apiVersion", "v1"), fill("kind", "PersistentVolumeClaim")},
	reflect.TypeFor[corev1.PersistentVolumeClaimSpec]():   {fill("volumeMode", "Filesystem")},
	reflect.TypeFor[corev1.PersistentVolumeClaimStatus](): {fill("phase", "Pending")},

	// Services
	reflect.TypeFor[corev1.ServiceSpec](): {
		fill("type", "ClusterIP"), fill("sessionAffinity", "None"),
		when(is("sessionAffinity", "None"), drop("sessionAffinityConfig")),
		when(is("sessionAffinity", "ClientIP"), fill("sessionAffinityConfig.clientIP.timeoutSeconds", 10800)),
		when(is("type", "ExternalName"), drop("internalTrafficPolicy")),
		when(is("type", "ClusterIP"), when(has("externalIPs"), fill("externalTrafficPolicy", "Cluster"))),
		when(is("type", "NodePort", "LoadBalancer"), fill("externalTrafficPolicy", "Cluster")),
		when(is("type", "LoadBalancer"), fill("allocateLoadBalancerNodePorts", true)),
		when(is("type", "ClusterIP", "NodePort", "LoadBalancer"),
			fill("internalTrafficPolicy", "Cluster"),
			// Hand-written endpoints may be of either family, whatever the cluster has.
			when(is("clusterIP", "None"), when(lacks("selector"), fill("ipFamilyPolicy", "RequireDualStack"))),
			when(oneFamily, fill("ipFamilyPolicy", "SingleStack"))),
	},
	reflect.TypeFor[corev1.ServicePort](): {fill("protocol", "TCP"), mirror("targetPort", "port")},

	// Only a ServiceAccount's secrets have this type, and the server keeps their names alone.
	reflect.TypeFor[corev1.ObjectReference](): {
		drop("apiVersion"), drop("kind"), drop("namespace"), drop("uid"), drop("resourceVersion"), drop("fieldPath"),
	},

	// RBAC and storage. A ServiceAccount subject's group is "", which is not printed.
	reflect.TypeFor[rbacv1.RoleRef]():         {fill("apiGroup", rbacv1.GroupName)},
	reflect.TypeFor[rbacv1.Subject]():         {when(is("kind", "User", "Group"), fill("apiGroup", rbacv1.GroupName))},
	reflect.TypeFor[storagev1.StorageClass](): {fill("reclaimPolicy", "Delete"), fill("volumeBindingMode", "Immediate")},
}

// sourceless counts keys, so that a source newer than k8s.io/api is still one.
func sourceless(volume *yaml.Node) bool {
	return len(volume.Content) == 2 && volume.Content[0].Value == "name"
}

func unlabelled(object *yaml.Node) bool {
	labels := krm.Get(object, "metadata", "labels")
	return labels == nil || labels.Kind == yaml.MappingNode && len(labels.Content) == 0
}

// oneFamily is false for a Service that names two. SingleStack would be
// refused for it, while no policy keeps that of the stored Service.
func oneFamily(spec *yaml.Node) bool {
	for _, field := range []string{"ipFamilies", "clusterIPs"} {
		if list := krm.Get(spec, field); list != nil && len(list.Content) > 1 {
			return false
		}
	}
	return true
}
