package cluster

import (
	"encoding/json"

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

// TempOwner is a temporary owner: a LocalVolume with no devices that owns one PV during its retirement.
// The diskmaker removes a symlink only for an owner that is being deleted.
type TempOwner struct {
	Object *Object
	*Retirement
}

// TempOwnerName returns the name of a PV's temporary owner, and of the claim that reserves the PV.
func TempOwnerName(pv types.UID) string { return "retire-" + string(pv) }

// Mark records the retirement on an object.
func (r *Retirement) Mark(object *Object) error {
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	meta := metav1.ObjectMeta{Annotations: object.GetAnnotations()}
	metav1.SetMetaDataAnnotation(&meta, RetirementAnnotation, string(text))
	object.SetAnnotations(meta.Annotations)
	return nil
}

func readRetirement(object metav1.Object) *Retirement {
	var r Retirement
	if json.Unmarshal([]byte(object.GetAnnotations()[RetirementAnnotation]), &r) != nil || r.UID == "" {
		return nil
	}
	return &r
}
