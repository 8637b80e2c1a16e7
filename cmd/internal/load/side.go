package load

import (
	"cmp"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/functions/order"
	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/finding"
)

// Side is one state of one cluster.
type Side struct {
	// Result has no State if AsIs or Absent is set.
	*render.Result
	// Applied is the objects with any Policy unwrapped.
	Applied *policy.Plain
	// AsIs is set for earlier output, which was read and not rendered, and Absent for a side that holds nothing.
	AsIs, Absent bool
	// Faults is what a render would refuse in an old side.
	Faults finding.List
	// Survey is what the side does to the disks, or nil with no hardware.
	Survey *survey.Survey

	// dump is set for objects that were read from a cluster, and still have all that it added.
	dump bool
	// asSources is set for output that is not in an output directory, which may be someone's input too.
	// It renders the side, and can be called once.
	asSources func() (*Side, error)
}

// NewSide makes a side of a result, or of nil for nothing. The hardware may be nil.
func NewSide(result *render.Result, known *hardware.Hardware) (_ *Side, err error) {
	s := &Side{Result: cmp.Or(result, &render.Result{}), Absent: result == nil, AsIs: result != nil && result.State == nil}
	if s.Applied, err = policy.Unwrap(s.Objects); err != nil {
		return s, err
	}
	return s.On(known)
}

// On returns a copy of the side that is surveyed on the hardware, or with nil the side itself.
func (s *Side) On(known *hardware.Hardware) (*Side, error) {
	if known == nil || known == s.Hardware() {
		return s, nil
	}
	setup, err := survey.Read(s.Applied.Objects, s.Local)
	if err != nil {
		return s, err
	}
	surveyed := *s
	surveyed.Result, surveyed.Survey = new(*s.Result), setup.Survey(known)
	return &surveyed, nil
}

// Hardware returns the hardware that the side was surveyed on, or nil.
func (s *Side) Hardware() *hardware.Hardware {
	if s.Survey == nil {
		return nil
	}
	return s.Survey.Hardware
}

// Release returns the diskmaker's, or "" for output whose image does not tell it.
func (s *Side) Release() string {
	if s.State != nil {
		return s.State.Release().Name()
	}
	for _, c := range s.Survey.Coverage {
		if tagged := c.Diskmaker.Settings.Tagged; tagged != 0 {
			return tagged.Name()
		}
	}
	return ""
}

// Render renders the cluster's input. Hazards are among the side's warnings, for the caller to judge.
func (c Cluster) Render() (*Side, error) {
	c.Options.Review = true
	result, err := render.Paths(c.Paths, c.Options)
	if err != nil {
		return nil, err
	}
	return c.surveyed(NewSide(result, nil))
}

// Read is Render, except that it takes rendered output as it is, and so keeps the settings that it was rendered with.
func (c Cluster) Read() (*Side, error) {
	s, err := reader{files: input.Disk{}, options: c.Options}.read(c.Paths)
	if err == nil && s.asSources != nil && reread(s).edited {
		s, err = s.rendered()
	}
	return c.surveyed(s, err)
}

// Output returns the side that rendered output is, whatever else it may look like.
func Output(paths []string) (*Side, error) {
	in := input.Read(paths, input.Options{})
	result, err := asItIs(in.Items, in.Report)
	if err != nil {
		return nil, err
	}
	return NewSide(Sorted(result), nil)
}

// Sorted puts a result's objects in the usual order, which a kustomization or a stream may not have.
func Sorted(result *render.Result) *render.Result {
	result.Objects, _ = order.Filter{}.Filter(result.Objects)
	result.Local, _ = order.Filter{}.Filter(result.Local)
	return result
}
