package schemas

// API groups, versions and kinds.
const (
	StorageGroup    = "local.storage.openshift.io"
	StorageV1       = StorageGroup + "/v1"
	StorageV1Alpha1 = StorageGroup + "/v1alpha1"
	ConfigGroup     = "lvrender.dev"
	ConfigV1        = ConfigGroup + "/v1"

	VolumeKind    = "LocalVolume"
	SetKind       = "LocalVolumeSet"
	DiscoveryKind = "LocalVolumeDiscovery"
	ConfigKind    = "RenderConfig"
)

// Labels, annotations and finalizers.
const (
	// ManagedByLabel has the value ManagedBy on generated objects.
	ManagedByLabel = "app.kubernetes.io/managed-by"
	ManagedBy      = "lvrender"
	// SpecHashAnnotation holds the hash of an object's payload.
	SpecHashAnnotation = "lvrender.dev/spec-hash"
	// ConfigHashAnnotation holds the hash of the configuration that a workload reads.
	ConfigHashAnnotation = "lvrender.dev/config-hash"
	// RetireAnnotation, set to "true", leaves a volume or set out of the output
	// but keeps its classes and placement.
	RetireAnnotation = "lvrender.dev/retire"
	// LocalConfigAnnotation makes kustomize drop an object at the end of a build.
	LocalConfigAnnotation = "config.kubernetes.io/local-config"
	// OperatorFinalizer is removed only by the Local Storage Operator.
	OperatorFinalizer = "storage.openshift.com/local-volume-protection"
)

// The names that the diskmaker and the operator fix.
const (
	DefaultNamespace   = "openshift-local-storage"
	ManagerDaemonSet   = "diskmaker-manager"
	DiscoveryDaemonSet = "diskmaker-discovery"
	ProvisionerConfig  = "local-provisioner"
	DiscoveryName      = "auto-discover-devices"
	ManagerService     = "local-storage-diskmaker-metrics"
	DiscoveryService   = "local-storage-discovery-metrics"
	// OperatorName is the operator's package, Deployment, field manager and PrometheusRule.
	OperatorName = "local-storage-operator"
	// SymlinkDir is where the diskmaker keeps one directory of symlinks per class, on the node and in its pod.
	SymlinkDir = "/mnt/local-storage"
)

// What the diskmaker writes on a PV.
const (
	OwnerKindLabel = "storage.openshift.com/owner-kind"
	OwnerNameLabel = "storage.openshift.com/owner-name"
	// ProvisionerAnnotation names the one node whose diskmaker heeds the PV.
	ProvisionerAnnotation = "pv.kubernetes.io/provisioned-by"
)
