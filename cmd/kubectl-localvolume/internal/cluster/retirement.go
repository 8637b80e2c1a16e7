package cluster

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/labels"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// RetirementAnnotation holds a Retirement as JSON, on a PV and on its temporary owner.
const RetirementAnnotation = "lvrender.dev/retiring"

// Retirement is all that a later run needs to finish the retirement of one PV, or to undo it.
type Retirement struct {
	PV   string    `json:"pv"`
	UID  types.UID `json:"uid"`
	Node string    `json:"node"`
	// Mode is the flag of the latest run, without its dashes.
	Mode string `json:"mode"`
	// Owner and Claim are what the PV had before. Claim is nil unless it was Released.
	Owner Owner                   `json:"owner"`
	Claim *corev1.ObjectReference `json:"claim,omitempty"`
}

// TempOwnerName returns the name of a PV's temporary owner, and of the claim that reserves the PV. That owner is a LocalVolume
// with no devices, which has the PV during its retirement: the diskmaker removes a symlink only for an owner that is being deleted.
func TempOwnerName(pv types.UID) string { return "retire-" + string(pv) }

// Mark records the retirement on an object.
func (r *Retirement) Mark(object *Object) {
	text, _ := json.Marshal(r) // It has only strings.
	object.SetAnnotations(labels.Merge(object.GetAnnotations(), labels.Set{RetirementAnnotation: string(text)}))
}

func readRetirement(object metav1.Object) *Retirement {
	var r Retirement
	if json.Unmarshal([]byte(object.GetAnnotations()[RetirementAnnotation]), &r) != nil || r.UID == "" {
		return nil
	}
	return &r
}
