package finding

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// Report collects the findings of one run, and knows which file each node came
// from. The zero value is ready, and it is safe for concurrent use.
type Report struct {
	mutex    sync.Mutex
	files    map[*yaml.Node]string
	findings List
	// isAside picks the findings that no longer count, or is nil.
	isAside func(Finding) bool
}

// SetFile records that node, with all below it, was read from file. A later
// call for a node below it takes precedence there.
func (r *Report) SetFile(node *yaml.Node, file string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.files == nil {
		r.files = map[*yaml.Node]string{}
	}
	r.files[node] = file
}

// Add records a finding at a field of an object; "" is the object itself.
func (r *Report) Add(rule string, object *yaml.RNode, field, message, remedy string, about ...Subject) {
	r.Append(r.At(rule, object, field, message, remedy, about...))
}

// At returns the finding that Add records. Unless it is told otherwise, that is about the field's value.
func (r *Report) At(rule string, object *yaml.RNode, field, message, remedy string, about ...Subject) Finding {
	if len(about) == 0 && object != nil {
		about = []Subject{{Value: text(object.YNode(), field)}}
	}
	return New(rule, r.Locate(object, field), message, remedy, about...)
}

// Append records findings that already have a place.
func (r *Report) Append(findings ...Finding) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.findings = append(r.findings, findings...)
}

// SetAside keeps the chosen findings, past and future, out of Findings and Err, so that
// a run goes on in spite of them. The function that it returns lists them.
func (r *Report) SetAside(chosen func(Finding) bool) func() List {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.isAside = chosen
	return func() List { return r.list(true) }
}

// SetsAside reports whether SetAside was called.
func (r *Report) SetsAside() bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.isAside != nil
}

// Findings returns what was recorded, without repeats, in the order of the input.
func (r *Report) Findings() List { return r.list(false) }

func (r *Report) list(aside bool) List {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	sorted := slices.DeleteFunc(slices.Clone(r.findings), func(f Finding) bool { return aside != (r.isAside != nil && r.isAside(f)) })
	slices.SortFunc(sorted, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Object, b.Object),
			cmp.Compare(a.Field, b.Field), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(sorted, func(a, b Finding) bool { return reflect.DeepEqual(a, b) })
}

// Err returns the findings as a List if one of them is an error, else nil. Hazards are for the caller to judge, who knows which are accepted.
func (r *Report) Err() error {
	if findings := r.Findings(); findings.Count(Error) > 0 {
		return findings
	}
	return nil
}

// Locate returns the place of a field such as spec.tolerations[1].key or
// metadata.labels[example.com/tier]. An absent field gets the line of the
// nearest one above it. A nil object has no place.
func (r *Report) Locate(object *yaml.RNode, field string) Place {
	place := Place{Field: field}
	if object == nil {
		return place
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	node := object.YNode()
	place.Object = strings.Trim(text(node, "kind")+"/"+text(node, "metadata.name"), "/")
	for marker, rest := node, field; marker != nil; marker, node, rest = descend(node, rest) {
		place.File = cmp.Or(r.files[marker], place.File)
		place.Line = cmp.Or(marker.Line, place.Line)
	}
	if place.File == "" {
		// A function's line numbers are those of its stdin, which nobody sees.
		place.File, place.Line = origin(object.YNode()), 0
	}
	return place
}

// origin returns the file that a function's runner names, if it does.
func origin(node *yaml.Node) string {
	for line := range strings.Lines(text(node, "metadata.annotations[config.kubernetes.io/origin]")) {
		if path, ok := strings.CutPrefix(line, "path: "); ok {
			return strings.TrimSpace(path)
		}
	}
	return cmp.Or(text(node, "metadata.annotations[internal.config.kubernetes.io/path]"),
		text(node, "metadata.annotations[config.kubernetes.io/path]"))
}

func text(node *yaml.Node, field string) string {
	for node != nil && field != "" {
		_, node, field = descend(node, field)
	}
	if node == nil {
		return ""
	}
	return node.Value
}

// descend takes the first step of a field path. The marker is the node whose
// line stands for that step: the key of a field, or the item of a list.
func descend(node *yaml.Node, field string) (marker, child *yaml.Node, rest string) {
	var step string
	if inner, ok := strings.CutPrefix(field, "["); ok {
		step, rest, _ = strings.Cut(inner, "]")
	} else if end := strings.IndexAny(field, ".["); end >= 0 {
		step, rest = field[:end], field[end:]
	} else {
		step = field
	}
	rest = strings.TrimPrefix(rest, ".")
	if i, err := strconv.Atoi(step); err == nil && node.Kind == yaml.SequenceNode && i >= 0 && i < len(node.Content) {
		return node.Content[i], node.Content[i], rest
	}
	for i := 0; field != "" && node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		if node.Content[i].Value == step {
			return node.Content[i], node.Content[i+1], rest
		}
	}
	return nil, nil, ""
}
