package load

import (
	"cmp"
	"errors"
	"slices"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/finding"
)

// ErrNoHardware is the error of a command that cannot work without the hardware.
var ErrNoHardware = errors.New(`give --hardware the nodes' disks, or set hardware in the RenderConfig; "lvrender explain hardware" says how to save them`)

// inventory is where a side's hardware is. With no paths there is none.
type inventory struct {
	paths []string
	// entry is the cluster's name within each path, if those hold a whole fleet's hardware.
	entry string
	// place is where a config names the path, if one does.
	place *finding.Place
}

// inventoryOf returns what --hardware gives, or else what the side's config names.
func (c Cluster) inventoryOf(s *Side) inventory {
	if len(c.hardware) == 0 && s.State != nil && s.State.Config.Source != nil {
		if path, place := input.HardwareOf(s.State.Config.Source, s.State.Report); path != "" {
			return inventory{paths: []string{path}, place: &place}
		}
	}
	return inventory{paths: c.hardware, entry: c.Entry}
}

func (i inventory) read(files input.Files) (*hardware.Hardware, error) {
	if i.place != nil && !i.exists(files) {
		return nil, finding.List{finding.New("unreadable", *i.place, "leads to "+i.paths[0]+", which does not exist",
			`give the path from this file's directory, or save the hardware there as "lvrender explain hardware" describes`)}
	}
	return hardware.ReadCluster(files, i.paths, i.entry)
}

// history reads an old side's hardware, which is nil if there was none. What cannot be read must not stop the
// change that mends it, and the new hardware in its place would hide what has changed, so nothing is known then.
func (i inventory) history(files input.Files) *hardware.Hardware {
	known, err := i.read(files)
	if err != nil && i.exists(files) {
		return &hardware.Hardware{Unreadable: true}
	}
	return known
}

func (i inventory) exists(files input.Files) bool {
	return len(existing(files, i.paths)) > 0
}

// surveyed returns a side of the cluster on the hardware that the disk has for it.
func (c Cluster) surveyed(s *Side, err error) (*Side, error) {
	if err != nil {
		return nil, err
	}
	known, err := c.inventoryOf(s).read(input.Disk{})
	if err != nil {
		return nil, err
	}
	return s.On(known)
}

// on returns the pair with each side on its own hardware. Hardware that only one side has serves both.
func (p Pair) on(then, now *hardware.Hardware) (_ Pair, err error) {
	same := p.Before == p.After && cmp.Or(then, now) == now
	if p.After, err = p.After.On(cmp.Or(now, then)); err != nil || same {
		return Pair{Before: p.After, After: p.After}, err
	}
	p.Before, err = p.Before.On(cmp.Or(then, now))
	return p, err
}

// hardwareOnDisk reads that of each side.
func hardwareOnDisk(before, after inventory) (then, now *hardware.Hardware, err error) {
	if now, err = after.read(input.Disk{}); !slices.Equal(before.paths, after.paths) {
		then = before.history(input.Disk{})
	}
	return then, now, err
}

// hardware reads each side's from its own revision. Unlike input, it need not be in Git, so what the views have against it does not count.
func (b *base) hardware(before, after inventory) (then, now *hardware.Hardware, err error) {
	// A pipe, as from a shell's <(...), can be read only once.
	if slices.ContainsFunc(after.paths, func(path string) bool {
		mode, _ := input.Disk{}.Stat(path)
		return !mode.IsDir() && !mode.IsRegular()
	}) {
		return hardwareOnDisk(before, after)
	}
	files := b.Now()
	if now, err = after.read(files); !files.Unchanged() || !slices.Equal(before.paths, after.paths) {
		then = before.history(b.Then())
	}
	// A change may delete what --hardware names.
	if then != nil && after.place == nil && !after.exists(files) {
		return then, nil, nil
	}
	// A cluster that has just gained its entry in a fleet's hardware had none.
	if then != nil && len(then.Nodes) == 0 && !then.Unreadable {
		then = nil
	}
	return then, now, err
}
