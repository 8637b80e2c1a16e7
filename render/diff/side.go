package diff

import (
	"fmt"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/decode"
	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas"
)

// readSide takes rendered output as it is, and renders anything else. No paths give a nil side.
// With lenient set, so do paths that hold no object.
func readSide(paths []string, options render.Options, lenient bool) (*render.Result, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	// The reader passes over output directories, so with --allow-empty a whole fleet would count as nothing.
	if dirs, only := subdirectories(paths[0], options.Config); !lenient && len(paths) == 1 && paths[0] != "-" && only && allOutput(dirs) {
		return nil, fmt.Errorf("%s holds only output directories; give one of them, or give it alone with --each", paths[0])
	}
	options.Function = schemas.ConfigKind
	in := input.Read(paths, options.Options)
	own := in.Items
	if options.Config != "" && len(own) > 0 && isConfig(own[0]) {
		own = own[1:]
	}
	switch {
	case lenient && len(own) == 0:
		return nil, in.Report.Err()
	// A config beside earlier output, as in an overlay, asks for another render.
	case slices.ContainsFunc(own, marksOutput) && !slices.ContainsFunc(own, isConfig):
		in.Items = own
		return asItIs(in)
	}
	return render.Input(in, options.AllowEmpty || lenient)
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

func asItIs(in *input.Input) (*render.Result, error) {
	items := decode.Objects(in.Items, in.Report)
	decode.Unique(items, in.Report, func(id krm.ID) krm.ID { return id })
	result := &render.Result{Unchecked: true}
	for _, item := range items {
		if krm.LocalConfig(item) {
			result.Local = append(result.Local, item)
		} else {
			result.Objects = append(result.Objects, item)
		}
	}
	return result, in.Report.Err()
}
