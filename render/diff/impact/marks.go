package impact

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/krm"
)

// protected reports whether neither Argo CD nor Flux prunes an object. Which of them syncs it is not known.
func protected(object *yaml.Node) bool { return argoKeeps(object) && fluxKeeps(object) }

// guarded reports whether one of them leaves it.
func guarded(object *yaml.Node) bool { return argoKeeps(object) || fluxKeeps(object) }

func argoKeeps(object *yaml.Node) bool {
	return syncOption(object, "Prune=false") || syncOption(object, "Prune=confirm")
}

func fluxKeeps(object *yaml.Node) bool { return fluxMark(object, "prune", "disabled") }

// replaced reports whether an edit is applied by deleting the object and making it again.
// Argo CD does that for any edit, and Flux for one that the API server refuses.
func replaced(e edit) bool {
	return syncOption(e.after, "Force=true") || fluxMark(e.after, "force", "enabled") && len(e.refusals()) > 0
}

func syncOption(object *yaml.Node, option string) bool {
	options := strings.Split(krm.Text(object, "metadata", "annotations", "argocd.argoproj.io/sync-options"), ",")
	return slices.ContainsFunc(options, func(written string) bool { return strings.TrimSpace(written) == option })
}

// fluxMark reads a setting that Flux takes as a label or as an annotation.
func fluxMark(object *yaml.Node, name, value string) bool {
	return slices.ContainsFunc([]string{"annotations", "labels"}, func(where string) bool {
		return strings.EqualFold(krm.Text(object, "metadata", where, "kustomize.toolkit.fluxcd.io/"+name), value)
	})
}
