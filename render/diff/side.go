package diff

import (
	"fmt"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/decode"
	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/functions/reach"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/render/internal/filename"
	"github.com/lvrender/lvrender/render/internal/tree"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// side is the old or the new state of one cluster.
type side struct {
	// Result is nil for a side that holds nothing.
	*render.Result
	// faults is what a render would refuse in an old side.
	faults finding.List
	// asSources is set for output that is not in an output directory, which may be someone's input too.
	// It renders the side, and can be called once.
	asSources func() (side, error)
}

// Read reads paths as a diff reads its new side. Unlike [render.Paths], it takes rendered
// output as it is, and so keeps the settings of the config that it was rendered with.
func Read(paths []string, options render.Options) (*render.Result, error) {
	s, err := sideReader{files: tree.Disk{}, options: options}.read(paths, options.Hardware)
	if err == nil && s.asSources != nil && reread(s).edited {
		s, err = s.rendered()
	}
	if err == nil && s.Result != nil && s.Unchecked {
		s.Warnings = accepted(checkResources(s.Result))
	}
	return s.Result, err
}

// sideReader says where a side is read, and how strictly.
type sideReader struct {
	files   tree.Files
	options render.Options
	// old is set for the old side, and committed if that is a Git revision, which nobody can mend.
	old, committed bool
}

// read takes rendered output as it is, and renders anything else. The hardware may be nil.
func (r sideReader) read(paths []string, hardware *reach.Hardware) (side, error) {
	if len(paths) == 0 {
		return side{}, nil
	}
	// The reader passes over output directories, so with --allow-empty a whole fleet would count as nothing.
	if len(paths) == 1 && paths[0] != "-" && !r.committed {
		if dirs, only := subdirectories(r.files, paths[0], r.options.Config); only && allOutput(r.files, dirs) {
			return side{}, fmt.Errorf("%s holds only output directories; give one of them, or give it alone with --each", paths[0])
		}
	}
	r.options.Function, r.options.Hardware, r.options.Review = schemas.ConfigKind, hardware, true
	in := input.ReadFrom(r.files, paths, r.options.Options)
	own := in.Items
	if r.options.Config != "" && len(own) > 0 && isConfig(own[0]) {
		own = own[1:]
	}
	faults := func() finding.List { return nil }
	if r.old && len(own) > 0 && !in.Unbuilt {
		faults = in.Report.SetAside(isPast)
	}
	finish := func(result *render.Result, err error) (side, error) {
		if err == nil && result.Unchecked && hardware != nil {
			result.Survey, err = result.On(hardware)
		}
		if err != nil {
			return side{}, err
		}
		return r.seen(side{Result: result, faults: faults()})
	}
	r.options.AllowEmpty = r.options.AllowEmpty || r.committed
	rendered := func() (side, error) { return finish(r.options.Render(in)) }
	switch {
	case r.committed && len(own) == 0:
		return finish(asItIs(own, in.Report))
	// A config beside earlier output, as in an overlay, asks for another render.
	case !slices.ContainsFunc(own, marksOutput) || slices.ContainsFunc(own, isConfig):
		return rendered()
	case r.isOutputDirectory(paths):
		return finish(asItIs(own, in.Report))
	case !isWholeOutput(own, r.options.AllowEmpty):
		return rendered()
	}
	s, err := finish(asItIs(own, in.Report))
	if err == nil {
		// A render changes its input, and must leave this reading as it is.
		for i, object := range s.Objects {
			s.Objects[i] = object.Copy()
		}
		s.asSources = rendered
	}
	return s, err
}

// seen refuses a side of which a part is not there to be read.
func (r sideReader) seen(s side) (side, error) {
	var absent finding.List
	for _, f := range s.Warnings {
		if f.Rule != "absent-input" {
			continue
		}
		// Nobody can restore the target of a link in a commit, and the change that removes the link must be reviewed too.
		if mode, _ := r.files.Lstat(f.File); r.committed && !mode.IsDir() {
			s.faults = append(s.faults, f)
		} else {
			f.Severity = finding.Error
			absent = append(absent, f)
		}
	}
	if len(absent) > 0 {
		return side{}, absent
	}
	if len(s.faults) > 0 {
		s.Objects = withoutRepeats(s.Objects)
	}
	return s, nil
}

// isOutputDirectory reports whether the paths are a directory that lvrender wrote, or files in one.
func (r sideReader) isOutputDirectory(paths []string) bool {
	dirs := slices.Clone(paths)
	for i, path := range dirs {
		if filename.IsManifest(path) && !tree.IsDir(r.files, path) {
			dirs[i] = filepath.Dir(path)
		}
	}
	dirs = slices.Compact(dirs)
	return len(dirs) == 1 && dirs[0] != "-" && tree.IsOutput(r.files, dirs[0])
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
	result := &render.Result{Unchecked: true}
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
