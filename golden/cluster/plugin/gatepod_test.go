package plugin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// gatePod stands in for the kubelet of one pod of the gate's Job. It runs the plugin with
// the pod's own arguments and account, again after each failure, and then marks the pod done.
type gatePod struct {
	*corev1.Pod
	// stop ends the program for good, and returns when it has ended.
	stop func()

	mutex sync.Mutex
	log   bytes.Buffer
}

func (p *gatePod) Write(text []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.log.Write(text)
}

func (p *gatePod) logged() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.log.String()
}

// awaitLog returns once the pod has logged a phrase.
func (p *gatePod) awaitLog(t *testing.T, phrase string) {
	t.Helper()
	controlplane.Eventually(t, "the gate logs "+phrase, func() error {
		if log := p.logged(); !strings.Contains(log, phrase) {
			return errors.New(log)
		}
		return nil
	})
}

func (s *site) gatePods(ctx context.Context) ([]corev1.Pod, error) {
	pods, err := s.Client.CoreV1().Pods(s.name).List(ctx, metav1.ListOptions{LabelSelector: "app=local-storage-gate"})
	if err != nil {
		return nil, err
	}
	return pods.Items, nil
}

// startGatePod waits for the Job controller to make a pod, and runs it.
func (s *site) startGatePod(t *testing.T) *gatePod {
	t.Helper()
	p := &gatePod{}
	controlplane.Eventually(t, "the gate has a new pod", func() error {
		pods, err := s.gatePods(t.Context())
		for _, pod := range pods {
			if pod.Status.Phase == corev1.PodPending && pod.DeletionTimestamp == nil {
				p.Pod = &pod
				return nil
			}
		}
		return errors.Join(err, errors.New("there is none"))
	})
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, controlplane.WriteKubeconfig(s.AccountConfig(t, s.name, p.Spec.ServiceAccountName), kubeconfig))
	container := p.Spec.Containers[0]
	program := controlplane.Build(t, "cmd/"+filepath.Base(container.Command[0]))
	must(t, s.setPhase(t.Context(), p.Name, corev1.PodRunning))

	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(time.Second) {
			cmd := exec.CommandContext(ctx, program, container.Args...)
			cmd.Env, cmd.Stdout, cmd.Stderr = []string{"KUBECONFIG=" + kubeconfig}, p, p
			if cmd.Run() == nil {
				if err := s.setPhase(ctx, p.Name, corev1.PodSucceeded); err != nil && ctx.Err() == nil {
					t.Error(err)
				}
				return
			}
		}
	})
	p.stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(func() {
		p.stop()
		t.Logf("%s logged:\n%s", p.Name, p.logged())
	})
	return p
}

func (s *site) setPhase(ctx context.Context, pod string, phase corev1.PodPhase) error {
	_, err := s.Client.CoreV1().Pods(s.name).Patch(ctx, pod, types.MergePatchType,
		fmt.Appendf(nil, `{"status":{"phase":%q}}`, phase), metav1.PatchOptions{}, "status")
	return err
}
