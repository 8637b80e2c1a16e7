package churn

import (
	"fmt"
	"slices"
	"strings"

	kjson "sigs.k8s.io/json"
)

// entry is one item of metadata.managedFields.
type entry struct {
	Manager     string         `json:"manager"`
	Operation   string         `json:"operation"`
	Subresource string         `json:"subresource"`
	Time        string         `json:"time"`
	Fields      map[string]any `json:"fieldsV1"`
}

// attribution tells who made the changes between two revisions.
type attribution struct {
	before, after []entry
	// active is the managers whose entry is new, or has a new time.
	active []string
}

func newAttribution(before, after []byte) (a attribution, err error) {
	if a.before, err = entries(before); err != nil {
		return a, err
	}
	if a.after, err = entries(after); err != nil {
		return a, err
	}
	for _, e := range a.after {
		if !slices.ContainsFunc(a.before, func(old entry) bool {
			return old.Manager == e.Manager && old.Operation == e.Operation && old.Subresource == e.Subresource && old.Time == e.Time
		}) {
			a.active = mention(a.active, e.Manager)
		}
	}
	return a, nil
}

func entries(managed []byte) ([]entry, error) {
	if managed == nil {
		return nil, nil
	}
	var all []entry
	if err := kjson.UnmarshalCaseSensitivePreserveInts(managed, &all); err != nil {
		return nil, fmt.Errorf("metadata.managedFields is not as the API server writes it: %w; %s", err, usage)
	}
	return slices.DeleteFunc(all, func(e entry) bool { return e.Subresource == "status" }), nil
}

// of returns the managers that owned a field before a change, and the one that
// made it, or "". Ownership comes first, since times have only whole seconds.
// Nobody owns a field that was removed, so there only the times can tell.
func (a attribution) of(c change) (previous []string, writer string) {
	candidates := owners(a.after, c.path)
	if len(candidates) > 1 {
		candidates = slices.DeleteFunc(candidates, func(manager string) bool { return !slices.Contains(a.active, manager) })
	}
	if c.to == nil || len(candidates) == 0 && len(a.before) > 0 {
		candidates = a.active
	}
	if len(candidates) == 1 {
		writer = candidates[0]
	}
	if c.from != nil {
		previous = owners(a.before, c.path)
	}
	return previous, writer
}

// owners returns the managers of a field, or else of the atomic value that holds it.
func owners(entries []entry, p path) []string {
	var exact, enclosing []string
	for _, e := range entries {
		set, depth := e.Fields, 0
		for ; depth < len(p) && len(set) > 0; depth++ {
			set = member(set, p[depth])
		}
		if set != nil && depth == len(p) {
			exact = mention(exact, e.Manager)
		} else if set != nil && depth > 0 {
			enclosing = mention(enclosing, e.Manager)
		}
	}
	if exact != nil {
		return exact
	}
	return enclosing
}

// member takes a step in a FieldsV1 set, where "f:name" is a field and
// `k:{"port":80}` the item of a list that has these values.
func member(set map[string]any, s step) map[string]any {
	if s.item == nil {
		child, _ := set["f:"+s.key].(map[string]any)
		return child
	}
	for name, value := range set {
		var keys map[string]any
		text, keyed := strings.CutPrefix(name, "k:")
		matches := keyed && kjson.UnmarshalCaseSensitivePreserveInts([]byte(text), &keys) == nil
		for key, want := range keys {
			matches = matches && equal(s.item[key], want)
		}
		if matches {
			child, _ := value.(map[string]any)
			return child
		}
	}
	return nil
}
