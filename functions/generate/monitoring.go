package generate

import (
	"maps"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const monitoringV1 = "monitoring.coreos.com/v1"

// The parts of the Prometheus operator's ServiceMonitor that are used here.
type (
	serviceMonitor struct {
		metav1.TypeMeta   `json:",inline"`
		metav1.ObjectMeta `json:"metadata"`
		Spec              monitorSpec `json:"spec"`
	}
	monitorSpec struct {
		Endpoints         []endpoint           `json:"endpoints"`
		NamespaceSelector namespaceSelector    `json:"namespaceSelector"`
		Selector          metav1.LabelSelector `json:"selector"`
	}
	namespaceSelector struct {
		MatchNames []string `json:"matchNames"`
	}
	endpoint struct {
		Port            string     `json:"port"`
		Path            string     `json:"path"`
		Interval        string     `json:"interval"`
		Scheme          string     `json:"scheme"`
		BearerTokenFile string     `json:"bearerTokenFile,omitempty"`
		TLSConfig       *tlsConfig `json:"tlsConfig,omitempty"`
	}
	tlsConfig struct {
		CAFile     string `json:"caFile"`
		ServerName string `json:"serverName"`
	}
)

func (g generator) monitoring(daemons []daemon) []any {
	objects := []any{g.alerts(daemons)}
	for _, d := range daemons {
		objects = append(objects, g.serviceMonitor(d))
	}
	// Elsewhere Prometheus has no account of a known name, and as a rule reads every namespace.
	if g.OpenShift() {
		prometheus := rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Name: "prometheus-k8s", Namespace: "openshift-monitoring"}
		objects = append(objects, g.grant("local-storage-prometheus", prometheus, []rbacv1.PolicyRule{allow("", read, "endpoints", "pods", "services")})...)
	}
	return objects
}

// monitoringMeta adds the labels by which the user's Prometheus selects monitors and rules. They may replace the label app.
func (g generator) monitoringMeta(name, app string) metav1.ObjectMeta {
	meta := g.meta(name, app)
	maps.Copy(meta.Labels, g.config.MonitoringLabels)
	return meta
}

func (g generator) serviceMonitor(d daemon) *serviceMonitor {
	scrape := endpoint{Port: metricsPortName, Path: "/metrics", Interval: "1m", Scheme: "http"}
	if g.OpenShift() {
		scrape.Scheme = "https"
		scrape.BearerTokenFile = "/var/run/secrets/kubernetes.io/serviceaccount/token"
		scrape.TLSConfig = &tlsConfig{
			CAFile:     "/etc/prometheus/configmaps/serving-certs-ca-bundle/service-ca.crt",
			ServerName: d.service + "." + g.Namespace + ".svc",
		}
	}
	return &serviceMonitor{
		TypeMeta:   typeMeta(monitoringV1, "ServiceMonitor"),
		ObjectMeta: g.monitoringMeta(d.service, d.name),
		Spec: monitorSpec{
			Endpoints:         []endpoint{scrape},
			NamespaceSelector: namespaceSelector{MatchNames: []string{g.Namespace}},
			Selector:          metav1.LabelSelector{MatchLabels: appLabel(d.name)},
		},
	}
}
