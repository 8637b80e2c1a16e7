package input

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// krusty has no hook for a function in the same process. A kustomization that
// lists lvrender is therefore built in two parts: up to that transformer here,
// and the remainder once the caller has done the function's work.

// errReported ends a build whose problem is in the report already.
var errReported = errors.New("the input was refused")

func (r *reader) kustomizationFile(dir string) string {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if mode, err := r.files.Stat(filepath.Join(dir, name)); err == nil && !mode.IsDir() {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

func (r *reader) kustomization(path string) {
	b := newBuild(r, path)
	items, err := b.firstPart(0)
	if err != nil {
		r.Unbuilt = true
		b.explain(err)
	}
	r.Items = append(r.Items, items...)
}

// firstPart builds up to the caller's transformer, and adds that transformer's config to the result.
func (b *build) firstPart(depth int) ([]*yaml.RNode, error) {
	var k types.Kustomization
	resolved := b.reader.files.Real(b.path)
	b.kustomizationDirs[resolved] = b.dir
	text, err := b.ReadFile(resolved)
	if err == nil {
		err = k.Unmarshal(text)
	}
	if err != nil {
		return nil, err
	}
	steps, err := b.transformers(k.Transformers, depth)
	if err != nil {
		return nil, err
	}
	var config []*yaml.RNode
	if at := slices.IndexFunc(steps, b.standsIn); at >= 0 {
		if len(k.BuildMetadata) > 0 {
			b.reader.fail("foreign-function", b.path, "buildMetadata beside the lvrender transformer needs kustomize itself", b.pipeRemedy())
			return nil, errReported
		}
		rest := &remainder{build: b, steps: slices.DeleteFunc(slices.Clone(steps[at+1:]), isGuard), source: k}
		if len(rest.steps) > 0 || len(k.Validators) > 0 || k.SortOptions != nil {
			b.reader.remainders = append(b.reader.remainders, rest)
		}
		config, steps, k.Validators = []*yaml.RNode{steps[at]}, steps[:at], nil
	}
	// Sorting is left to the last stage, and transformers from a directory keep their order.
	k.SortOptions = nil
	if paths, plain := b.plainFiles(k); plain && len(steps) == 0 {
		return append(b.readPlain(paths), config...), nil
	}
	k.OpenAPI = b.openAPI(k)
	items, err := b.run(k, steps)
	if err != nil {
		return nil, err
	}
	b.trace(items, steps)
	if b.function == schemas.ConfigKind {
		b.warnOfMissedPatches(k, items)
	}
	return append(items, config...), nil
}

// transformers returns the configs in the order in which kustomize runs them: inline ones, then those from paths.
func (b *build) transformers(entries []string, depth int) ([]*yaml.RNode, error) {
	var inline, loaded []*yaml.RNode
	for _, entry := range entries {
		// As in kustomize, ".." leaves the real directory, not a symlink to it.
		path := filepath.Join(filepath.Dir(b.path), entry)
		if resolved := filepath.Join(b.dir, entry); filepath.IsAbs(entry) {
			path = entry
		} else if b.reader.files.Real(path) != b.reader.files.Real(resolved) {
			path = resolved
		}
		switch nested := b.reader.kustomizationFile(path); {
		case strings.Contains(entry, "\n") || strings.HasPrefix(entry, "{"):
			inline = append(inline, b.reader.parse([]file{{b.path, []byte(entry)}}, b.reader.Report)...)
		case nested != "" && depth < maxDepth:
			inner := newBuild(b.reader, nested)
			inner.function = ""
			configs, err := inner.firstPart(depth + 1)
			if err != nil {
				return nil, err
			}
			loaded, b.schema = append(loaded, configs...), cmp.Or(b.schema, inner.schema)
		default:
			data, ok := b.reader.loadForBuild(path, path)
			if !ok {
				return nil, errReported
			}
			loaded = append(loaded, b.reader.parse([]file{{path, data}}, b.reader.Report)...)
		}
	}
	if b.reader.budget.spent {
		return nil, errReported
	}
	steps := slices.Concat(inline, loaded)
	for _, step := range steps {
		if !b.safe(b.path, step.YNode(), "") {
			return nil, errReported
		}
	}
	return steps, nil
}

var ownProgram = lazy.Regexp(`(^|/)lvrender(\.exe)?([:@][^/]*)?$`)

// standsIn reports whether a transformer is lvrender, doing what the caller does.
func (b *build) standsIn(config *yaml.RNode) bool {
	if b.function == "" || !isOwnConfig(config) || finding.Closest(krm.Identify(config).Kind, []string{b.function}) == "" {
		return false
	}
	text := []byte(krm.Annotation(config, "config.kubernetes.io/function"))
	documents, err := yamlDocuments(text, 0)
	if err != nil || len(documents) != 1 {
		return false
	}
	return ownProgram().MatchString(krm.Text(documents[0], "exec", "path") + krm.Text(documents[0], "container", "image"))
}

// isGuard recognises the transformer that copies the ConfigMap's name onto itself.
// It only fails a build that skipped the function, so it need not run here.
func isGuard(config *yaml.RNode) bool {
	var guard struct {
		Replacements []types.Replacement `json:"replacements"`
	}
	if krm.Identify(config).Kind != "ReplacementTransformer" || krm.Decode(config.YNode(), &guard) != nil || len(guard.Replacements) != 1 {
		return false
	}
	source, targets := guard.Replacements[0].Source, guard.Replacements[0].Targets
	if source == nil || len(targets) != 1 || targets[0] == nil || targets[0].Select == nil {
		return false
	}
	return source.Kind == "ConfigMap" && source.Name == schemas.ProvisionerConfig && source.FieldPath == "metadata.name" && source.Options == nil &&
		targets[0].Select.ResId == source.ResId && slices.Equal(targets[0].FieldPaths, []string{"metadata.name"}) && targets[0].Options == nil
}

func (b *build) pipeRemedy() string {
	command := "render"
	if b.reader.options.Function != schemas.ConfigKind {
		command = "normalize"
	}
	return "pipe kustomize build in: kustomize build --enable-alpha-plugins --enable-exec " + shellescape.Quote(filepath.Dir(b.path)) + " | lvrender " + command + " -"
}

var disabledPlugin = lazy.Regexp(`unable to load external plugin '([^']*)'`)

// explain turns a failed build into findings, with a line where a file's own findings give one.
func (b *build) explain(err error) {
	if errors.Is(err, errReported) || b.refused || b.reader.budget.spent {
		return
	}
	message := err.Error()
	if match := disabledPlugin().FindStringSubmatch(message); match != nil {
		what, remedy := "needs the function for "+match[1], b.pipeRemedy()
		if policy.IsGenerator(match[1]) {
			remedy = policy.GeneratorRemedy
		}
		if match[1] == b.function {
			what = "runs a " + b.function + " in a base, twice, or with another program"
			remedy = "list the transformer in the overlay alone, or " + remedy + " --config FILE"
		}
		b.reader.fail("foreign-function", b.path, what+", and lvrender runs no function that its input names", remedy)
		return
	}
	if strings.Contains(message, "--enable-helm") {
		b.reader.fail("foreign-function", b.path, "needs Helm, and lvrender runs no program that its input names", strings.Replace(b.pipeRemedy(), "--enable-exec", "--enable-exec --enable-helm", 1))
		return
	}
	named := slices.DeleteFunc(b.findings.Findings(), func(f finding.Finding) bool {
		return !strings.Contains(message, filepath.Base(f.File)) && f.Rule != "duplicate-key"
	})
	if b.reader.Report.Append(named...); len(named) == 0 {
		b.reader.fail("kustomization", b.path, strings.Join(strings.Fields(message), " "), "mend it until kustomize build accepts it")
	}
}
