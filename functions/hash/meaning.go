package hash

import (
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas/krm"
)

// meaningDigits keeps the gate's command line short. The hash tells revisions apart, and guards no secret.
const meaningDigits = 16

// Meaning returns a short hash of what a canonical volume or set asks of the
// diskmaker. It is the same for the rendered resource and the stored one, so the
// gate can tell by it that the cluster has this revision.
func Meaning(r *state.Resource) (string, error) {
	var typed any = r.Set
	if r.Volume != nil {
		volume := *r.Volume
		// Only the operator reads these two.
		volume.Spec.ManagementState, volume.Spec.LogLevel = "", ""
		typed = &volume
	}
	sum, err := Of(krm.Encode(typed))
	if err != nil {
		return "", err
	}
	return sum[:meaningDigits], nil
}
