package hardware

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas/device"
)

// tree is the devices of one lsblk, each once, with what is built on what.
type tree struct {
	branches []*branch
	byName   map[string]*branch
	// nested is whether the output has children. lsblk --list and --nodeps have none.
	nested bool
}

type branch struct {
	*record
	row *row
	// number is the major and minor number, or zeros.
	number [2]int
	// parentNames is PKNAME from each of the device's rows in a flat list.
	parentNames []string
}

// maxNesting keeps to the input's limit of 200 levels, of which each child takes two.
const maxNesting = 99

func (t *tree) add(rows []*row, parent *branch, depth int) error {
	if depth >= maxNesting && len(rows) > 0 {
		return errors.New("is nested more than 200 levels deep")
	}
	for _, r := range rows {
		if r == nil {
			return errors.New("has null in place of a device")
		}
		d, err := r.record(parent)
		if err != nil {
			return err
		}
		// A device is printed under each of its parents.
		b := t.byName[d.String()+" "+r.Name.Value]
		if b == nil {
			b = &branch{record: d, row: r}
			_, _ = fmt.Sscanf(r.MajMin.Value, "%d:%d", &b.number[0], &b.number[1]) // Without the column the order is the file's.
			t.byName[d.String()+" "+r.Name.Value], t.branches = b, append(t.branches, b)
		} else if b.Size != d.Size || b.WWN != d.WWN || b.Serial != d.Serial || b.Filesystem != d.Filesystem {
			return fmt.Errorf("has two different devices named %s, as the output of two nodes would", d)
		}
		if parent != nil {
			if t.nested = true; parent.Type == "part" && device.DiskOf(parent.KernelPath()) == b.KernelPath() && b.Name != "" || parent.Mapped() && b.Type == "disk" && family(b.Name) == "sd" {
				return errors.New("has each disk under its partitions, as lsblk --inverse prints it")
			}
			adopt(parent.record, b.record)
		}
		if err := t.add(r.Children, b, depth+1); err != nil {
			return err
		}
		if parent == nil && r.PKName.Value != "" {
			b.parentNames = append(b.parentNames, r.PKName.Value)
		}
	}
	return nil
}

// connect finds the parents in a flat list, by PKNAME or else by a partition's name.
// It reports whether every device that is built on another has found it.
func (t *tree) connect() bool {
	byPath := map[string]*record{}
	for _, b := range t.branches {
		for _, path := range append([]string{b.KernelPath()}, b.Links...) {
			byPath[path] = b.record
		}
	}
	delete(byPath, "")
	connected := true
	for _, b := range t.branches {
		for _, name := range b.parentNames {
			if parent := byPath["/dev/"+strings.TrimPrefix(name, "/dev/")]; parent != nil {
				adopt(parent, b.record)
			}
		}
		for _, path := range append([]string{b.KernelPath()}, b.Links...) {
			if parent := byPath[device.DiskOf(path)]; parent != nil && len(b.parents) == 0 {
				adopt(parent, b.record)
			}
		}
		if len(b.parents) == 0 && (b.Mapped() || family(b.Name) == "md" || !slices.Contains([]string{"", "disk", "loop", "rom"}, b.Type)) {
			connected = false
		}
	}
	return connected
}

// adopt builds a device on another. It refuses a circle, which a file can claim and no node has.
func adopt(parent, child *record) {
	if !slices.Contains(child.parents, parent) && !slices.Contains(closure([]*record{parent}, parentsOf), child) {
		child.parents = append(child.parents, parent)
	}
}

// sorted gives the records their children, and returns them as the diskmaker's lsblk
// orders them: by major and minor number, each followed by those that are built on it.
func (t *tree) sorted() []*record {
	slices.SortStableFunc(t.branches, func(a, b *branch) int { return slices.Compare(a.number[:], b.number[:]) })
	var roots []*record
	for _, b := range t.branches {
		if len(b.parents) == 0 {
			roots = append(roots, b.record)
		}
		for _, parent := range b.parents {
			parent.children = append(parent.children, b.record)
		}
	}
	return closure(roots, childrenOf)
}

func parentsOf(r *record) []*record  { return r.parents }
func childrenOf(r *record) []*record { return r.children }

// closure returns each of the records, followed by all that next leads to from it. None comes twice.
func closure(records []*record, next func(*record) []*record) (all []*record) {
	seen := map[*record]bool{}
	var visit func([]*record)
	visit = func(records []*record) {
		for _, r := range records {
			if !seen[r] {
				seen[r], all = true, append(all, r)
				visit(next(r))
			}
		}
	}
	visit(records)
	return all
}
