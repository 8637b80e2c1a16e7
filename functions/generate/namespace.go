package generate

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas"
)

// namespace completes the user's Namespace, or makes one if that is nil.
func (g generator) namespace(own *corev1.Namespace) *corev1.Namespace {
	namespace := cmp.Or(own, &corev1.Namespace{})
	namespace.TypeMeta, namespace.Name = typeMeta("v1", "Namespace"), g.Namespace
	delete(namespace.Labels, corev1.LabelMetadataName)
	fill(&namespace.Labels, corev1.LabelMetadataName, g.Namespace)
	for _, mode := range []string{"enforce", "audit", "warn"} {
		fill(&namespace.Labels, "pod-security.kubernetes.io/"+mode, "privileged")
	}
	if g.OpenShift() {
		// Without this, the cluster's default selector would keep the pods off some nodes.
		fill(&namespace.Annotations, "openshift.io/node-selector", "")
		fill(&namespace.Annotations, "workload.openshift.io/allowed", "management")
		if g.config.Monitoring {
			fill(&namespace.Labels, "openshift.io/cluster-monitoring", "true")
		}
	}
	protect(&namespace.Annotations)
	return namespace
}

// protect keeps Argo CD and Flux from deleting an object whose deletion would take the volumes with it.
func protect(annotations *map[string]string) {
	const syncOptions = "argocd.argoproj.io/sync-options"
	fill(annotations, "kustomize.toolkit.fluxcd.io/prune", "disabled")
	var options []string
	for option := range strings.SplitSeq((*annotations)[syncOptions], ",") {
		// "confirm" is protection too; any other value of these two gives way.
		option = strings.TrimSpace(option)
		if name, value, _ := strings.Cut(option, "="); option != "" && (value == "confirm" || name != "Prune" && name != "Delete") {
			options = append(options, option)
		}
	}
	options = schemas.Sorted(options)
	for _, name := range []string{"Prune", "Delete"} {
		if !slices.Contains(options, name+"=confirm") {
			options = append(options, name+"=false")
		}
	}
	(*annotations)[syncOptions] = strings.Join(options, ",")
}
