package generate

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas/krm"
)

func TestAnEditToOneObjectReachesNoOther(t *testing.T) {
	for _, text := range []string{"a", "b", "a", strings.Repeat("large", 10_000)} {
		object := &corev1.ConfigMap{Data: map[string]string{"key": text}}
		annotate(encode(object), "edited", "true")
		if got, want := encode(object).MustString(), krm.Encode(object).MustString(); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
