package hash

import (
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Edited reports whether an object was generated and no longer matches its hash.
func Edited(object *yaml.RNode) bool {
	if !krm.Generated(object) {
		return false
	}
	sum, err := Of(object)
	return err != nil || sum != krm.Annotation(object, schemas.SpecHashAnnotation)
}
