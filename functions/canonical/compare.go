package canonical

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// compare is a total order on the values of krm.Value. An absent value comes first.
func compare(a, b any) int {
	switch left := a.(type) {
	case string:
		if right, ok := b.(string); ok {
			return cmp.Compare(left, right)
		}
	case int64:
		if right, ok := b.(int64); ok {
			return cmp.Compare(left, right)
		}
	case []any:
		if right, ok := b.([]any); ok {
			return slices.CompareFunc(left, right, compare)
		}
	case map[string]any:
		if right, ok := b.(map[string]any); ok {
			return compareFields(left, right)
		}
	}
	return cmp.Compare(label(a), label(b))
}

func compareFields(a, b map[string]any) int {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	for _, key := range slices.Concat(leadingKeys, slices.Compact(keys)) {
		if order := compare(a[key], b[key]); order != 0 {
			return order
		}
	}
	return 0
}

// label orders values of different types, and the rarer scalars.
func label(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprintf("%T %v", value, value)
}
