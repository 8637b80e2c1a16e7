package survey

import (
	"fmt"
	"slices"

	"github.com/lvrender/lvrender/schemas/device"
)

// tally counts the symlinks in a class's directory, which is what maxDeviceCount limits, whoever made them.
type tally struct{ sure, likely, possible int }

func (t *tally) add(made device.Truth) {
	if made.Sure() {
		t.sure++
	}
	if made.Plausible() {
		t.likely++
	}
	if made.Possible() {
		t.possible++
	}
}

// applyLimits applies each set's maxDeviceCount. The first disks in lsblk's order win.
func (r *Report) applyLimits() {
	for _, v := range r.Visits {
		if v.Filter != nil && v.Filter.Limited() {
			r.applyLimit(v)
		}
	}
}

func (r *Report) applyLimit(v *Visit) {
	var made tally
	for _, f := range r.Fates {
		// The diskmaker does not count a symlink that leads nowhere. One of which no source tells probably leads somewhere.
		if f.PV != nil && !f.PV.Foreign() && f.PV.Spec.StorageClassName == v.Class {
			if exists := f.place.exists; exists.Certain() {
				made.add(exists.Truth)
			} else {
				made.add(device.Likely)
			}
		}
	}
	// Others of the class may take their disks at any time.
	shared, wanted := map[*Fate]bool{}, 0
	for _, f := range r.Fates {
		own := f.Wish(v.Request)
		rivals := f.rivals(own)
		if i := slices.IndexFunc(rivals, func(w *Wish) bool { return w.Class == v.Class }); i >= 0 {
			shared[f] = true
			made.add(min(rivals[i].Gets.Truth, device.Likely))
		} else if own != nil && own.Gets.Possible() {
			wanted++
		}
	}
	before, ordered := made, r.Node.Shows(v.Filter) && r.Node.Ordered
	for _, f := range r.Fates {
		w := f.Wish(v.Request)
		if w == nil || !w.Gets.Possible() {
			continue
		}
		count := made
		if shared[f] {
			count.possible--
		}
		if !ordered {
			// Any of the set's other disks may come first, and so may one that no source shows.
			count.sure, count.possible = before.sure, before.possible+wanted-1
			if !r.Node.Shows(v.Filter) {
				count.possible = v.Filter.Limit
			}
		}
		if w.Gets = w.Gets.And(count.within(v.Filter.Limit, ordered)); shared[f] {
			continue
		}
		if len(f.rivals(w)) > 0 {
			made.add(min(w.Gets.Truth, device.Likely))
		} else {
			made.add(w.Gets.Truth)
		}
	}
}

// within answers whether there is room for one more symlink.
func (t tally) within(limit int, ordered bool) device.Answer {
	switch {
	case t.sure >= limit:
		return device.Answer{Truth: device.No, Why: fmt.Sprintf("its class has reached the maxDeviceCount of %d", limit)}
	case t.possible < limit:
		return device.Answer{Truth: device.Yes}
	}
	answer := device.Answer{Truth: device.Likely, Why: fmt.Sprintf("maxDeviceCount is %d, and it is not certain which other disks the class gets first", limit)}
	if t.likely >= limit {
		answer.Truth = device.Unlikely
	}
	if !ordered {
		answer.Why += device.AskLsblk
	}
	return answer
}
