package generate

import (
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/release"
)

const (
	metricsPortName = "metrics"
	metricsPort     = 8383
	proxyPort       = 9393
)

func (g generator) daemonSet(d daemon) *appsv1.DaemonSet {
	template := corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: appLabel(d.name)}, Spec: g.pod(d)}
	if g.OpenShift() {
		template.Annotations = map[string]string{"target.workload.openshift.io/management": `{"effect": "PreferredDuringScheduling"}`}
	}
	return &appsv1.DaemonSet{
		TypeMeta:   typeMeta(appsv1.SchemeGroupVersion.String(), "DaemonSet"),
		ObjectMeta: g.meta(d.name, d.name),
		Spec: appsv1.DaemonSetSpec{
			Selector: &metav1.LabelSelector{MatchLabels: appLabel(d.name)},
			Template: template,
			UpdateStrategy: appsv1.DaemonSetUpdateStrategy{
				Type:          appsv1.RollingUpdateDaemonSetStrategyType,
				RollingUpdate: &appsv1.RollingUpdateDaemonSet{MaxUnavailable: new(intstr.FromString("10%"))},
			},
		},
	}
}

// pod keeps the operator's order of volumes and mounts.
func (g generator) pod(d daemon) corev1.PodSpec {
	pod := corev1.PodSpec{
		ServiceAccountName: account,
		HostPID:            true,
		PriorityClassName:  *g.config.PriorityClassName,
		ImagePullSecrets:   g.config.ImagePullSecrets,
		Tolerations:        d.Tolerations,
	}
	if d.NodeSelector != nil {
		pod.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: d.NodeSelector}}
	}
	diskmaker := container(d.name, g.config.Images.Diskmaker, g.config.Resources.Diskmaker)
	diskmaker.Command, diskmaker.Args = d.command, d.args
	diskmaker.SecurityContext = &corev1.SecurityContext{Privileged: new(true)}
	diskmaker.Env = append([]corev1.EnvVar{
		fromField("MY_NODE_NAME", "spec.nodeName"), fromField("WATCH_NAMESPACE", "metadata.namespace"), fromField("POD_NAME", "metadata.name"),
	}, d.env...)

	mount := func(into *corev1.Container, at corev1.VolumeMount, source corev1.VolumeSource) {
		into.VolumeMounts = append(into.VolumeMounts, at)
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: at.Name, VolumeSource: source})
	}
	mountHost := func(name, path string, kind corev1.HostPathType) {
		mount(&diskmaker, corev1.VolumeMount{Name: name, MountPath: path, MountPropagation: new(corev1.MountPropagationHostToContainer)},
			corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: path, Type: &kind}})
	}
	mountHost("local-disks", schemas.SymlinkDir, corev1.HostPathUnset)
	mountHost("device-dir", "/dev", corev1.HostPathDirectory)
	if d.readsConfig {
		mount(&diskmaker, corev1.VolumeMount{Name: "provisioner-config", MountPath: "/etc/provisioner/config", ReadOnly: true},
			corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: schemas.ProvisionerConfig}}})
	}
	mountHost("run-udev", "/run/udev", corev1.HostPathUnset)

	if !g.OpenShift() {
		diskmaker.Ports = []corev1.ContainerPort{{Name: metricsPortName, ContainerPort: metricsPort}}
		pod.Containers = []corev1.Container{diskmaker}
		return pod
	}
	proxy := g.proxy()
	mount(&proxy, corev1.VolumeMount{Name: "metrics-serving-cert", MountPath: certificateDir},
		corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: d.certificate}})
	pod.Containers = []corev1.Container{diskmaker, proxy}
	return pod
}

const certificateDir = "/etc/tls/private"

// proxy serves the diskmaker's metrics over TLS, to those whom RBAC allows.
func (g generator) proxy() corev1.Container {
	proxy := container("kube-rbac-proxy", g.config.Images.KubeRBACProxy, g.config.Resources.KubeRBACProxy)
	proxy.Ports = []corev1.ContainerPort{{Name: metricsPortName, ContainerPort: proxyPort}}
	proxy.Args = []string{
		"--logtostderr=true",
		fmt.Sprintf("--secure-listen-address=0.0.0.0:%d", proxyPort),
		fmt.Sprintf("--upstream=http://127.0.0.1:%d/", metricsPort),
		"--tls-cert-file=" + certificateDir + "/tls.crt",
		"--tls-private-key-file=" + certificateDir + "/tls.key",
	}
	if g.Release() >= release.DeviceLinks {
		proxy.Args = append(proxy.Args, "--tls-cipher-suites="+strings.Join(g.config.TLS.CipherSuites, ","), "--tls-min-version="+g.config.TLS.MinVersion)
	}
	return proxy
}

func container(name, image string, resources schemas.ContainerResources) corev1.Container {
	return corev1.Container{
		Name:                     name,
		Image:                    image,
		Resources:                corev1.ResourceRequirements{Requests: resources.Requests.DeepCopy(), Limits: resources.Limits.DeepCopy()},
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
	}
}

func fromField(name, path string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: path}}}
}

func (g generator) service(d daemon) *corev1.Service {
	service := &corev1.Service{
		TypeMeta:   typeMeta("v1", "Service"),
		ObjectMeta: g.meta(d.service, d.name),
		Spec: corev1.ServiceSpec{
			Selector: appLabel(d.name),
			Ports:    []corev1.ServicePort{{Name: metricsPortName, Port: metricsPort, TargetPort: intstr.FromString(metricsPortName)}},
		},
	}
	if g.OpenShift() {
		service.Annotations = map[string]string{"service.beta.openshift.io/serving-cert-secret-name": d.certificate}
	}
	return service
}
