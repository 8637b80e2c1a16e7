package impact

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// A mark is a label or annotation that a delivery tool may act on, as key=value. Each of Argo CD's sync options is one.
const (
	syncOptions = "argocd.argoproj.io/sync-options="
	flux        = "kustomize.toolkit.fluxcd.io/"
)

var (
	// tools matches the domains of delivery tools, in an API group or a key.
	tools = lazy.Regexp(`(^|\.)(argoproj\.io|fluxcd\.io|helm\.sh|open-cluster-management\.io|(ran|hive)\.openshift\.io|(fleet|helm)\.cattle\.io|` +
		`k14s\.io|carvel\.dev|werf\.io|kluctl\.io|spinnaker\.io|pulumi\.com|projectsveltos\.io|karmada\.io|(kubernetes|helm)\.crossplane\.io|` +
		`config(sync|management)\.gke\.io|config\.k8s\.io|(cli-utils\.sigs|addons\.cluster\.x)[.-]k8s\.io|addonmanager\.kubernetes\.io)(/|$)`)
	// verbs matches the keys of tools that are not listed, by what they speak of.
	verbs = lazy.Regexp(`(?i)\b(hook|prun|delet|remov|replac|recreat|force|ttl|expir|cleanup|sync|reconcil|lifecycle|node-selector)`)
	// inert marks decide only the order or manner of an apply, or nothing.
	inert = lazy.Regexp(`^(argocd\.argoproj\.io/sync-wave=|link\.argocd\.argoproj\.io/|notifications\.argoproj\.io/|helm\.sh/chart=|kustomize\.config\.k8s\.io/|` +
		`openshift\.io/node-selector=$|argocd\.argoproj\.io/sync-options=($|(serversideapply|skipdryrunonmissingresource|validate|prunelast)=))`)
	// keeping marks only prevent a deletion, so adding one is harmless.
	keeping = lazy.Regexp(`/(sync-options=(prune|delete)=(false|confirm)|prune=disabled|resource-policy=keep)$`)
	// recreating marks act at every edit, and not only when they are set.
	recreating = lazy.Regexp(`hook|\bforce|-replace|recreate`)
	// workloads is the kinds in the tools' groups that apply no manifests.
	workloads = []string{"Rollout", "AnalysisTemplate", "Workflow", "WorkflowTemplate", "CronWorkflow", "Alert", "Provider"}
)

// marks returns the marks of an object, which may be nil.
func marks(object *yaml.Node) (all []string) {
	for _, where := range []string{"labels", "annotations"} {
		for _, key := range changedKeys(nil, krm.Get(object, "metadata", where)) {
			if !tools().MatchString(key) && !verbs().MatchString(key) {
				continue
			}
			for value := range strings.SplitSeq(krm.Text(object, "metadata", where, key), ",") {
				// Argo CD reads its options from the annotation alone.
				mark := key + "=" + strings.TrimSpace(value)
				if !inert().MatchString(strings.ToLower(mark)) && (where == "annotations" || key+"=" != syncOptions) {
					all = append(all, mark)
				}
			}
		}
	}
	return all
}

// protected reports whether neither Argo CD nor Flux prunes an object. Which of them syncs it is not known.
func protected(object *yaml.Node) bool { return argoKeeps(object) && fluxKeeps(object) }

// guarded reports whether one of them leaves it.
func guarded(object *yaml.Node) bool { return argoKeeps(object) || fluxKeeps(object) }

func argoKeeps(object *yaml.Node) bool {
	all := marks(object)
	return slices.Contains(all, syncOptions+"Prune=false") || slices.Contains(all, syncOptions+"Prune=confirm")
}

func fluxKeeps(object *yaml.Node) bool {
	return slices.ContainsFunc(marks(object), func(mark string) bool { return strings.EqualFold(mark, flux+"prune=disabled") })
}

// lifecycle names the marks and fields of an edit that are not known to leave the object in place.
func (e edit) lifecycle() (fields []string) {
	if e.after == nil {
		return nil
	}
	before, after := marks(e.before), marks(e.after)
	for _, mark := range slices.Concat(before, after) {
		was, is, lower := slices.Contains(before, mark), slices.Contains(after, mark), strings.ToLower(mark)
		doubtful := e.before != nil && was != is && (was || !keeping().MatchString(lower))
		// Flux forces only an edit that the API server refuses.
		if doubtful || is && recreating().MatchString(lower) && (lower != flux+"force=enabled" || e.before != nil && len(e.refusals()) > 0) {
			key, _, _ := strings.Cut(mark, "=")
			fields = append(fields, key)
		}
	}
	if e.before == nil {
		return schemas.Sorted(fields)
	}
	paths := []string{"metadata.ownerReferences"}
	if e.id.Kind == "PersistentVolume" && reclaims(e.after) {
		paths = append(paths, "spec.persistentVolumeReclaimPolicy", "spec.claimRef")
	}
	for _, path := range paths {
		if e.differs(strings.Split(path, ".")...) {
			fields = append(fields, path)
		}
	}
	return schemas.Sorted(fields)
}

// appliesOthers reports whether more than ordinary labels and annotations change in a delivery tool's own object, or in one that holds a volume.
func (e edit) appliesOthers() bool {
	applier := tools().MatchString(e.id.Group) && !slices.Contains(workloads, e.id.Kind) || holdsVolume(e.before) || holdsVolume(e.after)
	return applier && (len(e.lifecycle()) > 0 || e.differs("metadata", "finalizers") ||
		slices.ContainsFunc(changedKeys(e.before, e.after), func(key string) bool { return key != "metadata" }))
}

// holdsVolume reports whether a volume or set is nested in the node.
func holdsVolume(node *yaml.Node) bool {
	return node != nil && slices.ContainsFunc(node.Content, func(child *yaml.Node) bool {
		return strings.HasPrefix(krm.Text(child, "apiVersion"), schemas.StorageGroup+"/") && krm.Get(child, "spec") != nil || holdsVolume(child)
	})
}
