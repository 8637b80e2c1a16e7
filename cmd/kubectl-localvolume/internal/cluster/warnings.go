package cluster

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/device"
)

// Warning is an event that one node's diskmaker wrote about a volume or set.
type Warning struct {
	Owner      Owner
	Node, Text string

	at time.Time
	// absent is a listed path that does not exist. unlinked is a symlink that is missing or leads nowhere, or a path of its disk.
	absent, unlinked string
	// byPolicy says that the diskmaker would mend the symlink if the device link's policy let it.
	byPolicy bool
}

// The diskmaker tells its node and the path only in the words of the message.
var (
	fromNode     = regexp.MustCompile(`(?s)^(?:\(combined from similar events\): )?(\S+) - (.*)`)
	absentPath   = regexp.MustCompile(`^unable to add disk(?:-id)? (\S+) to local disk pool: .*no such file or directory`)
	unlinkedPath = regexp.MustCompile(`(?:found stale symlink for|still resolves to \S+ for|unable to resolve symlink) (\S+?):?(?: |$)`)
)

// readWarnings leaves out what an earlier diskmaker wrote. Each says a thing once and never takes it back, but a new one says it again.
func (s *Snapshot) readWarnings(r *Reader) {
	for _, event := range ListAs[corev1.Event](r, Events, metav1.ListOptions{FieldSelector: "type=" + corev1.EventTypeWarning}) {
		parts := fromNode.FindStringSubmatch(event.Message)
		if parts == nil {
			continue
		}
		w := Warning{Owner: Owner{event.InvolvedObject.Kind, event.InvolvedObject.Name}, Node: parts[1], Text: event.Reason + ": " + parts[2]}
		w.at = cmp.Or(event.LastTimestamp, event.CreationTimestamp).Time
		if match := absentPath.FindStringSubmatch(parts[2]); match != nil {
			w.absent = match[1]
		} else if match := unlinkedPath.FindStringSubmatch(parts[2]); match != nil {
			w.unlinked, w.byPolicy = match[1], strings.Contains(parts[2], "policy is not")
		}
		if pod := s.Pods[w.Node]; pod == nil || !slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
			return c.Name == schemas.ManagerDaemonSet && c.State.Running != nil && c.State.Running.StartedAt.After(w.at)
		}) {
			s.Warnings = append(s.Warnings, w)
		}
	}
	slices.SortStableFunc(s.Warnings, func(a, b Warning) int { return a.at.Compare(b.at) })
}

// heedWarnings marks the PVs that the warnings speak of, unless something later shows that all is well again.
func (s *Snapshot) heedWarnings(node *hardware.Node) {
	for i := range s.Warnings {
		w := &s.Warnings[i]
		if w.Node != node.Name {
			continue
		}
		// Discovery shows a disk that has come back, though never under a path such as a slot's.
		if _, exists := node.Resolve(w.absent); s.discovered[node.Name].After(w.at) && (exists.Sure() || hardware.LeavesNoTrace(w.absent)) {
			w.absent = ""
		}
		absent := w.absent
		for _, pv := range node.PVs {
			// The diskmaker makes a PV or a device link only for a disk that it has found.
			link := s.Links[pv.Name]
			later := pv.CreationTimestamp.After(w.at) || link != nil && link.GetCreationTimestamp().After(w.at)
			its := absent != "" && (absent == pv.Target() || pv.Target() == "" && path.Base(absent) == pv.Symlink())
			switch {
			case later && (its || slices.Contains(pv.IDs(), absent) || !device.IsByID(absent)):
				w.absent = ""
			case its:
				pv.Dangling = true
			case !later && (w.unlinked == pv.Path() || slices.Contains(pv.IDs(), w.unlinked)):
				// A complaint about the device link's policy is void once that has been set.
				pv.Unlinked = pv.Unlinked || link == nil || Text(link, "spec", "policy") != "PreferredLinkTarget" || !w.byPolicy
			}
		}
	}
}

// Absent reports whether a node's diskmaker has said that a listed path does not exist, and that still holds as far as is known.
func (s *Snapshot) Absent(node, devicePath string) bool {
	return slices.ContainsFunc(s.Warnings, func(w Warning) bool { return w.Node == node && w.absent == devicePath })
}
