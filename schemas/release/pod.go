package release

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas"
)

// Settings is what a diskmaker's pod spec shows of the config that it was rendered with.
type Settings struct {
	// Platform is openshift if the pod has a metrics proxy.
	Platform string
	// Main and Proxy are the two containers. One that the pod lacks is empty.
	Main, Proxy corev1.Container
	// Tagged is the release that the main image's tag names, or 0.
	Tagged Release
	// TLS is what the proxy's flags say. It has them from release 4.22, which tells something of an image that is pinned by digest.
	TLS schemas.TLS
}

// ReadSettings reads the pod spec of either diskmaker DaemonSet, be it ours or the operator's.
func ReadSettings(pod *corev1.PodSpec) Settings {
	s := Settings{Platform: schemas.Kubernetes}
	for _, container := range pod.Containers {
		switch {
		case container.Name == "kube-rbac-proxy":
			s.Platform, s.Proxy = schemas.OpenShift, container
		case s.Main.Name == "" || strings.HasPrefix(container.Name, "diskmaker-"):
			s.Main = container
		}
	}
	for _, arg := range s.Proxy.Args {
		switch flag, value, _ := strings.Cut(arg, "="); flag {
		case "--tls-min-version":
			s.TLS.MinVersion = value
		case "--tls-cipher-suites":
			s.TLS.CipherSuites = strings.FieldsFunc(value, func(r rune) bool { return r == ',' })
		}
	}
	s.Tagged = Tagged(s.Main.Image)
	return s
}

// IgnoresExclusions reports whether the release is known to be one that does not know deviceExclusionSpec.
func (s Settings) IgnoresExclusions() bool {
	if s.Tagged != 0 {
		return s.Tagged < DeviceLinks
	}
	return s.Platform == schemas.OpenShift && s.TLS.MinVersion == ""
}
