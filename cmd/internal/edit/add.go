package edit

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/internal/scaffold"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/placement"
)

// Add lists disks in a class: the named devices, or else the spare disks that are like the class's own.
// It looks on the given nodes, which the class is made to select, or else on those that it selects already.
func (s *Session) Add(class string, nodes, devices []string) error {
	if len(s.requests(class)) == 0 {
		var classes []string
		for _, c := range s.now.Survey.Coverage {
			classes = append(classes, c.Class)
		}
		return fmt.Errorf("no volume or set has the class %s; give one of %s, or write a volume for it", class, finding.Few(schemas.Sorted(classes), 12))
	}
	like := s.likeness(class)
	wanted, err := s.extend(class, nodes)
	if err != nil {
		return err
	}
	counts := func(node string) bool {
		return slices.Contains(nodes, node) || len(nodes) == 0 && s.selecting(class, node) != nil
	}
	var chosen []disk
	for _, name := range devices {
		d, err := s.named(name, counts)
		if err != nil {
			return err
		}
		chosen = append(chosen, d)
	}
	for _, d := range s.disks() {
		switch {
		case len(devices) > 0 || !counts(d.Node.Name) || !d.spare():
		case like(d.Disk):
			chosen = append(chosen, d)
		default:
			s.note("%s is blank, but not like the disks of class %s. To list it all the same, give --device.", d, class)
		}
	}
	for _, d := range chosen {
		if err := s.list(class, d, wanted); err != nil {
			return err
		}
	}
	if len(s.files.edited) == 0 {
		s.note("There is nothing to add. lvrender plan says why each disk is skipped; %s.", collectAgain)
		return nil
	}
	if err := s.check(s.before, wanted, ""); err != nil {
		return err
	}
	if len(wanted) == 0 {
		return fmt.Errorf("class %s would get no disk on %s; lvrender plan says what each disk holds, and --device lists a blank one that is unlike the class's", class, finding.Few(nodes, 6))
	}
	s.steps = []step{waitStep(s.requests(class)[0].Owner.Namespace)}
	return nil
}

func (s *Session) requests(class string) (requests []*survey.Request) {
	for _, c := range s.now.Survey.Coverage {
		if c.Class == class {
			requests = append(requests, c.Request)
		}
	}
	return requests
}

func (s *Session) report(node string) *survey.Report {
	if i := slices.IndexFunc(s.now.Survey.Reports, func(r *survey.Report) bool { return r.Node.Name == node }); i >= 0 {
		return s.now.Survey.Reports[i]
	}
	return nil
}

// selecting returns a request of the class that selects a node, or nil. A volume for few hosts comes before a wider one, and a set last.
func (s *Session) selecting(class, node string) (best *survey.Request) {
	breadth := func(r *survey.Request) int {
		if hosts, only := r.Selector.Hosts(); r.Filter == nil && only {
			return len(hosts)
		} else if r.Filter == nil {
			return len(s.now.Survey.Reports) + 1
		}
		return len(s.now.Survey.Reports) + 2
	}
	for _, v := range s.report(node).Visits {
		if v.Class == class && v.Selected.Sure() && (best == nil || breadth(v.Request) < breadth(best)) {
			best = v.Request
		}
	}
	return best
}

// extend makes a class select nodes, and returns the blank disks that it then takes there with no further edit, as a set does.
func (s *Session) extend(class string, nodes []string) (map[*device.Disk]string, error) {
	taken := map[*device.Disk]string{}
	for _, name := range nodes {
		if s.report(name) == nil {
			return nil, fmt.Errorf("the hardware has no node %s; check the name, or collect the hardware again with kubectl localvolume hardware --dir", name)
		}
		if s.selecting(class, name) != nil {
			continue
		}
		node := s.report(name).Node
		host := name
		if node.Object != nil {
			host = node.Object.Labels[corev1.LabelHostname]
		}
		addHost := func(object krm.ID, selector *placement.Selector) change {
			hosts, _ := selector.Hosts()
			return change{field: field{object: object.String(), name: hostsField}, new: host, beside: hosts}
		}
		widest := slices.MaxFunc(s.requests(class), func(a, b *survey.Request) int {
			ours, _ := a.Selector.Hosts()
			theirs, _ := b.Selector.Hosts()
			return len(ours) - len(theirs)
		})
		changes := []change{addHost(widest.Owner, widest.Selector)}
		if config := s.now.State.Config; !placement.NewSelector(config.Object.Spec.NodeSelector).On(name, node.Object).Possible() {
			changes = append(changes, addHost(krm.Identify(config.Source), placement.NewSelector(config.Object.Spec.NodeSelector)))
		}
		if i := slices.IndexFunc(changes, func(c change) bool { return len(c.beside) == 0 }); i >= 0 {
			return nil, fmt.Errorf("%s chooses its nodes by labels, and not %s; give the node those labels, and collect the hardware again", changes[i].object, name)
		}
		if err := s.apply(changes...); err != nil {
			return nil, err
		}
		if s.selecting(class, name) == nil {
			return nil, fmt.Errorf("%s asks for more of a node than its host name, which %s lacks; give it the labels of the nodeSelector, and collect the hardware again", widest.Owner, name)
		}
		for _, f := range s.report(name).Fates {
			if f.New() && f.Blank() && f.Winner.Owner == widest.Owner {
				taken[f.Disk] = f.Winner.Class
			}
		}
	}
	return taken, nil
}

// list puts a disk into the volume that has the class on its node, and notes it as wanted.
func (s *Session) list(class string, d disk, wanted map[*device.Disk]string) error {
	switch r := s.selecting(class, d.Node.Name); {
	case wanted[d.Disk] == class || d.fate.Winner != nil && d.fate.Winner.Class == class:
		return nil
	case d.fate.Winner != nil:
		return fmt.Errorf("%s goes to class %s already", d, d.fate.Winner.Class)
	case r.Filter != nil:
		s.note("%s is blank, but a set lists no disks, and %s.", d, d.fate.Reason)
		return nil
	default:
		// Another node's disk may have brought the same path, as that of a slot.
		if wanted[d.Disk] = class; slices.Contains(r.Paths, d.Paths[0]) {
			return nil
		}
		return s.apply(change{field: field{r.Owner.String(), class, pathsField}, new: d.Paths[0], beside: r.Paths})
	}
}

// likeness returns the test of whether a disk belongs in a class. It is of the kind, such as ssd, of one of the class's own,
// and has about that size. A larger one will do too, unless it has the size of another class's disks.
func (s *Session) likeness(class string) func(*device.Disk) bool {
	type look struct {
		kind string
		size int64
		own  bool
	}
	looks := map[look]bool{}
	for _, d := range s.disks() {
		if w := d.fate.Winner; w != nil {
			looks[look{scaffold.Kind(d.Disk), d.Size, w.Class == class}] = true
		}
	}
	return func(d *device.Disk) bool {
		var same, larger, foreign bool
		for l := range looks {
			if l.kind == scaffold.Kind(d) && d.Size >= l.size/10*9 {
				near := d.Size <= l.size/10*11
				same, larger, foreign = same || near && l.own, larger || l.own, foreign || near && !l.own
			}
		}
		return same || larger && !foreign
	}
}
