//go:build node

package node

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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

// followMarks waits for the diskmaker, and copies its lines about marks to the host from then on.
func (s *site) followMarks(t *testing.T) {
	t.Helper()
	const log = "/var/log/pods/*_" + schemas.ManagerDaemonSet + "-*/" + schemas.ManagerDaemonSet + "/0.log"
	machine.Patience.Until(t, "the diskmaker has started", func() error { return s.Command("test -f " + log).Run() })
	s.marks = filepath.Join(t.TempDir(), "marks")
	file, err := os.Create(s.marks)
	must(t, err)
	defer file.Close()
	follow := s.Command("tail -n +1 -f " + log + ` | grep --line-buffered -F 'name="mark-'`)
	follow.Stdout = file
	must(t, follow.Start())
	t.Cleanup(func() {
		_ = follow.Process.Kill()
		_ = follow.Wait()
	})
}

// drain returns when the diskmaker has dealt with every earlier change to a volume or set.
func (s *site) drain(t *testing.T) {
	t.Helper()
	name := "mark-" + rand.String(10)
	markVolume, markSet := volume(name), set(name, name)
	markVolume.Spec.NodeSelector, markSet.Spec.NodeSelector = onHost("nowhere"), onHost("nowhere")
	soon := controlplane.Wait{Limit: machine.Patience.Limit, Interval: 50 * time.Millisecond}
	for _, mark := range s.Cluster.Apply(t, documents(t, markVolume, markSet)) {
		line := fmt.Sprintf(`"Reconciling %s" namespace=%q name=%q`, mark.GetKind(), namespace, name)
		soon.Until(t, "the diskmaker logs "+line, func() error {
			logged, err := os.ReadFile(s.marks)
			if err == nil && !strings.Contains(string(logged), line) {
				return errors.New("it has not, or it has restarted")
			}
			return err
		})
		must(t, s.Cluster.Resource(t, mark).Delete(t.Context(), name, metav1.DeleteOptions{}))
	}
}

// settle returns when a whole pass over the synced volumes and sets has made no PV.
func (s *site) settle(t *testing.T) {
	t.Helper()
	s.drain(t)
	for {
		before := s.pvs(t)
		touch := fmt.Appendf(nil, `{"metadata": {"annotations": {"test/pass": %q}}}`, rand.String(10))
		for _, object := range s.synced {
			_, err := s.Cluster.Resource(t, object).Patch(t.Context(), object.GetName(), types.MergePatchType, touch, metav1.PatchOptions{})
			must(t, err)
		}
		s.drain(t)
		if slices.EqualFunc(before, s.pvs(t), func(a, b corev1.PersistentVolume) bool { return a.UID == b.UID }) {
			return
		}
	}
}
