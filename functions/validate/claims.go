package validate

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas/krm"
)

// offer is a volume mode in which a class has PVs.
type offer struct{ class, mode string }

// checkClaims warns of a claim, or a template for claims, that no PV of its class can ever satisfy.
func checkClaims(st *state.State, items []*yaml.RNode) {
	if len(items) == 0 {
		return
	}
	offered, defaultClass := map[offer]bool{}, ""
	ours := map[string]state.Use{}
	for _, use := range st.Uses() {
		offered[offer{use.StorageClassName, string(use.Mode())}] = true
		if _, known := ours[use.StorageClassName]; !known && use.StorageClassName != "" && len(use.Owner.Dropped) == 0 {
			ours[use.StorageClassName] = use
		}
	}
	for name, own := range st.OwnClasses {
		if defaultMark(own.Source) != "" {
			defaultClass = max(defaultClass, name)
		}
	}
	for _, item := range items {
		// A PV that is written by hand may give the class its other mode.
		if spec := krm.Get(item.YNode(), "spec"); krm.Identify(item).Kind == "PersistentVolume" {
			offered[offer{krm.Text(spec, "storageClassName"), modeOf(spec)}] = true
		}
	}
	for _, item := range items {
		krm.Walk(item.YNode(), func(at *krm.Spot) bool {
			class, isClaim := claimedClass(at, defaultClass)
			use, served := ours[class]
			if mode := modeOf(at.Node); isClaim && served && !offered[offer{class, mode}] && !krm.LocalConfig(item) {
				asks, server := "asks for "+mode, st.Report.Locate(use.Owner.Source, use.Field+".volumeMode")
				if krm.Get(at.Node, "volumeMode") == nil {
					asks = "is missing, which asks for Filesystem"
				}
				st.Report.Add("claim-mode", item, at.Path()+".volumeMode",
					fmt.Sprintf("%s, but class %s has only %s PVs, from %s, so the claim would stay Pending", asks, class, use.Mode(), server.Source()),
					"give both the same volumeMode", server.Subject())
			}
			return !isClaim && krm.Text(at.Node, "kind") != "PersistentVolume"
		})
	}
}

func modeOf(spec *yaml.Node) string {
	return cmp.Or(krm.Text(spec, "volumeMode"), string(corev1.PersistentVolumeFilesystem))
}

// isClaimTemplate matches keys such as a StatefulSet's volumeClaimTemplates and a StorageCluster's dataPVCTemplate.
var isClaimTemplate = like(`(?i)(claim|pvc)(templates?|spec)$|^pvc$`)

// claimedClass reports whether a spot is the spec of a claim, and returns the class that it asks for.
func claimedClass(at *krm.Spot, defaultClass string) (class string, isClaim bool) {
	if at.Kind != yaml.MappingNode || at.Parent == nil {
		return "", false
	}
	named := krm.Get(at.Node, "storageClassName")
	if at.Key() == "spec" && (krm.Text(at.Parent.Node, "kind") == "PersistentVolumeClaim" || isClaimTemplate(at.Parent.Key())) {
		// The old annotation still overrides the field.
		switch old := krm.Text(at.Parent.Node, "metadata", "annotations", corev1.BetaStorageClassAnnotation); {
		case old != "":
			return old, true
		case named == nil:
			return defaultClass, true
		}
		return named.Value, true
	}
	// Other operators have shapes of their own, and may have defaults of their own.
	if named == nil || strings.HasPrefix(krm.Text(at.Parent.Node, "kind"), "LocalVolume") || at.Key() == "storageClassDevices" {
		return "", false
	}
	return named.Value, krm.Text(at.Node, "volumeMode") != "" || isClaimTemplate(at.Key())
}
