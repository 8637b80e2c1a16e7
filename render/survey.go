package render

import (
	"github.com/lvrender/lvrender/functions/inventory"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/functions/reach"
	"github.com/lvrender/lvrender/functions/validate"
)

// examine surveys the hardware under the finished render, and adds the warnings that only hardware can raise.
func (r *Result) examine(hardware *reach.Hardware, inv *inventory.Inventory) error {
	if hardware == nil {
		return nil
	}
	plain, err := policy.Unwrap(r.Objects)
	if err != nil {
		return err
	}
	setup, err := reach.Read(plain.Objects, r.Local)
	if err != nil {
		return err
	}
	r.Survey = setup.Survey(hardware)
	validate.Hardware(inv, r.Survey)
	return nil
}
