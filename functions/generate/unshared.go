package generate

import (
	"slices"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/placement"
)

// unsharedClasses returns, sorted, the classes that a live resource of one kind serves, and that no node can have from
// two resources. Only for those is the diskmaker's count of orphaned symlinks true: resources that share a
// class on a node count each other's disks, and the last count of a resource that is gone stays for ever.
func (g generator) unsharedClasses(kind string) []string {
	users := map[string][]*state.Resource{}
	for _, use := range g.Uses() {
		if !use.Owner.Retired() {
			users[use.StorageClassName] = append(users[use.StorageClassName], use.Owner)
		}
	}
	var classes []string
	for class, resources := range users {
		if slices.ContainsFunc(resources, func(r *state.Resource) bool { return r.Kind == kind }) && !mayShareANode(resources) {
			classes = append(classes, class)
		}
	}
	return schemas.Sorted(classes)
}

func mayShareANode(resources []*state.Resource) bool {
	all := make([]*placement.Nodes, len(resources))
	for i, r := range resources {
		all[i] = placement.Compile(r.Placement.NodeSelector)
	}
	neighbours := placement.NewNeighbours(all)
	for i, nodes := range all {
		for j := range neighbours.Of(nodes) {
			if resources[i] != resources[j] {
				return true
			}
		}
	}
	return false
}
