package adopt

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/placement"
)

// rendered returns one object of a render, or nil.
func rendered(result *render.Result, kind cluster.Kind, name string) *yaml.RNode {
	for _, o := range result.Objects {
		if o.GetKind() == kind.Name && o.GetName() == name {
			return o
		}
	}
	return nil
}

// keepRunning adds to the config what it takes to run the same pods on no more nodes.
func (e *exporter) keepRunning(running *appsv1.DaemonSet, plain *render.Result) error {
	var generated appsv1.DaemonSet
	if o := rendered(plain, cluster.DaemonSets, running.Name); o == nil {
		return nil
	} else if err := krm.Decode(o.YNode(), &generated); err != nil {
		return err
	}
	live, ours := &running.Spec.Template.Spec, &generated.Spec.Template.Spec
	if e.keepSettings(live, ours); running.Name != schemas.ManagerDaemonSet {
		return nil
	}
	if !placement.Compile(placement.PodSelector(live)).Covers(placement.Compile(placement.PodSelector(ours))) {
		e.config.NodeSelector = placement.Canonical(placement.PodSelector(live))
		e.note(configName, "nodeSelector is pinned to where the operator runs the diskmaker. The volumes select more nodes, and without it would claim disks there.")
	}
	e.keepOff(placement.PodSelector(ours))
	for _, toleration := range placement.Tolerations(live.Tolerations) {
		if !slices.ContainsFunc(ours.Tolerations, func(t corev1.Toleration) bool { return reflect.DeepEqual(t, toleration) }) {
			e.config.Tolerations = append(e.config.Tolerations, toleration)
		}
	}
	return nil
}

// keepOff excludes, by name, each node that the running DaemonSet selects and yet has no pod on. A cluster's
// default node selector can be the cause. The rendered Namespace turns that off, so a diskmaker would start there.
func (e *exporter) keepOff(ours *corev1.NodeSelector) {
	names := slices.Sorted(maps.Keys(e.unserved(e.Diskmaker)))
	if len(names) == 0 {
		return
	}
	pin := cmp.Or(e.config.NodeSelector, ours, &corev1.NodeSelector{NodeSelectorTerms: make([]corev1.NodeSelectorTerm, 1)}).DeepCopy()
	for i := range pin.NodeSelectorTerms {
		for _, name := range names {
			// The API server takes only one node name in each matchFields requirement.
			without := corev1.NodeSelectorRequirement{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpNotIn, Values: []string{name}}
			pin.NodeSelectorTerms[i].MatchFields = append(pin.NodeSelectorTerms[i].MatchFields, without)
		}
	}
	e.config.NodeSelector = pin
	e.note(configName, "nodeSelector leaves out %s, where no diskmaker runs now, perhaps because of the cluster's default node selector. "+
		"The rendered Namespace turns that selector off, so the volumes would otherwise claim disks there. They will on any such node that joins later.", strings.Join(names, ", "))
}

// unserved returns the nodes that a diskmaker takes in and that have no pod now, each with a volume or set that selects it.
func (e *exporter) unserved(diskmaker *survey.Diskmaker) map[string]cluster.Owner {
	nodes := map[string]cluster.Owner{}
	for name, node := range e.Nodes {
		if i := slices.IndexFunc(e.Volumes, func(v *cluster.Volume) bool { return v.Selects(node) }); i >= 0 && e.Pods[name] == nil && diskmaker.Runs(node) {
			nodes[name] = e.Volumes[i].Owner()
		}
	}
	return nodes
}

// checkDisks refuses an export whose first sync would reach a disk that the running diskmaker does not, or lose a symlink.
func (e *exporter) checkDisks(final *render.Result) error {
	setup, err := survey.Read(final.Objects, nil)
	if err != nil {
		return err
	}
	for _, diskmaker := range setup.Diskmakers {
		for name, owner := range e.unserved(diskmaker) {
			e.refusal = append(e.refusal, fmt.Sprintf("the diskmaker would start on node %s, where %s can claim disks; narrow its selector or tolerations in the cluster first", name, owner))
		}
	}
	slices.Sort(e.refusal)
	for _, class := range slices.SortedFunc(maps.Keys(setup.Classes), func(a, b survey.Class) int { return cmp.Compare(a.Name, b.Name) }) {
		name := class.Name
		live, configured := e.Configured[name]
		live.VolumeMode = cmp.Or(live.VolumeMode, corev1.PersistentVolumeFilesystem)
		switch ours := setup.Classes[class]; {
		case !configured || e.Classes[name] == nil:
			e.refusal = append(e.refusal, fmt.Sprintf("class %s has no StorageClass or no entry in the ConfigMap, so the first sync would make its first PVs; create it, or take it out of its volume", name))
		case live.HostDir != ours.HostDir:
			e.refusal = append(e.refusal, fmt.Sprintf("class %s keeps its symlinks in %s; lvrender knows only %s, and would claim its disks a second time", name, live.HostDir, ours.HostDir))
		case live.VolumeMode != ours.VolumeMode || live.FSType != ours.FSType:
			e.warnings = append(e.warnings, fmt.Sprintf("class %s: the volumes and the ConfigMap disagree on its mode or fsType; new PVs will follow the volumes", name))
		}
	}
	return e.refusal.Err()
}
