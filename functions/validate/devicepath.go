package validate

import (
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas/finding"
)

// DevicePath returns what the stage would say of a path in any volume's devicePaths. The findings have no place.
func DevicePath(name string) finding.List {
	if message, remedy := pathFault(name); message != "" {
		return finding.List{finding.New("device-path", finding.Place{}, name+" "+message, remedy)}
	}
	st := &state.State{Report: &finding.Report{}}
	s := &subject{checker: check(st, state.Input{})}
	s.riskyPaths([]mention{{path: name}})
	s.doubtfulPath("", name)
	return st.Report.Findings()
}
