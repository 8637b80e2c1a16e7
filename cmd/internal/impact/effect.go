package impact

// effect is why and where a request gains or loses disks.
type effect struct {
	// detail is the clause that says what changed.
	detail, nodes string
	sure          bool
	advice
	cause cause
}

// follow compares requests with the other side, of which slots and paths are indexes. It gives a consequence for each
// effect on a request, with the paths that have it. effects is asked once for all the paths that have the same buckets.
func follow(requests []*request, slots map[slot]*bucket, paths map[string]*bucket, effects func(r *request, own, all *bucket) []effect) (found []Consequence) {
	for _, r := range requests {
		known, at := map[[2]*bucket][]effect{}, map[effect]int{}
		for _, path := range r.paths {
			key := [2]*bucket{slots[r.slot(path)], paths[path]}
			if _, asked := known[key]; !asked {
				known[key] = effects(r, key[0], key[1])
			}
			for _, e := range known[key] {
				if _, told := at[e]; !told {
					at[e] = len(found)
					found = append(found, e.on(r.Owner, Consequence{Certain: e.sure, Class: r.Class, Nodes: e.nodes, request: r, cause: e.cause, detail: e.detail}))
				}
				if its := &found[at[e]]; r.Filter == nil {
					its.Devices = append(its.Devices, path)
				}
			}
		}
	}
	return found
}
