package adopt

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/release"
)

// readSettings returns the DaemonSet that tells them: the diskmaker's, unless there is only a discovery.
func (e *exporter) readSettings(r *cluster.Reader, given string) (*appsv1.DaemonSet, error) {
	name := schemas.ManagerDaemonSet
	if len(e.Volumes) == 0 {
		name = schemas.DiscoveryDaemonSet
	}
	running := cluster.GetAs[appsv1.DaemonSet](r, cluster.DaemonSets, name)
	if running == nil || r.Err != nil {
		return nil, cmp.Or(r.Err, fmt.Errorf("DaemonSet/%s is missing, so the running images and placement are unknown; let the operator make it again, or write the RenderConfig by hand", name))
	}
	pod := &running.Spec.Template.Spec
	settings := release.ReadSettings(pod)
	e.config = schemas.RenderConfigSpec{
		Namespace:        e.Namespace,
		Release:          cmp.Or(given, e.release(settings.Tagged)),
		Images:           schemas.Images{Diskmaker: settings.Main.Image},
		ImagePullSecrets: pod.ImagePullSecrets,
		Monitoring:       len(e.made(cluster.Monitors))+len(e.made(cluster.Alerts)) > 0,
	}
	evidence := "it has no proxy"
	if settings.Platform == schemas.Kubernetes {
		e.config.Platform = schemas.Kubernetes
	} else {
		e.config.Images.KubeRBACProxy = settings.Proxy.Image
		evidence = e.readTLS(settings.TLS, given != "")
	}
	if e.config.Release == "" {
		e.refusal = append(e.refusal, fmt.Sprintf("neither the image %s nor one ClusterServiceVersion tells the release (%s); give it, as in --release 4.22", settings.Main.Image, evidence))
	}
	return running, e.refusal.Err()
}

// keepMapped leaves out each default exclusion that would strand a PV which a set has made.
func (e *exporter) keepMapped() {
	if !release.Parse(e.config.Release).KnowsExclusions() {
		return
	}
	all, disks := schemas.DefaultExclusions(), e.Own()
	kept := slices.DeleteFunc(slices.Clone(all), func(pattern string) bool {
		i := slices.IndexFunc(disks, func(d *cluster.Disk) bool {
			matched, _ := path.Match(pattern, d.KernelName())
			return matched && d.Owner().Kind == schemas.SetKind
		})
		if i >= 0 {
			e.note(configName, "setExclusions leaves out %s, since %s has made %s of %s on %s. If that device is some pod's volume, retire the PV without erasing it, and remove setExclusions.",
				pattern, disks[i].Owner(), disks[i].Name, disks[i].KernelName(), disks[i].Node)
		}
		return i >= 0
	})
	if len(kept) < len(all) {
		e.config.SetExclusions = kept
	}
}

var versionRelease = regexp.MustCompile(`^v?(\d+\.\d+)`)

// release returns what the image's tag says, else what the operator's version says, else "".
func (e *exporter) release(tagged release.Release) string {
	if tagged != 0 {
		return tagged.Name()
	}
	var releases []string
	for _, part := range e.Operator {
		if match := versionRelease.FindStringSubmatch(part.Version); match != nil {
			releases = append(releases, match[1])
		}
	}
	if releases = schemas.Sorted(releases); len(releases) == 1 {
		return releases[0]
	}
	return ""
}

// readTLS also checks the release against the proxy's flags, and returns what they say of it.
func (e *exporter) readTLS(tls schemas.TLS, releaseGiven bool) (evidence string) {
	flagged := tls.MinVersion != ""
	evidence = "the proxy has no --tls-min-version, as before 4.22"
	if flagged {
		evidence = "the proxy has --tls-min-version, as from 4.22"
	}
	switch chosen := release.Parse(e.config.Release); {
	case chosen == 0:
	case flagged == (chosen >= release.DeviceLinks):
		if flagged {
			e.config.TLS = tls
		}
	case !releaseGiven:
		e.refusal = append(e.refusal, fmt.Sprintf("the release seems to be %s, but %s; let any upgrade finish, or give --release", e.config.Release, evidence))
	default:
		e.note(configName, "The release is given as %s, but %s. The first sync changes the proxy's TLS settings.", e.config.Release, evidence)
	}
	return evidence
}

// keepSettings writes out what differs from the pod that lvrender would render.
func (e *exporter) keepSettings(live, ours *corev1.PodSpec) {
	if live.PriorityClassName != ours.PriorityClassName {
		e.config.PriorityClassName = &live.PriorityClassName
	}
	keep := func(into *schemas.ContainerResources, live, ours corev1.Container) {
		if live.Name != "" && ours.Name != "" && !equality.Semantic.DeepEqual(live.Resources, ours.Resources) {
			*into = schemas.ContainerResources{Requests: live.Resources.Requests, Limits: live.Resources.Limits}
		}
	}
	running, rendered := release.ReadSettings(live), release.ReadSettings(ours)
	keep(&e.config.Resources.Diskmaker, running.Main, rendered.Main)
	keep(&e.config.Resources.KubeRBACProxy, running.Proxy, rendered.Proxy)
}
