package input

import (
	"bytes"
	"errors"
	"path/filepath"
	"sync"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/openapi"
)

// kyaml keeps the OpenAPI schema, which decides how a patch merges lists, in
// process-wide variables. A kustomization's "openapi" field adds to them, and nothing
// in kustomize takes that out again. So a build runs in one of two ways:
//
//   - alone, from the state of a new process, as under "kustomize build";
//   - beside others, if it names no schema, once the built-in one has been parsed.
//     The variables are then only read. kyaml parses it on first use, and does not
//     guard that against readers.
var schemaState struct {
	sync.RWMutex
	// ordinary counts the builds that ran alone since the last one with a schema of its own.
	ordinary int
	// definitions is the size of the built-in schema while that is parsed and shared, else 0.
	definitions int
}

// buildsBeforeSharing spares a single render or diff the parsing, which takes as long as ten small builds.
const buildsBeforeSharing = 2

// errOwnSchema stops a build that turns out to name a schema in a base, before krusty can set it.
var errOwnSchema = errors.New("the build must run alone")

// isolation is what decides how one build runs.
type isolation struct {
	// schema is the first openapi setting that was read, and sharing is set while other builds may be running.
	schema  *schema
	sharing bool
}

// isolated calls build, once or twice, so that no other build shows in its last result.
func (b *isolation) isolated(build func()) {
	if b.schema == nil && b.beside(build) {
		return
	}
	schemaState.Lock()
	defer schemaState.Unlock()
	// Another build may have parsed it while this one waited.
	if b.schema == nil && schemaShared() && b.shared(build) {
		return
	}
	schemaState.definitions = 0
	openapi.ResetOpenAPI()
	build()
	if b.schema != nil {
		schemaState.ordinary = 0
		openapi.ResetOpenAPI()
	} else if schemaState.ordinary++; schemaState.ordinary > buildsBeforeSharing {
		schemaState.definitions = len(openapi.Schema().Definitions)
	}
}

// beside tries to run a build beside others.
func (b *isolation) beside(build func()) (done bool) {
	schemaState.RLock()
	defer schemaState.RUnlock()
	return schemaShared() && b.shared(build)
}

func (b *isolation) shared(build func()) (done bool) {
	b.sharing = true
	build()
	b.sharing = false
	return b.schema == nil
}

// schemaShared also notices a schema that the program around this library has set or added since.
func schemaShared() bool {
	return schemaState.definitions > 0 && openapi.GetSchemaVersion() == openapi.DefaultOpenAPI &&
		len(openapi.Schema().Definitions) == schemaState.definitions
}

// schema is a kustomization's "openapi" field, and the directory from which its path leads.
type schema struct {
	setting map[string]string
	dir     string
}

// schemaOf decodes as kustomize does, which takes keys in any letter case.
func schemaOf(kustomization []byte, dir string) *schema {
	// Without an escape, a tag or UTF-16, the key is there to be seen.
	if !bytes.Contains(bytes.ToLower(kustomization), []byte("openapi")) && !bytes.ContainsAny(kustomization, "\\!\x00") {
		return nil
	}
	var k types.Kustomization
	if k.Unmarshal(kustomization) != nil || len(k.OpenAPI) == 0 {
		return nil
	}
	return &schema{k.OpenAPI, dir}
}

// openAPI returns the field for one part of k's build. In kustomize, the schema
// that an earlier part has set, as in a base, holds for all that follows.
func (b *build) openAPI(k types.Kustomization) map[string]string {
	if len(k.OpenAPI) > 0 || b.schema == nil {
		return k.OpenAPI
	}
	path, named := b.schema.setting["path"]
	if !named {
		return b.schema.setting
	}
	// kustomize loads no file from outside the kustomization's directory.
	const inherited = "lvrender-openapi.json"
	if !filepath.IsAbs(path) {
		path = filepath.Join(b.schema.dir, path)
	}
	if data, err := b.ReadFile(b.reader.files.Real(path)); err == nil {
		b.virtual[filepath.Join(b.dir, inherited)] = data
	}
	return map[string]string{"path": inherited}
}
