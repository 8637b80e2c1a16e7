package validate

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// checkRecords reports saved hardware among the inputs, once for each file, since a dump has hundreds of objects.
func checkRecords(st *state.State, items []*yaml.RNode) {
	byFile := map[string][]finding.Place{}
	for _, item := range items {
		if isRecord(item) && !krm.LocalConfig(item) {
			place := st.Report.Locate(item, "")
			byFile[place.File] = append(byFile[place.File], place)
		}
	}
	for _, places := range byFile {
		// The name decides, so that an ignore entry holds in whatever order the objects come.
		first := slices.MinFunc(places, func(a, b finding.Place) int { return strings.Compare(a.Object, b.Object) })
		message := "is a saved record of the cluster, not a manifest: a sync would apply it over the live object, and delete that object once the record is gone"
		if len(places) > 1 {
			message += fmt.Sprintf(" (the file has %d such objects)", len(places))
		}
		st.Report.Append(finding.New("hardware-as-input", first, message,
			"move the saved hardware out of the input, or list only your manifests in a kustomization.yaml"))
	}
}

// isRecord tells an object that was saved from a cluster from one of its kind that someone wrote.
// "kubectl localvolume hardware" drops what the server adds, so labels and annotations count too.
func isRecord(item *yaml.RNode) bool {
	has := func(keys ...string) bool {
		return krm.Text(item.YNode(), append([]string{"metadata"}, keys...)...) != ""
	}
	status := krm.Get(item.YNode(), "status")
	saved := status != nil && len(status.Content) > 0 || has("uid") || has("resourceVersion")
	switch id := krm.Identify(item); id.Group + "/" + id.Kind {
	case "/Node":
		// The kubelet sets this label, so a manifest that labels or taints a node has no need of it.
		return saved || has("labels", corev1.LabelHostname)
	case "/PersistentVolume":
		return saved || has("annotations", schemas.ProvisionerAnnotation) || has("labels", schemas.OwnerKindLabel)
	case "metal3.io/BareMetalHost", "agent-install.openshift.io/Agent":
		return saved
	case "metal3.io/HardwareData", schemas.StorageGroup + "/LocalVolumeDiscoveryResult", schemas.StorageGroup + "/LocalVolumeDeviceLink":
		// Only a controller makes these.
		return true
	}
	return false
}
