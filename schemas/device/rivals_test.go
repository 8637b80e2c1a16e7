package device_test

import (
	"fmt"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"
	"pgregory.net/rapid"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
)

func filterOf(inclusion schemas.DeviceInclusion) *device.Filter {
	return device.NewFilter(schemas.LocalVolumeSetSpec{DeviceInclusionSpec: &inclusion})
}

func gibibytes(n int) *resource.Quantity { return new(resource.MustParse(fmt.Sprint(n, "Gi"))) }

func TestRivalsMissNoFilterThatMeets(t *testing.T) {
	size := rapid.OneOf(rapid.Just[*resource.Quantity](nil), rapid.Map(rapid.IntRange(0, 12), gibibytes))
	texts := rapid.SliceOfN(rapid.StringMatching("[abB]{0,3}"), 0, 2)
	filter := rapid.Custom(func(t *rapid.T) *device.Filter {
		return filterOf(schemas.DeviceInclusion{MinSize: size.Draw(t, "min"), MaxSize: size.Draw(t, "max"), Models: texts.Draw(t, "models"), Vendors: texts.Draw(t, "vendors")})
	})
	rapid.Check(t, func(t *rapid.T) {
		filters, most := rapid.SliceOfN(filter, 1, 12).Draw(t, "filters"), rapid.IntRange(1, 12).Draw(t, "most")
		for i, rivals := range device.Rivals(filters, most) {
			if len(rivals) > most || !slices.IsSorted(rivals) {
				t.Fatalf("filter %d has the rivals %v", i, rivals)
			}
			for j, other := range filters {
				if rivals != nil && filters[i].Meets(other) && !slices.Contains(rivals, j) {
					t.Fatalf("filter %d meets %d, which is not among %v", i, j, rivals)
				}
			}
		}
	})
}

func TestRivalsTellDisjointFiltersApart(t *testing.T) {
	for name, inclusion := range map[string]func(int) schemas.DeviceInclusion{
		"size": func(n int) schemas.DeviceInclusion {
			return schemas.DeviceInclusion{MinSize: gibibytes(2*n + 1), MaxSize: gibibytes(2*n + 2)}
		},
		"model": func(n int) schemas.DeviceInclusion {
			return schemas.DeviceInclusion{Models: []string{fmt.Sprintf("M%dX", n)}}
		},
		"vendor": func(n int) schemas.DeviceInclusion {
			return schemas.DeviceInclusion{Vendors: []string{fmt.Sprintf("V%dX", n)}}
		},
	} {
		var filters []*device.Filter
		for n := range 50 {
			filters = append(filters, filterOf(inclusion(n)))
		}
		for i, rivals := range device.Rivals(filters, 4) {
			if !slices.Equal(rivals, []int{i}) {
				t.Errorf("by %s, filter %d has the rivals %v", name, i, rivals)
			}
		}
	}
}
