//go:build node

package node

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/node/machine"
	"github.com/lvrender/lvrender/schemas"
)

// The diskmaker writes no status, so nothing says that it has finished, and a
// pause would be either slow or unsound. But it has one queue and one worker for
// volumes, and one for sets, and logs each item that it begins. So the tests
// queue a mark, a volume or set that selects no node: when the log names the
// mark, the work before it is done.

// madeLine ends the line that the diskmaker logs when it has made a PV.
const madeLine = `status="created"`

// passLine is what it logs when it begins a pass over a volume or set.
func passLine(kind, name string) string {
	return fmt.Sprintf(`"Reconciling %s" namespace=%q name=%q`, kind, namespace, name)
}

// followLog waits for a new process of the diskmaker, and copies those lines to the host until the machine stops.
func (s *site) followLog(t *testing.T) {
	t.Helper()
	var log string
	machine.Patience.Until(t, "the diskmaker has started", func() error {
		pods, err := s.Cluster.Client.CoreV1().Pods(namespace).List(t.Context(), metav1.ListOptions{LabelSelector: "app=" + schemas.ManagerDaemonSet})
		must(t, err)
		for _, pod := range pods.Items {
			for _, c := range pod.Status.ContainerStatuses {
				if c.Ready && c.ContainerID != s.container {
					log = fmt.Sprintf("/var/log/pods/%s_%s_%s/%s/%d.log", namespace, pod.Name, pod.UID, c.Name, c.RestartCount)
					s.container, s.aged = c.ContainerID, false
					return nil
				}
			}
		}
		return errors.New("no new container of it is ready")
	})
	file, err := os.OpenFile(s.progress, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	must(t, err)
	defer file.Close()
	follow := s.Command(`tail -n +1 -f "$1" | grep --line-buffered -F -e '"Reconciling ' -e '"PV changed"'`, log)
	follow.Stdout = file
	must(t, follow.Start())
	go func() { _ = follow.Wait() }()
}

func (s *site) logged(t *testing.T) string {
	t.Helper()
	logged, err := os.ReadFile(s.progress)
	must(t, err)
	return string(logged)
}

// drain queues a mark, and returns its name when the diskmaker has reached it.
// Any pass that begins after that sees every earlier change to a volume or set.
func (s *site) drain(t *testing.T) string {
	t.Helper()
	name := "mark-" + rand.String(10)
	markVolume, markSet := volume(name), set(name, name)
	markVolume.Spec.NodeSelector, markSet.Spec.NodeSelector = onHost("nowhere"), onHost("nowhere")
	soon := controlplane.Wait{Limit: machine.Patience.Limit, Interval: 100 * time.Millisecond}
	for _, mark := range s.Cluster.Apply(t, documents(t, markVolume, markSet)) {
		line := passLine(mark.GetKind(), name)
		soon.Until(t, "the diskmaker logs "+line, func() error {
			if !strings.Contains(s.logged(t), line) {
				return errors.New("it has not, or it has restarted")
			}
			return nil
		})
		must(t, s.Cluster.Resource(t, mark).Delete(t.Context(), name, metav1.DeleteOptions{}))
	}
	return name
}

// settle returns when each synced volume and set has had a whole pass since the
// last PV was made. A pass takes the machine seconds, so none is asked for twice.
func (s *site) settle(t *testing.T) {
	t.Helper()
	first := s.drain(t)
	for {
		last, logged := s.drain(t), s.logged(t)
		pending := slices.DeleteFunc(slices.Clone(s.synced), func(o *unstructured.Unstructured) bool {
			from := max(strings.Index(logged, passLine(o.GetKind(), first)), strings.LastIndex(logged, madeLine))
			to := strings.Index(logged, passLine(o.GetKind(), last))
			return from < to && strings.Contains(logged[from:to], passLine(o.GetKind(), o.GetName()))
		})
		if len(pending) == 0 {
			break
		}
		for _, o := range pending {
			if begun := strings.LastIndex(logged, passLine(o.GetKind(), o.GetName())); begun > strings.Index(logged, passLine(o.GetKind(), last)) {
				continue
			}
			touch := fmt.Appendf(nil, `{"metadata": {"annotations": {"test/pass": %q}}}`, last)
			_, err := s.Cluster.Resource(t, o).Patch(t.Context(), o.GetName(), types.MergePatchType, touch, metav1.PatchOptions{})
			must(t, err)
		}
	}
	for _, pv := range s.pvs(t) {
		if line := fmt.Sprintf("pvName=%q %s", pv.Name, madeLine); !strings.Contains(s.logged(t), line) {
			t.Fatalf("this diskmaker does not log %s, so the tests cannot tell when it has finished", line)
		}
	}
}
