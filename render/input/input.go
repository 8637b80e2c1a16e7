// Package input reads objects from files, directories, kustomizations and
// ResourceLists, in the forms in which people save them.
package input

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Options adjusts Read.
type Options struct {
	// Config is a file that holds the config and nothing else.
	Config string
	// Stdin is what the path "-" reads.
	Stdin io.Reader
	// OutputDir is where the result will be written. Nothing in it is read.
	OutputDir string
	// Function is the kind of config whose transformer the caller stands in for
	// in a kustomization. That config is returned among the items.
	Function string
}

// Input is what was read. Problems are in Report, and the rest is still read.
type Input struct {
	// Name is the first path, for findings about the whole input.
	Name string
	// Items has no aliases, merge keys, repeated keys or List wrappers.
	Items  []*yaml.RNode
	Report *finding.Report
	// Unbuilt is set if a kustomization failed. Items then lacks all its objects, whatever Report names as the cause.
	Unbuilt bool
	// Written has, by an item's node, a copy with the blank keys that a kustomization dropped. It lacks items of builds that had none.
	Written map[*yaml.Node]*yaml.RNode

	remainders []*remainder
}

// Finish runs on the caller's result what kustomizations list after its transformer.
func (in *Input) Finish(objects []*yaml.RNode) (_ []*yaml.RNode, err error) {
	for _, rest := range in.remainders {
		if objects, err = rest.run(objects); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// Read reads each path: a file, a directory with all below it, a kustomization, or "-".
func Read(paths []string, options Options) *Input { return ReadFrom(Disk{}, paths, options) }

// ReadFrom is Read with other files than the disk's. It serves to read a Git revision.
func ReadFrom(files Files, paths []string, options Options) *Input {
	r := newReader(files, options)
	if options.Config != "" {
		r.config(options.Config)
	}
	for _, path := range paths {
		if path == "-" {
			r.Name = cmp.Or(r.Name, stdinName)
			r.stdin()
		} else {
			r.Name = cmp.Or(r.Name, path)
			r.path(path, true)
		}
	}
	r.flush()
	return r.Input
}

// FromNodes takes copies of nodes that were parsed elsewhere.
func FromNodes(nodes []*yaml.RNode) *Input {
	r := newReader(Disk{}, Options{})
	for _, node := range nodes {
		if node.IsNil() {
			continue
		}
		if cost, err := measure(node.YNode()); r.admit(cost, err, finding.Place{}) {
			r.Items = append(r.Items, objects(expanded(node.YNode()), "", r.Report)...)
		}
	}
	return r.Input
}

type reader struct {
	*Input
	files   Files
	options Options
	// seen holds real paths, so that nothing is read twice or in a circle.
	seen map[string]bool
	// built holds the real paths that kustomizations have read.
	built     map[string]bool
	outputDir string
	// pending is parsed in one go, on all cores.
	pending []file
	budget  budget
}

type file struct {
	name string
	data []byte
}

func newReader(files Files, options Options) *reader {
	r := &reader{Input: &Input{Report: &finding.Report{}}, files: files, options: options, seen: map[string]bool{}, built: map[string]bool{}}
	if options.OutputDir != "" {
		r.outputDir = files.Real(options.OutputDir)
	}
	return r
}

func (r *reader) fail(rule, path, message, remedy string) {
	r.Report.Append(finding.New(rule, finding.Place{File: path}, message, remedy))
}

func (r *reader) unreadable(path string, err error) {
	r.fail("unreadable", path, Cause(err).Error(), "check the path and its permissions")
}

// Cause returns an error without the path, which a finding has already.
func Cause(err error) error {
	if wrapper, ok := errors.AsType[*fs.PathError](err); ok {
		return wrapper.Err
	}
	return err
}

func (r *reader) flush() {
	// A file that a kustomization has read counts there, and not again by itself.
	files := slices.DeleteFunc(r.pending, func(f file) bool { return len(r.built) > 0 && r.built[r.files.Real(f.name)] })
	r.Items = append(r.Items, r.parse(r.withoutHardware(files), r.Report)...)
	r.pending = nil
}

func (r *reader) config(path string) {
	r.seen[r.files.Real(path)] = true
	r.file(path)
	r.flush()
	if r.Report.Err() != nil {
		return
	}
	if len(r.Items) != 1 || finding.Closest(krm.Identify(r.Items[0]).Kind, []string{r.options.Function}) == "" {
		r.fail("not-an-object", path, "is given as the config, but is not one "+r.options.Function,
			fmt.Sprintf("write one object with apiVersion: %s and kind: %s", schemas.ConfigV1, r.options.Function))
		r.Items = nil
	}
}

const stdinName = "<stdin>"

func (r *reader) stdin() {
	if r.options.Stdin == nil {
		r.fail("unreadable", stdinName, "cannot be read here", "give a file or a directory")
	} else if data, ok := r.take(stdinName, r.options.Stdin); ok {
		r.pending = append(r.pending, file{stdinName, data})
	}
}
