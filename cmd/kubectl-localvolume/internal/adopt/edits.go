package adopt

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

// takeOver frees an object of the operator, all in one write.
func takeOver(o *cluster.Object) string {
	var changes []string
	if change := disown(o); change != "" {
		changes = append(changes, change)
	}
	if cluster.DropFinalizer(o, schemas.OperatorFinalizer) {
		changes = append(changes, "remove the finalizer")
	}
	if len(changes) == 0 && !slices.ContainsFunc(o.GetManagedFields(), operators(o)) {
		return ""
	}
	return strings.Join(append(changes, "hand over the fields"), ", ")
}

// disown removes the owners that are volumes, sets or discoveries. They survive
// any apply, and the garbage collector would take the object with the last of them.
func disown(o *cluster.Object) string {
	owners := o.GetOwnerReferences()
	others := slices.DeleteFunc(slices.Clone(owners), func(owner metav1.OwnerReference) bool {
		return strings.HasPrefix(owner.APIVersion, schemas.StorageGroup+"/")
	})
	if len(others) == len(owners) {
		return ""
	}
	o.SetOwnerReferences(others)
	return "remove the ownerReferences"
}

// clearStatus removes a status that nobody will update. Its observedGeneration would stall Flux's health check.
func clearStatus(o *cluster.Object) string {
	if status, _ := o.Object["status"].(map[string]any); len(status) == 0 {
		return ""
	}
	delete(o.Object, "status")
	return "remove the status"
}

// letGo ends a deletion that the operator was holding up. PVs have no ownerReferences, so they stay.
func letGo(o *cluster.Object) string {
	if o.GetDeletionTimestamp() == nil || !cluster.DropFinalizer(o, schemas.OperatorFinalizer) {
		return ""
	}
	return "let its deletion finish; its PVs stay, and Git creates it again if the export has it"
}

func unlock(*cluster.Object) string { return "delete the leader lock" }
