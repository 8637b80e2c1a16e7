package survey

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas/placement"
	"github.com/lvrender/lvrender/schemas/release"
)

// Diskmaker is where the pods of a diskmaker DaemonSet run. Only there does a volume or set take a disk.
type Diskmaker struct {
	*placement.Selector
	Settings release.Settings

	tolerated map[taint]bool
}

// NewDiskmaker reads a DaemonSet's pod spec. nil is a DaemonSet that is missing, and so runs nowhere.
func NewDiskmaker(pod *corev1.PodSpec) *Diskmaker {
	if pod == nil {
		return &Diskmaker{Selector: placement.NewSelector(&corev1.NodeSelector{})}
	}
	return &Diskmaker{Selector: placement.NewSelector(placement.PodSelector(pod)), Settings: release.ReadSettings(pod), tolerated: tolerated(pod.Tolerations)}
}

// taint is the taints of one effect that a toleration matches. An empty key is every key.
type taint struct {
	key, value string
	anyValue   bool
	effect     corev1.TaintEffect
}

// barring is the effects that keep a pod off a node. PreferNoSchedule does not.
var barring = []corev1.TaintEffect{corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute}

// alwaysTolerated is what the DaemonSet controller adds to every pod.
var alwaysTolerated = map[string]corev1.TaintEffect{
	corev1.TaintNodeNotReady:       corev1.TaintEffectNoExecute,
	corev1.TaintNodeUnreachable:    corev1.TaintEffectNoExecute,
	corev1.TaintNodeDiskPressure:   corev1.TaintEffectNoSchedule,
	corev1.TaintNodeMemoryPressure: corev1.TaintEffectNoSchedule,
	corev1.TaintNodePIDPressure:    corev1.TaintEffectNoSchedule,
	corev1.TaintNodeUnschedulable:  corev1.TaintEffectNoSchedule,
}

// passing is the taints that a node loses by itself when it recovers.
var passing = []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable, corev1.TaintNodeNetworkUnavailable}

// tolerated ignores tolerationSeconds: an evicted pod is made again, and a moment is enough to claim a disk.
func tolerated(tolerations []corev1.Toleration) map[taint]bool {
	taints := map[taint]bool{}
	for _, t := range tolerations {
		for _, effect := range barring {
			if cmp.Or(t.Effect, effect) == effect && alwaysTolerated[t.Key] != effect {
				taints[taint{t.Key, t.Value, t.Operator == corev1.TolerationOpExists, effect}] = true
			}
		}
	}
	return taints
}

func (d *Diskmaker) tolerates(t taint) bool {
	return alwaysTolerated[t.key] == t.effect || d.tolerated[t] || d.tolerated[taint{t.key, "", true, t.effect}] || d.tolerated[taint{"", "", true, t.effect}]
}

// Repelled returns a taint that keeps the diskmaker off a node, or "". lasting is
// false if the only such taints are ones that the node loses when it is ready again.
func (d *Diskmaker) Repelled(node *corev1.Node) (name string, lasting bool) {
	for _, t := range node.Spec.Taints {
		if its := (taint{key: t.Key, value: t.Value, effect: t.Effect}); slices.Contains(barring, t.Effect) && !d.tolerates(its) {
			if name = cmp.Or(name, its.String()); !slices.Contains(passing, t.Key) {
				return its.String(), true
			}
		}
	}
	return name, false
}

// Runs reports whether the DaemonSet puts a pod on a node.
func (d *Diskmaker) Runs(node *corev1.Node) bool {
	repelled, _ := d.Repelled(node)
	return repelled == "" && d.Selects(node)
}

// TaintsBeyond returns, sorted, the taints that d tolerates and other does not.
func (d *Diskmaker) TaintsBeyond(other *Diskmaker) []string {
	var names []string
	for t := range d.tolerated {
		if !other.tolerates(t) {
			names = append(names, t.String())
		}
	}
	slices.Sort(names)
	return names
}

func (t taint) String() string {
	name := cmp.Or(t.key, "*")
	if t.value != "" {
		name += "=" + t.value
	}
	return name + ":" + string(t.effect)
}
