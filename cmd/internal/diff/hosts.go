package diff

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// hostsOf returns the nodes that any selector of the sides names, in whatever object it is, and those of the hardware.
func hostsOf(before, after *load.Side) []string {
	var hosts []string
	if known := after.Hardware(); known != nil {
		for _, node := range known.Nodes {
			hosts = append(hosts, node.Name)
		}
	}
	var visit func(*yaml.Node)
	visit = func(node *yaml.Node) {
		if node.Kind == yaml.MappingNode {
			if host := krm.Text(node, corev1.LabelHostname); host != "" {
				hosts = append(hosts, host)
			}
			if key, values := krm.Text(node, "key"), krm.Get(node, "values"); values != nil && (key == corev1.LabelHostname || key == metav1.ObjectNameField) {
				for _, value := range values.Content {
					hosts = append(hosts, value.Value)
				}
			}
		}
		for _, child := range node.Content {
			visit(child)
		}
	}
	for _, side := range []*load.Side{before, after} {
		for _, object := range side.Objects {
			visit(object.YNode())
		}
	}
	return schemas.Sorted(hosts)
}
