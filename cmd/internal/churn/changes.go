package churn

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// step is one part of a path: a key of a mapping, or an item of a list.
type step struct {
	// key is, for an item, what identifies it, as in "name=metrics".
	key  string
	item map[string]any
}

type path []step

// String returns the path as in spec.ports[name=metrics].targetPort.
func (p path) String() string {
	var out strings.Builder
	for i, s := range p {
		switch {
		case s.item != nil || strings.ContainsAny(s.key, "./"):
			out.WriteString("[" + s.key + "]")
		case i > 0:
			out.WriteString("." + s.key)
		default:
			out.WriteString(s.key)
		}
	}
	return out.String()
}

func (p path) under(keys []string) bool {
	return len(p) >= len(keys) && slices.EqualFunc(p[:len(keys)], keys, func(s step, key string) bool { return s.key == key })
}

func (p path) with(s step) path { return append(slices.Clip(p), s) }

// change is one field with two values. An absent field is nil.
type change struct {
	path     path
	from, to any
}

func paths(found []change) []string {
	names := make([]string, len(found))
	for i, c := range found {
		names[i] = c.path.String()
	}
	return names
}

// changes returns the fields in which two values differ.
func changes(at path, from, to any) []change {
	if equal(from, to) {
		return nil
	}
	oldFields, wasMap := from.(map[string]any)
	newFields, isMap := to.(map[string]any)
	if (wasMap || from == nil) && (isMap || to == nil) {
		var found []change
		keys := slices.AppendSeq(slices.Collect(maps.Keys(oldFields)), maps.Keys(newFields))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			found = append(found, changes(at.with(step{key: key}), oldFields[key], newFields[key])...)
		}
		// With nothing inside to name, a mapping that comes or goes is itself the change.
		if len(found) > 0 || wasMap && isMap {
			return found
		}
	}
	oldItems, wasList := from.([]any)
	newItems, isList := to.([]any)
	if wasList && isList {
		for _, key := range itemKeys {
			if before, after := identify(oldItems, key), identify(newItems, key); before != nil && after != nil {
				return itemChanges(at, before, after)
			}
		}
	}
	return []change{{at, from, to}}
}

// equal compares JSON data. With reflect.DeepEqual, half of an update's time went here.
func equal(a, b any) bool {
	switch left := a.(type) {
	case map[string]any:
		right, ok := b.(map[string]any)
		return ok && maps.EqualFunc(left, right, equal)
	case []any:
		right, ok := b.([]any)
		return ok && slices.EqualFunc(left, right, equal)
	default:
		return a == b
	}
}

// itemKeys may identify the items of a list, the most telling first. An index
// would not do: one insertion would seem to change every later item. A list
// with no such key counts as one value.
var itemKeys = []string{"uid", "mountPath", "name", "containerPort", "port", "storageClassName"}

type keyedList struct {
	order []string
	items map[string]map[string]any
}

// identify returns nil unless every item has its own value for the key.
func identify(items []any, key string) *keyedList {
	list := &keyedList{items: make(map[string]map[string]any, len(items))}
	for _, item := range items {
		fields, _ := item.(map[string]any)
		id := fmt.Sprintf("%s=%v", key, fields[key])
		if fields[key] == nil || list.items[id] != nil {
			return nil
		}
		list.order, list.items[id] = append(list.order, id), fields
	}
	return list
}

// shared returns, in l's order, the items that the other list has too.
func (l *keyedList) shared(other *keyedList) []string {
	return slices.DeleteFunc(slices.Clone(l.order), func(id string) bool { return other.items[id] == nil })
}

func itemChanges(at path, before, after *keyedList) []change {
	var found []change
	if from, to := before.shared(after), after.shared(before); !slices.Equal(from, to) {
		found = append(found, change{at, from, to})
	}
	for _, id := range before.order {
		if item := before.items[id]; after.items[id] == nil {
			found = append(found, change{at.with(step{id, item}), item, nil})
		}
	}
	for _, id := range after.order {
		item := after.items[id]
		if old := before.items[id]; old != nil {
			found = append(found, changes(at.with(step{id, item}), old, item)...)
		} else {
			found = append(found, change{at.with(step{id, item}), nil, item})
		}
	}
	return found
}
