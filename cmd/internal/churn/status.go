package churn

import (
	"bytes"

	kjson "sigs.k8s.io/json"
)

// busyStatus is how many writes of the status alone get an object named in the
// text. A handful follow any ordinary change.
const busyStatus = 10

// statusWrite counts a revision that changed nothing else, if it changed the status.
func (h *history) statusWrite(last, next *revision) error {
	if bytes.Equal(last.status, next.status) {
		return nil
	}
	var from, to any
	if err := kjson.UnmarshalCaseSensitivePreserveInts(last.status, &from); err != nil {
		return err
	}
	if err := kjson.UnmarshalCaseSensitivePreserveInts(next.status, &to); err != nil {
		return err
	}
	found := changes(path{{key: "status"}}, from, to)
	if len(found) > 0 {
		h.statusWrites++
	}
	for _, name := range paths(found) {
		h.statusChanged = h.statusChanged.add(name)
	}
	return nil
}
