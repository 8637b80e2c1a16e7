package nodepod

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas/finding"
)

// ErrInterrupted means that a signal or the caller ended the wait. The command may have run.
var ErrInterrupted = errors.New("interrupted")

// Interruptible returns a context that ends at Ctrl-C, where the program would otherwise die and leave its pods behind.
func Interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

// Run runs a command, and returns its stdout and stderr as one text. An exit code other than 0 is an error.
// The pod is removed however the run ends.
func (r *Runner) Run(ctx context.Context, command Command) (output string, err error) {
	ctx, stop := Interruptible(ctx)
	defer stop()
	limited, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	pod := r.pod(command)
	defer func() {
		if err != nil && ctx.Err() != nil {
			err = ErrInterrupted
		}
		err = errors.Join(err, r.remove(ctx, pod.Name))
	}()
	if err := r.sweep(limited, command.Node); err != nil {
		return "", err
	}
	// If this request were cut short, the pod could appear after its removal.
	patient, cancel := uninterrupted(ctx)
	defer cancel()
	if err := r.create(patient, pod); err != nil {
		return "", fmt.Errorf("making a pod: %w", err)
	}
	ended, err := r.await(limited, pod.Name)
	if err != nil {
		return "", err
	}
	output, err = r.client.Log(limited, pod.Name)
	if ended.Status.Phase == corev1.PodFailed {
		return "", fmt.Errorf("its pod failed: %s", finding.Printable(strings.TrimSpace(state(ended)+" "+lastLine(output))))
	}
	return output, err
}

// await returns the pod once it has ended. It outlasts errors of the API server.
func (r *Runner) await(ctx context.Context, name string) (pod *corev1.Pod, err error) {
	last := "Pending"
	err = wait.PollUntilContextCancel(ctx, 500*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		read := r.client.Reader(ctx)
		switch pod = cluster.GetAs[corev1.Pod](read, cluster.Pods, name); {
		case read.Err == nil && pod == nil:
			return false, errors.New("its pod was deleted before it had answered")
		case read.Err == nil:
			last = state(pod)
			return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed, nil
		case ctx.Err() == nil:
			last = read.Err.Error()
		}
		return false, nil
	})
	if wait.Interrupted(err) {
		err = fmt.Errorf("its pod did not finish in %s: %s", r.Timeout, finding.Printable(last))
	}
	return pod, err
}

// state is the most that the kubelet has said of a pod.
func state(pod *corev1.Pod) string {
	words := cmp.Or(pod.Status.Message, string(pod.Status.Phase), "Pending")
	for _, container := range pod.Status.ContainerStatuses {
		if waiting := container.State.Waiting; waiting != nil {
			words = waiting.Reason + " " + waiting.Message
		} else if ended := container.State.Terminated; ended != nil && pod.Status.Message == "" {
			words = fmt.Sprintf("exit code %d. %s", ended.ExitCode, ended.Message)
		}
	}
	return strings.TrimSpace(words)
}

func lastLine(output string) string {
	output = strings.TrimSpace(output)
	return output[strings.LastIndexByte(output, '\n')+1:]
}

// sweep removes the pods that a killed run left on a node. Their deadline has passed, so no other run still waits for them.
func (r *Runner) sweep(ctx context.Context, node string) error {
	read := r.client.Reader(ctx)
	pods := cluster.ListAs[corev1.Pod](read, cluster.Pods, metav1.ListOptions{LabelSelector: "app=" + app, FieldSelector: "spec.nodeName=" + node})
	err := read.Err
	for _, pod := range pods {
		if deadline := pod.Spec.ActiveDeadlineSeconds; deadline != nil && time.Since(pod.CreationTimestamp.Time).Seconds() > float64(*deadline) {
			err = errors.Join(err, r.remove(ctx, pod.Name))
		}
	}
	return err
}

// remove does not wait for the kubelet, which on a dead node would leave the pod terminating for ever.
func (r *Runner) remove(ctx context.Context, name string) error {
	ctx, cancel := uninterrupted(ctx)
	defer cancel()
	err := r.client.For(cluster.Pods).Delete(ctx, name, metav1.DeleteOptions{GracePeriodSeconds: new(int64(0))})
	if err != nil && !apierrors.IsNotFound(err) {
		return fmt.Errorf("the pod %s may be left in namespace %s: %w", name, r.client.Namespace, err)
	}
	return nil
}

func uninterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 20*time.Second)
}
