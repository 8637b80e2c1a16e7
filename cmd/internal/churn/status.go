package churn

// busyStatus is how many writes of the status alone get an object named in the
// text. A handful follow any ordinary change.
const busyStatus = 10

// statusWrite counts a revision that changed nothing else, if it changed the status.
func (h *history) statusWrite(last, next *revision) {
	found := changes(path{{key: "status"}}, parsed(last.status), parsed(next.status))
	if len(found) > 0 {
		h.statusWrites++
	}
	for _, name := range paths(found) {
		h.statusChanged = h.statusChanged.add(name)
	}
}
