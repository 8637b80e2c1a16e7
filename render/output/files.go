package output

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// Files returns the content of an output directory by file name.
func Files(objects []*yaml.RNode) (map[string][]byte, error) {
	documents, err := krm.Parallel(objects, Document)
	if err != nil {
		return nil, err
	}
	files, names := map[string][]byte{}, Names(objects)
	for i, name := range names {
		if files[name] != nil {
			return nil, fmt.Errorf("%s is given twice; remove one", krm.Identify(objects[i]))
		}
		files[name] = documents[i]
	}
	files[IndexName] = indexOf(names)
	return files, nil
}

// Names returns the name of each object's file.
func Names(objects []*yaml.RNode) []string {
	count, names := map[string]int{}, make([]string, len(objects))
	for i, object := range objects {
		names[i] = fileName(krm.Identify(object), false)
		count[names[i]]++
	}
	for i, object := range objects {
		if count[names[i]] > 1 {
			names[i] = fileName(krm.Identify(object), true)
		}
	}
	return names
}

var unsafeInName = lazy.Regexp(`[^a-z0-9.-]+`)

// fileName returns kind_namespace_name.yaml. A name that is ambiguous, or unsafe
// on some file system, is cut down and gets a hash of the object's identity.
func fileName(id krm.ID, ambiguous bool) string {
	const longest = 180
	parts := []string{strings.ToLower(id.Kind), id.Namespace, id.Name}
	if id.Namespace == "" {
		parts = []string{parts[0], id.Name}
	}
	written := strings.Join(parts, "_")
	for i, part := range parts {
		parts[i] = unsafeInName().ReplaceAllString(strings.ToLower(part), "-")
	}
	name := strings.TrimLeft(strings.Join(parts, "_"), ".-_")
	if ambiguous || name != written || len(name) > longest {
		sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", id.Group, id.Kind, id.Namespace, id.Name))
		name = fmt.Sprintf("%s_%x", strings.TrimRight(name[:min(len(name), longest)], "_"), sum[:4])
	}
	return name + ".yaml"
}
