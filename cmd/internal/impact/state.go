package impact

import (
	"slices"
	"sync"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/placement"
)

// state is one side, indexed for comparison with the other.
type state struct {
	*survey.Setup
	objects  map[krm.ID]*yaml.Node
	requests []*request
	retired  map[krm.ID]bool
	// used is the classes that a resource names, be it applied or not.
	used map[survey.Class]bool
	// byPV has the request of each slot, also with no path; byPath and wiping the volumes of each path; sets those of each class.
	byPV                 map[slot]*bucket
	byPath, wiping, sets map[string]*bucket
}

// request is a set, or one class of a volume, with the nodes that it reaches.
type request struct {
	*survey.Request
	// paths is the devices of a volume, sorted. For a set it is the one path "".
	paths []string
	// nodes is where the resource is asked for and a diskmaker runs too, taints aside.
	nodes *placement.Nodes
	// where describes nodes.
	where func() string
	// buckets has those that it is the last of, by the ones before them.
	buckets map[*bucket]*bucket
}

// slot is what a PV is tied to for life.
type slot struct {
	id          krm.ID
	class, path string
}

func (r *request) slot(path string) slot { return slot{r.Owner, r.Class, path} }

func classOf(r *survey.Request) survey.Class {
	return survey.Class{Namespace: r.Owner.Namespace, Name: r.Class}
}

// side is a render without its Policy. leftovers is what is at work in the cluster although the render no longer has it.
type side struct {
	*policy.Plain
	local, leftovers []*yaml.RNode
}

func readState(side side) (*state, error) {
	setup, err := survey.Read(slices.Concat(side.Objects, side.leftovers), side.local)
	if err != nil {
		return nil, err
	}
	s := &state{Setup: setup, objects: map[krm.ID]*yaml.Node{}, retired: map[krm.ID]bool{}, used: map[survey.Class]bool{}}
	for _, object := range side.Objects {
		s.objects[krm.Identify(object)] = object.YNode()
	}
	for _, id := range setup.Retired {
		s.retired[id] = true
	}
	// Unlike other rendered output, a Policy names its retired volumes and sets.
	for _, object := range side.Removed {
		if id := krm.Identify(object); !s.retired[id] && id.Group == schemas.StorageGroup && id.Kind != schemas.DiscoveryKind {
			s.Retired, s.retired[id] = append(s.Retired, id), true
		}
	}
	for _, r := range setup.Unapplied {
		s.used[classOf(r)] = true
	}
	return s, nil
}

// place gives each request its nodes, and indexes it.
func (s *state) place(assumeDiskmaker bool) {
	if assumeDiskmaker {
		s.AssumeDiskmaker()
	}
	s.byPV, s.byPath, s.wiping, s.sets = map[slot]*bucket{}, map[string]*bucket{}, map[string]*bucket{}, map[string]*bucket{}
	served := map[*placement.Selector]*placement.Nodes{}
	for _, asked := range s.Requests {
		if served[asked.Selector] == nil {
			served[asked.Selector] = asked.Selector.Nodes.And(asked.Diskmaker.Nodes)
		}
		r := &request{Request: asked, paths: schemas.Sorted(asked.Paths), nodes: served[asked.Selector], buckets: map[*bucket]*bucket{}}
		r.where = sync.OnceValue(r.nodes.String)
		s.requests, s.used[classOf(asked)] = append(s.requests, r), true
		s.byPV[r.slot("")] = r.joining(s.byPV[r.slot("")])
		for _, path := range r.paths {
			s.byPV[r.slot(path)], s.byPath[path] = r.joining(s.byPV[r.slot(path)]), r.joining(s.byPath[path])
			if r.ForceWipe {
				s.wiping[path] = r.joining(s.wiping[path])
			}
		}
		if r.Filter != nil {
			r.paths, s.sets[r.Class] = []string{""}, r.joining(s.sets[r.Class])
		}
	}
}

// idle reports whether the request can make no PV at all.
func (r *request) idle() bool { return r.nodes.Empty() || r.Filter != nil && r.Filter.Limit <= 0 }
