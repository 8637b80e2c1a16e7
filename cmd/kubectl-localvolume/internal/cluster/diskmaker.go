package cluster

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas"
)

// NoDiskmaker says why a node has no ready diskmaker, or returns "" if it has one.
func (s *Snapshot) NoDiskmaker(name string) string {
	node, pod := s.Nodes[name], s.Pods[name]
	switch {
	case node == nil:
		return "the node is not in the cluster"
	case slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status != corev1.ConditionTrue
	}):
		// The pod's own status is then out of date.
		return "the node is not ready"
	case pod != nil && podReady(pod):
		return ""
	case pod != nil:
		return fmt.Sprintf("Pod/%s is not ready%s", pod.Name, waitingReason(pod))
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
		return fmt.Sprintf("kubectl -n %s delete pod %s", s.Namespace, pod.Name)
	}
	return fmt.Sprintf("kubectl -n %s delete pod -l app=%s --field-selector spec.nodeName=%s", s.Namespace, schemas.ManagerDaemonSet, node)
}

func podReady(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

func waitingReason(pod *corev1.Pod) string {
	for _, container := range pod.Status.ContainerStatuses {
		if waiting := container.State.Waiting; waiting != nil && waiting.Reason != "" {
			return ": " + waiting.Reason
		}
	}
	return ""
}
