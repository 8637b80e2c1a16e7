package schemas

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// RenderConfig holds the settings of a render. It never reaches the output.
type RenderConfig struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec RenderConfigSpec `json:"spec,omitempty"`
}

// The platforms.
const (
	OpenShift  = "openshift"
	Kubernetes = "kubernetes"
)

// RenderConfigSpec is the settings. All are optional.
type RenderConfigSpec struct {
	// Where the diskmaker runs. The default is the namespace that the inputs name, else openshift-local-storage.
	Namespace string `json:"namespace,omitempty"`
	// openshift or kubernetes. The default is openshift.
	Platform string `json:"platform,omitempty"`
	// The diskmaker's release, in quotes. The default is "4.22", and never moves.
	Release string `json:"release,omitempty"`
	// Images in place of Red Hat's builds of the release, which need a login for registry.redhat.io.
	Images Images `json:"images,omitempty,omitzero"`
	// Secrets for pulling the images. On kubernetes, either this or images.diskmaker is required.
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`
	// The pods' priority class; "" is none. The default is openshift-user-critical, and none on kubernetes.
	PriorityClassName *string `json:"priorityClassName,omitempty"`
	// Requests and limits in place of the containers' default requests.
	Resources Resources `json:"resources,omitempty,omitzero"`
	// A fixed placement for diskmaker-manager, in place of the union of the volumes' selectors.
	NodeSelector *corev1.NodeSelector `json:"nodeSelector,omitempty"`
	// Tolerations for diskmaker-manager, added to the volumes' own.
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
	// What the metrics proxy accepts. Needs release 4.22.
	TLS TLS `json:"tls,omitempty,omitzero"`
	// Patterns of kernel names that are added to every set's deviceNameFilter from release 4.22. The default is rbd*, nbd*, drbd*, zd* and zram*; [] adds none.
	SetExclusions []string `json:"setExclusions,omitzero"`
	// Adds ServiceMonitors, alerts, and RBAC for Prometheus.
	Monitoring bool `json:"monitoring,omitempty"`
	// Labels for the ServiceMonitors and alerts, such as the label release, by which kube-prometheus-stack selects them.
	MonitoringLabels map[string]string `json:"monitoringLabels,omitempty"`
	// Whether the output has the five CRDs. The default is true.
	CRDs *bool `json:"crds,omitempty"`
	// Renders an input with no volume, set or discovery, which removes the diskmaker.
	AllowEmpty bool `json:"allowEmpty,omitempty"`
	// Adds a Job that waits until the volumes have their PVs, so that a sync can wait for it.
	Gate *Gate `json:"gate,omitempty"`
	// Puts the output inside one Open Cluster Management (ACM) Policy.
	Policy *Policy `json:"policy,omitempty"`
	// The directory or file that tells of the cluster's nodes, disks and PVs, relative to this file. --hardware overrides it. It changes no rendered byte.
	Hardware string `json:"hardware,omitempty"`
	// Warnings to silence.
	Ignore []Ignore `json:"ignore,omitempty"`
}

// Images names the two container images.
type Images struct {
	// The diskmaker's image. It requires release, since the pod spec depends on that.
	Diskmaker string `json:"diskmaker,omitempty"`
	// The metrics proxy's image.
	KubeRBACProxy string `json:"kubeRBACProxy,omitempty"`
}

// Resources holds the resources of the two containers.
type Resources struct {
	Diskmaker     ContainerResources `json:"diskmaker,omitempty,omitzero"`
	KubeRBACProxy ContainerResources `json:"kubeRBACProxy,omitempty,omitzero"`
}

// ContainerResources is amounts of cpu, memory and ephemeral-storage.
type ContainerResources struct {
	Requests corev1.ResourceList `json:"requests,omitempty"`
	Limits   corev1.ResourceList `json:"limits,omitempty"`
}

// TLS is the settings of the metrics proxy.
type TLS struct {
	// VersionTLS10 to VersionTLS13. The default is VersionTLS12.
	MinVersion string `json:"minVersion,omitempty"`
	// IANA names. The default is those of OpenShift's Intermediate profile.
	CipherSuites []string `json:"cipherSuites,omitempty"`
}

// Ignore silences one warning.
type Ignore struct {
	// The warning's rule.
	Rule string `json:"rule"`
	// The object, as name or Kind/name. Left out, it is every object.
	Name string `json:"name,omitempty"`
	// The real disks that the entry covers, each as NODE:PATH. Left out, it is every disk, also those of later years.
	Disks []string `json:"disks,omitempty"`
	// Why the warning does not apply, for the next reader.
	Reason string `json:"reason,omitempty"`
}
