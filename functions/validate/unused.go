package validate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// checkUnusedClasses looks for a StorageClass that was meant for a volume and
// misses it. Its Retain would be lost to a generated class that deletes.
func checkUnusedClasses(st *state.State, unused []*yaml.RNode) {
	if len(unused) == 0 {
		return
	}
	// users maps each generated class to a resource that uses it.
	users := map[string]string{}
	for _, use := range st.Uses() {
		if st.OwnClasses[use.StorageClassName] == nil && use.StorageClassName != "" {
			users[use.StorageClassName] = use.Owner.Meta.Name
		}
	}
	generated := slices.Sorted(maps.Keys(users))
	for _, class := range unused {
		id, provisioner := krm.Identify(class), krm.Text(class.YNode(), "provisioner")
		if id.Group != "storage.k8s.io" || provisioner != "" && provisioner != schemas.NoProvisioner || krm.LocalConfig(class) {
			continue
		}
		// kustomize renames the volumes along with the class, but not their storageClassName.
		renamed := slices.IndexFunc(generated, func(name string) bool {
			prefix, suffix, found := strings.Cut(id.Name, name)
			user := users[name]
			return found && len(user) > len(prefix+suffix) && strings.HasPrefix(user, prefix) && strings.HasSuffix(user, suffix)
		})
		switch closest := finding.Closest(id.Name, generated); {
		case renamed >= 0:
			st.Report.Add("renamed-class", class, "metadata.name",
				fmt.Sprintf("seems renamed by kustomize, while the volumes still ask for %s, which would be generated with reclaim policy Delete", generated[renamed]),
				"remove namePrefix and nameSuffix, or write a StorageClass named "+generated[renamed])
		case provisioner == "" && closest != "":
			st.Report.Add("missing-field", class, "provisioner", "is missing, and no volume uses this class", "did you mean to name it "+closest+"?")
		case provisioner == "":
			st.Report.Add("missing-field", class, "provisioner", "is missing, and no volume uses this class", "write "+schemas.NoProvisioner+", or remove the class")
		case closest != "":
			st.Report.Add("unused-class", class, "metadata.name", "no volume uses this class, and "+closest+" is generated with reclaim policy Delete", "did you mean "+closest+"?")
		}
	}
}
