package krm

import (
	"strings"

	"github.com/lvrender/lvrender/schemas"
)

// IsGate reports whether the ID is that of the gate's Job, whose name ends in a hash.
func (id ID) IsGate() bool {
	return id.Group == "batch" && id.Kind == "Job" && strings.HasPrefix(id.Name, schemas.GateName+"-")
}
