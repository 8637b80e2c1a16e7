package render

import (
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/functions/reach"
)

// On returns what the result's objects do to the disks of the hardware. It sees through a Policy.
func (r *Result) On(hardware *reach.Hardware) (*reach.Survey, error) {
	plain, err := policy.Unwrap(r.Objects)
	if err != nil {
		return nil, err
	}
	setup, err := reach.Read(plain.Objects, r.Local)
	if err != nil {
		return nil, err
	}
	return setup.Survey(hardware), nil
}
