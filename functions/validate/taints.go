package validate

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/klog/v2"

	"github.com/lvrender/lvrender/functions/state"
)

// Each of these is a label, and the first two are the keys of taints too.
const (
	masterRole       = "node-role.kubernetes.io/master"
	controlPlaneRole = "node-role.kubernetes.io/control-plane"
	workerRole       = "node-role.kubernetes.io/worker"
)

// checkControlPlane warns of a selector for control-plane nodes, if their taint would keep the diskmaker off them.
func checkControlPlane(st *state.State, subjects []*subject) {
	config := st.Config.Object.Spec
	pooled := slices.Clone(config.Tolerations)
	for _, s := range subjects {
		if s.Discovery == nil {
			pooled = append(pooled, s.Placement.Tolerations...)
		}
	}
	check(st, st.Config.Input).controlPlane(config.NodeSelector, pooled)
	for _, s := range subjects {
		if s.Discovery != nil {
			s.controlPlane(s.Placement.NodeSelector, s.Placement.Tolerations)
		} else if !s.Retired() {
			s.controlPlane(s.Placement.NodeSelector, pooled)
		}
	}
}

func (c *checker) controlPlane(selector *corev1.NodeSelector, tolerations []corev1.Toleration) {
	if selector == nil {
		return
	}
	usual := controlPlaneRole
	if c.st.OpenShift() {
		usual = masterRole
	}
	tolerated := func(key string) bool {
		return scheduling.TolerationsTolerateTaint(klog.Logger{}, tolerations, &corev1.Taint{Key: key, Effect: corev1.TaintEffectNoSchedule}, false)
	}
	for i, term := range selector.NodeSelectorTerms {
		j := requirement(term, masterRole, controlPlaneRole)
		// A control-plane node that is a worker too, as in a compact cluster, has no taint. OpenShift's taint has one key.
		// Elsewhere the key depends on the cluster's age, so a toleration for the role that is selected counts as well.
		if j >= 0 && requirement(term, workerRole) < 0 && !tolerated(usual) && (c.st.OpenShift() || !tolerated(term.MatchExpressions[j].Key)) {
			c.warn("control-plane-taint", index(index("spec.nodeSelector.nodeSelectorTerms", i)+".matchExpressions", j),
				"selects control-plane nodes, which are usually tainted, and no toleration lets the diskmaker run there",
				fmt.Sprintf("add {key: %s, operator: Exists, effect: NoSchedule} to spec.tolerations", usual))
		}
	}
}

// requirement returns the index of an expression that demands one of the labels, or -1.
func requirement(term corev1.NodeSelectorTerm, labels ...string) int {
	return slices.IndexFunc(term.MatchExpressions, func(r corev1.NodeSelectorRequirement) bool {
		return slices.Contains(labels, r.Key) && (r.Operator == corev1.NodeSelectorOpExists || r.Operator == corev1.NodeSelectorOpIn)
	})
}
