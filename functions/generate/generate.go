// Package generate is the stage that makes everything a cluster needs to serve
// the resources with no operator.
package generate

import (
	"maps"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

const syncWaveAnnotation = "argocd.argoproj.io/sync-wave"

// Filter generates objects from a canonical State.
type Filter struct {
	State *state.State
}

// Filter returns the items with the generated objects added.
func (f Filter) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	g := generator{f.State, f.State.Config.Object.Spec}
	classes := g.classes()
	configMap, err := g.configMap(classes)
	if err != nil {
		return nil, err
	}
	objects := slices.Concat(g.access(), []any{configMap}, g.workloads(g.daemons(), g.config.Monitoring))
	if g.OwnNamespace == nil {
		objects = append(objects, g.namespace(nil))
	}
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		if g.OwnClasses[name] == nil {
			objects = append(objects, storageClass(name, nil))
		}
	}
	if gated := g.Gated(); len(gated) > 0 {
		job, err := g.gateJob(gated)
		if err != nil {
			return nil, err
		}
		items, objects = append(items, job), append(objects, g.gateAccess()...)
	}
	wave := g.wave()
	return append(items, krm.Each(objects, func(object any) *yaml.RNode { return mark(encode(object), wave) })...), nil
}

// workloads returns the DaemonSets and their Services, and if asked what monitors them.
func (g generator) workloads(daemons []daemon, monitored bool) (objects []any) {
	for _, d := range daemons {
		objects = append(objects, g.daemonSet(d), g.service(d))
	}
	if monitored && len(daemons) > 0 {
		objects = append(objects, g.monitoring(daemons)...)
	}
	return objects
}

// mark labels an object as generated, and puts it in a sync wave.
func mark(object *yaml.RNode, wave int) *yaml.RNode {
	krm.Set(object.YNode(), krm.String(schemas.ManagedBy), "metadata", "labels", schemas.ManagedByLabel)
	if wave != 0 {
		annotate(object, syncWaveAnnotation, strconv.Itoa(wave))
	}
	return object
}

// ConfigHash copies the ConfigMap's hash to the metadata of diskmaker-manager. It
// stays out of the pod template: the diskmaker reads the ConfigMap at every
// reconcile, so a restart would gain nothing.
type ConfigHash struct{}

// Filter takes generated objects that have their hashes.
func (ConfigHash) Filter(items []*yaml.RNode) ([]*yaml.RNode, error) {
	named := map[string]*yaml.RNode{}
	for _, item := range items {
		named[krm.Identify(item).String()] = item
	}
	manager, config := named["DaemonSet/"+schemas.ManagerDaemonSet], named["ConfigMap/"+schemas.ProvisionerConfig]
	if manager != nil && config != nil {
		annotate(manager, schemas.ConfigHashAnnotation, krm.Annotation(config, schemas.SpecHashAnnotation))
	}
	return items, nil
}

type generator struct {
	*state.State
	config schemas.RenderConfigSpec
}

// wave returns the lowest Argo CD sync wave of the resources, so that none is synced before what it needs.
func (g generator) wave() int {
	lowest := 0
	for i, r := range g.Resources {
		if wave := waveOf(r.Meta); i == 0 || wave < lowest {
			lowest = wave
		}
	}
	return lowest
}

// waveOf returns an object's sync wave. As in Argo CD, one that is absent or not a number is 0.
func waveOf(meta *metav1.ObjectMeta) int {
	wave, err := strconv.Atoi(meta.Annotations[syncWaveAnnotation])
	if err != nil {
		return 0
	}
	return wave
}

// meta returns the metadata of a namespaced object, with the label app if one is given.
func (g generator) meta(name, app string) metav1.ObjectMeta {
	meta := metav1.ObjectMeta{Name: name, Namespace: g.Namespace}
	if app != "" {
		meta.Labels = appLabel(app)
	}
	return meta
}

func appLabel(app string) map[string]string { return map[string]string{"app": app} }

func typeMeta(apiVersion, kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: apiVersion, Kind: kind}
}

func annotate(object *yaml.RNode, key, value string) {
	krm.Set(object.YNode(), krm.String(value), "metadata", "annotations", key)
}
