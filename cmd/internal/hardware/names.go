package hardware

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/schemas/finding"
)

// place returns the sources by the name of their node. The cluster's own objects have
// that name, but a file or an installer may have the host name, with or without its domain.
func (c *contents) place(nodes map[string]*Node) map[string][]*source {
	c.joinHosts()
	known := &names{node: map[string]string{}, long: map[string][]string{}, domains: map[string][]string{}}
	for _, name := range slices.Sorted(maps.Keys(nodes)) {
		known.add(name, name)
	}
	for _, s := range c.sources {
		if s.format == discovery {
			known.add(s.names[0], s.names[0])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(nodes)) {
		if object := nodes[name].Object; object != nil && object.Labels[corev1.LabelHostname] != "" {
			known.add(object.Labels[corev1.LabelHostname], name)
		}
	}
	for _, s := range c.sources {
		for _, name := range s.names {
			if short, domain, long := strings.Cut(name, "."); long && !slices.Contains(known.domains[short], domain) {
				known.domains[short] = append(known.domains[short], domain)
			}
		}
	}
	placed, hosts := map[string][]*source{}, map[[2]string]*source{}
	// A file's name counts before an installer's, since a person chose it.
	slices.SortStableFunc(c.sources, func(a, b *source) int { return cmp.Compare(a.format, b.format) })
	for _, s := range c.sources {
		node := known.find(s.names)
		if node == "" {
			node = s.names[0]
			known.add(node, node)
		}
		if key := [2]string{node, strings.Split(s.place.Object, "/")[0]}; s.host != "" {
			if other := hosts[key]; other != nil && other.host != s.host {
				c.faults = append(c.faults, finding.New("duplicate-object", s.place, "is the node "+node+", and so is "+other.place.Source(), oneCluster))
			}
			hosts[key] = s
		}
		placed[node] = append(placed[node], s)
	}
	return placed
}

// joinHosts gives HardwareData the hints of its BareMetalHost, and drops the installers' objects that have no disks.
func (c *contents) joinHosts() {
	hints, inspected := map[string]*hostHints{}, map[string]bool{}
	for _, h := range c.hints {
		hints[h.host] = h
	}
	for _, s := range c.sources {
		if h := hints[s.host]; h != nil && s.format != agent {
			h.apply(s, &c.notes)
		}
		inspected[s.host] = inspected[s.host] || len(s.records) > 0
		if s.host == "" {
			continue
		}
		// A host that got no name from DHCP is known by its object's.
		last := s.names[len(s.names)-1]
		s.names = append(slices.DeleteFunc(s.names, func(name string) bool { return name == "" || strings.Split(name, ".")[0] == "localhost" }), last)
		for i, name := range s.names {
			s.names[i] = strings.ToLower(name)
		}
	}
	c.sources = slices.DeleteFunc(c.sources, func(s *source) bool {
		if s.host != "" && !inspected[s.host] {
			c.notes.remark("%s has not been inspected, so it tells no disks.", s.label)
		}
		return s.host != "" && len(s.records) == 0
	})
}

// names leads from what nodes are called to their names.
type names struct {
	node map[string]string
	// long has the nodes whose names have a domain, by the part before it.
	long map[string][]string
	// domains has those that the sources give to each short name. With two, the short name can mean neither.
	domains map[string][]string
}

func (n *names) add(alias, node string) {
	alias = strings.ToLower(alias)
	if n.node[alias] != "" {
		return
	}
	n.node[alias] = node
	if short, _, long := strings.Cut(alias, "."); long && !slices.Contains(n.long[short], node) {
		n.long[short] = append(n.long[short], node)
	}
}

// find returns the one node that the first of the names to mean any can mean, or "".
func (n *names) find(given []string) string {
	for _, name := range given {
		switch short, _, long := strings.Cut(strings.ToLower(name), "."); {
		case n.node[strings.ToLower(name)] != "":
			return n.node[strings.ToLower(name)]
		case len(n.domains[short]) > 1:
		case !long && len(n.long[short]) == 1:
			return n.long[short][0]
		case long && len(n.long[short]) == 0 && n.node[short] != "":
			return n.node[short]
		}
	}
	return ""
}
