package verify

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// notEdits are the prefixes of keys that come and go with the config, the runner or the cluster.
var notEdits = []string{
	schemas.ConfigGroup + "/", "argocd.argoproj.io/sync-wave", "openshift.io/", "workload.openshift.io/", "service.alpha.openshift.io/",
	"service.beta.openshift.io/", "config.kubernetes.io/", "internal.config.kubernetes.io/", "alpha.config.kubernetes.io/", "config.k8s.io/", "kustomize.config.k8s.io/",
}

// droppedMetadata covers the edits that a hash of the payload cannot see.
func (f Filter) droppedMetadata(earlier, replacement *yaml.RNode) {
	krm.StripExport(earlier)
	var lost []string
	for _, field := range []string{"labels", "annotations"} {
		entries := krm.Get(earlier.YNode(), "metadata", field)
		for i := 0; entries != nil && i+1 < len(entries.Content); i += 2 {
			key := entries.Content[i].Value
			kept := krm.Get(replacement.YNode(), "metadata", field, key)
			if (kept == nil || kept.Value != entries.Content[i+1].Value) && !slices.ContainsFunc(notEdits, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) {
				lost = append(lost, key)
			}
		}
	}
	// OpenShift writes this list too, so the hash leaves it out.
	if krm.Get(earlier.YNode(), "imagePullSecrets") != nil {
		lost = append(lost, "imagePullSecrets")
	}
	if len(lost) > 0 {
		f.State.Report.Add("dropped-metadata", earlier, "metadata", "this generated object is replaced, which drops "+strings.Join(schemas.Sorted(lost), ", "),
			"set that in the RenderConfig, on a StorageClass or Namespace of your own, or in a transformer that runs after lvrender")
	}
}
