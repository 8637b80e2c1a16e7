// Package nodepod runs a command on a node's host, in a pod that lives only as long as the command.
package nodepod

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/release"
)

const (
	// app is the pods' label, and the start of their names.
	app = "localvolume-host"
	// fallbackImage serves where the cluster names none. Any image will do that has chroot.
	fallbackImage = "docker.io/library/busybox:1.37.0"
)

// Runner makes pods of one image in one namespace.
type Runner struct {
	// Timeout is how long a pod may take, with the pull of its image.
	Timeout time.Duration

	client         *cluster.Client
	image, account string
	pullSecrets    []corev1.LocalObjectReference
}

// Command is a program of the host and its arguments. It runs as root, and no shell reads it.
type Command struct {
	Node string
	Args []string
	// Writes mounts the host's root filesystem writable.
	Writes bool
}

// New chooses the namespace and, if image is "", the image. It writes nothing, and returns a cluster.Refusal if no pod would be admitted.
// The diskmaker's image, account and pull secrets come first, since they are known to work on these nodes.
func New(ctx context.Context, c *cluster.Client, image string) (*Runner, error) {
	r := &Runner{Timeout: 3 * time.Minute, client: c, image: image}
	here, openshift := c.Reader(ctx), c.In("openshift").Reader(ctx)
	if manager := cluster.GetAs[appsv1.DaemonSet](here, cluster.DaemonSets, schemas.ManagerDaemonSet); manager != nil {
		spec := &manager.Spec.Template.Spec
		r.account, r.pullSecrets = spec.ServiceAccountName, spec.ImagePullSecrets
		r.image = cmp.Or(r.image, release.ReadSettings(spec).Main.Image)
	}
	if r.image == "" {
		// This is the image of "oc debug". It is part of OpenShift's release, so a disconnected site has it too.
		for _, tools := range openshift.Get(cluster.ImageStreamTags, "tools:latest") {
			r.image = cluster.Text(tools, "image", "dockerImageReference")
		}
		r.image = cmp.Or(r.image, fallbackImage)
	}
	if err := cmp.Or(here.Err, openshift.Err); err != nil {
		return nil, fmt.Errorf("choosing an image for the pods: %w", err)
	}
	trial := r.pod(Command{Node: "any", Args: []string{"true"}})
	err := r.create(ctx, trial, metav1.DryRunAll)
	if apierrors.IsNotFound(err) {
		// The namespace comes with the first sync. Until then, this one exists everywhere and admits privileged pods.
		r.client = c.In(metav1.NamespaceSystem)
		err = r.create(ctx, trial, metav1.DryRunAll)
	}
	if apierrors.IsForbidden(err) {
		return nil, cluster.Refusal{fmt.Sprintf("a privileged pod cannot be made in namespace %s: %v; "+
			`choose another with --namespace, or see "lvrender explain plugin" for the role`, r.client.Namespace, err)}
	}
	return r, err
}

// String describes the pod for a plan.
func (r *Runner) String() string {
	return fmt.Sprintf("a short-lived privileged pod in namespace %s, with the image %s", r.client.Namespace, r.image)
}

// pod bypasses the scheduler and tolerates every taint, so that it runs on a cordoned node too.
func (r *Runner) pod(command Command) *corev1.Pod {
	return &corev1.Pod{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: metav1.ObjectMeta{Name: app + "-" + rand.String(10), Labels: map[string]string{"app": app}},
		Spec: corev1.PodSpec{
			NodeName:                     command.Node,
			Tolerations:                  []corev1.Toleration{{Operator: corev1.TolerationOpExists}},
			RestartPolicy:                corev1.RestartPolicyNever,
			ActiveDeadlineSeconds:        new(int64(r.Timeout/time.Second) + 1),
			ServiceAccountName:           r.account,
			AutomountServiceAccountToken: new(false),
			ImagePullSecrets:             r.pullSecrets,
			Volumes:                      []corev1.Volume{{Name: "host", VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/"}}}},
			Containers: []corev1.Container{{
				Name: "host", Image: r.image, ImagePullPolicy: corev1.PullIfNotPresent,
				Command: []string{"chroot", "/host"}, Args: literal(command.Args),
				Env: []corev1.EnvVar{
					{Name: "PATH", Value: "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"},
					{Name: "LC_ALL", Value: "C"},
				},
				// Without privilege SELinux hides udev's records and devices cannot be opened, so a disk with data could look blank.
				SecurityContext: &corev1.SecurityContext{Privileged: new(true), RunAsUser: new(int64(0))},
				// Propagation keeps the pod from holding on to a volume that the host unmounts meanwhile.
				VolumeMounts: []corev1.VolumeMount{{Name: "host", MountPath: "/host", ReadOnly: !command.Writes, MountPropagation: new(corev1.MountPropagationHostToContainer)}},
			}},
		},
	}
}

// literal keeps the kubelet from expanding $(NAME) and $$ in arguments.
func literal(args []string) (escaped []string) {
	for _, arg := range args {
		escaped = append(escaped, strings.ReplaceAll(arg, "$", "$$"))
	}
	return escaped
}

func (r *Runner) create(ctx context.Context, pod *corev1.Pod, dryRun ...string) error {
	_, err := r.client.For(cluster.Pods).Create(ctx, &cluster.Object{Object: cluster.Fields(pod)}, metav1.CreateOptions{FieldManager: cluster.FieldManager, DryRun: dryRun})
	return err
}
