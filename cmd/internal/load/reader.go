package load

import (
	"fmt"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/decode"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// reader says where a side is read, and how strictly.
type reader struct {
	files   input.Files
	options render.Options
	// old is set for the old side, and committed if that is a Git revision, which nobody can mend.
	old, committed bool
	// dumps is set where a side may have been read from a cluster.
	dumps bool
}

// read takes rendered output as it is, and renders anything else.
func (r reader) read(paths []string) (*Side, error) {
	if len(paths) == 0 {
		return NewSide(nil, nil)
	}
	// The reader passes over output directories, so with --allow-empty a whole fleet would count as nothing.
	if len(paths) == 1 && paths[0] != "-" && !r.committed {
		if dirs, only := subdirectories(r.files, paths[0], r.options.Config); only && allOutput(r.files, dirs) {
			return nil, fmt.Errorf("%s holds only output directories; give one of them, or give it alone with --each", paths[0])
		}
	}
	r.options.Function, r.options.Review = schemas.ConfigKind, true
	in := input.ReadFrom(r.files, paths, r.options.Options)
	own := in.Items
	if r.options.Config != "" && len(own) > 0 && isConfig(own[0]) {
		own = own[1:]
	}
	// The old side is history, so a fault in it must not stop the review of the change that
	// removes the fault. It is compared as it was written, as long as it could be read at all.
	faults := func() finding.List { return nil }
	if r.old && len(own) > 0 && !in.Unbuilt {
		faults = in.Report.SetAside(isPast)
	}
	finish := func(result *render.Result, err error) (*Side, error) {
		if err != nil {
			return nil, err
		}
		return r.seen(result, faults())
	}
	r.options.AllowEmpty = r.options.AllowEmpty || r.committed
	rendered := func() (*Side, error) { return finish(r.options.Render(in)) }
	switch {
	case r.committed && len(own) == 0:
		return finish(asItIs(own, in.Report))
	case r.dumps && slices.ContainsFunc(own, marksDump) && !slices.ContainsFunc(own, isConfig):
		s, err := finish(asItIs(own, in.Report))
		if err == nil {
			s.dump = true
		}
		return s, err
	// A config beside earlier output, as in an overlay, asks for another render.
	case !slices.ContainsFunc(own, marksOutput) || slices.ContainsFunc(own, isConfig):
		return rendered()
	case r.isOutputDirectory(paths):
		return finish(asItIs(own, in.Report))
	case !isWholeOutput(own, r.options.AllowEmpty):
		return rendered()
	}
	result, err := asItIs(own, in.Report)
	// A render changes its input, and must leave this reading as it is.
	for i, object := range result.Objects {
		result.Objects[i] = object.Copy()
	}
	s, err := finish(result, err)
	if err == nil {
		s.asSources = rendered
	}
	return s, err
}

// seen makes the side, unless a part of it is not there to be read.
func (r reader) seen(result *render.Result, faults finding.List) (*Side, error) {
	var absent finding.List
	for _, f := range result.Warnings {
		if f.Rule != "absent-input" {
			continue
		}
		// Nobody can restore the target of a link in a commit, and the change that removes the link must be reviewed too.
		if mode, _ := r.files.Lstat(f.File); r.committed && !mode.IsDir() {
			faults = append(faults, f)
		} else {
			absent = append(absent, f.As(finding.Error))
		}
	}
	if len(absent) > 0 {
		return nil, absent
	}
	if len(faults) > 0 {
		result.Objects = withoutRepeats(result.Objects)
	}
	s, err := NewSide(Sorted(result), nil)
	s.Faults = faults
	return s, err
}

// isOutputDirectory reports whether the paths are a directory that lvrender wrote, or files in one.
func (r reader) isOutputDirectory(paths []string) bool {
	dirs := slices.Clone(paths)
	for i, path := range dirs {
		if input.IsManifest(path) && !input.IsDir(r.files, path) {
			dirs[i] = filepath.Dir(path)
		}
	}
	dirs = slices.Compact(dirs)
	return len(dirs) == 1 && dirs[0] != "-" && input.IsOutput(r.files, dirs[0])
}

func isConfig(item *yaml.RNode) bool {
	id := krm.Identify(item)
	return id.Group == schemas.ConfigGroup && id.Kind == schemas.ConfigKind
}

// marksOutput leaves out the two kinds that users copy into their sources.
func marksOutput(item *yaml.RNode) bool {
	kind := krm.Identify(item).Kind
	return krm.Generated(item) && kind != "StorageClass" && kind != "Namespace"
}

func asItIs(items []*yaml.RNode, report *finding.Report) (*render.Result, error) {
	items = decode.Objects(slices.Clone(items), report)
	decode.Unique(items, report, func(id krm.ID) krm.ID { return id })
	result := &render.Result{}
	for _, item := range items {
		if krm.LocalConfig(item) {
			result.Local = append(result.Local, item)
		} else {
			result.Objects = append(result.Objects, item)
		}
	}
	result.Warnings = slices.DeleteFunc(report.Findings(), func(f finding.Finding) bool { return f.Rule != "absent-input" })
	return result, report.Err()
}

// unreadRules has the errors after which the objects of a file are not known.
var unreadRules = []string{"unreadable", "syntax", "input-limit", "kustomization", "foreign-function", "remote-resource", "output-as-input"}

// isPast reports whether a finding is an error that a comparison can do without.
func isPast(f finding.Finding) bool {
	return f.Severity == finding.Error && !slices.Contains(unreadRules, f.Rule) && (f.Rule != "unrendered-template" || f.Object != "")
}

// withoutRepeats keeps the first of the objects that share an identity.
func withoutRepeats(objects []*yaml.RNode) []*yaml.RNode {
	seen := map[krm.ID]bool{}
	return slices.DeleteFunc(objects, func(object *yaml.RNode) bool {
		id := krm.Identify(object)
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}
