package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas"
)

// Down says why nothing runs on a node, or returns "" if it lives.
func (s *Snapshot) Down(name string) string {
	switch node := s.Nodes[name]; {
	case node == nil:
		return "the node is not in the cluster"
	case slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status != corev1.ConditionTrue
	}):
		return "the node is not ready"
	}
	return ""
}

// NoDiskmaker says why a node has no ready diskmaker, or returns "" if it has one.
func (s *Snapshot) NoDiskmaker(name string) string {
	node, pod := s.Nodes[name], s.Pods[name]
	switch down := s.Down(name); {
	case down != "":
		// The pod's own status is then out of date.
		return down
	case pod != nil && podReady(pod):
		return ""
	case pod != nil:
		return "Pod/" + pod.Name + " " + podFault(pod)
	case s.Manager == nil:
		return "DaemonSet/" + schemas.ManagerDaemonSet + " is missing"
	case !s.Diskmaker.Selects(node):
		return "the node is outside the placement of DaemonSet/" + schemas.ManagerDaemonSet
	}
	if taint, _ := s.Diskmaker.Repelled(node); taint != "" {
		return "the taint " + taint + " is not tolerated"
	}
	return "no diskmaker pod is scheduled on the node"
}

// RestartCommand returns the command that restarts the diskmaker of one node, and no other.
func (s *Snapshot) RestartCommand(node string) string {
	if pod := s.Pods[node]; pod != nil {
		return fmt.Sprintf("kubectl -n %s delete pod %s", shellescape.Quote(s.Namespace), shellescape.Quote(pod.Name))
	}
	return fmt.Sprintf("kubectl -n %s delete pod -l app=%s --field-selector spec.nodeName=%s", shellescape.Quote(s.Namespace), schemas.ManagerDaemonSet, shellescape.Quote(node))
}

func podReady(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// podFault says why a diskmaker is not ready. It names each image that cannot be pulled, with the setting that mends it.
func podFault(pod *corev1.Pod) string {
	var pulls []string
	waiting := ""
	for _, container := range pod.Spec.Containers {
		// Any other container was put there by a patch or a webhook.
		setting := cmp.Or(imageSettings[container.Name], "the image of its container "+container.Name)
		for _, status := range pod.Status.ContainerStatuses {
			if status.Name != container.Name || status.State.Waiting == nil {
				continue
			}
			switch reason := status.State.Waiting.Reason; reason {
			case "InvalidImageName":
				pulls = append(pulls, fmt.Sprintf("cannot pull %q (%s): correct %s", container.Image, reason, setting))
			case "ErrImagePull", "ImagePullBackOff":
				pulls = append(pulls, fmt.Sprintf("cannot pull %s (%s): change %s, or give a login for its registry in imagePullSecrets", container.Image, reason, setting))
			default:
				waiting = cmp.Or(waiting, reason)
			}
		}
	}
	return cmp.Or(strings.Join(pulls, "; it also "), strings.TrimSuffix("is not ready: "+waiting, ": "))
}

// imageSettings says where each rendered container's image is set.
var imageSettings = map[string]string{
	schemas.ManagerDaemonSet: "images.diskmaker in the RenderConfig",
	"kube-rbac-proxy":        "images.kubeRBACProxy in the RenderConfig",
}
