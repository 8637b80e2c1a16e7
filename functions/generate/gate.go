package generate

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/defaults"
	"github.com/lvrender/lvrender/functions/hash"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/placement"
)

// gateAccess returns the gate's account, which can read what "status" reads and write nothing.
func (g generator) gateAccess() []any {
	get, list := []string{"get"}, []string{"list"}
	config := allow("", get, "configmaps")
	config.ResourceNames = []string{schemas.ProvisionerConfig}
	return g.account(schemas.GateName,
		[]rbacv1.PolicyRule{
			config,
			allow("", list, "events", "pods"),
			allow("apps", get, "daemonsets"),
			allow("apps", list, "deployments"),
			allow(schemas.StorageGroup, list, "localvolumedevicelinks", "localvolumediscoveryresults", "localvolumes", "localvolumesets"),
			allow("operators.coreos.com", list, "clusterserviceversions", "subscriptions"),
		},
		[]rbacv1.PolicyRule{
			allow("", list, "nodes", "persistentvolumeclaims", "persistentvolumes"),
			allow("storage.k8s.io", list, "storageclasses"),
		})
}

// gateJob returns the Job that waits for the volumes. A Job's template is immutable,
// and a finished Job never runs again, so its name ends in the hash of its spec.
func (g generator) gateJob(volumes []*state.Resource) (*yaml.RNode, error) {
	pod, err := g.gatePod(volumes)
	if err != nil {
		return nil, err
	}
	job := krm.Encode(&batchv1.Job{
		TypeMeta:   typeMeta(batchv1.SchemeGroupVersion.String(), "Job"),
		ObjectMeta: g.meta(schemas.GateName, schemas.GateName),
		Spec: batchv1.JobSpec{
			// Only a commit would replace a Job that has failed, so it never gives up.
			// It has no time to live either: the engines would make it again at every sync.
			BackoffLimit: new(int32(math.MaxInt32)),
			Template:     corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: appLabel(schemas.GateName)}, Spec: pod},
		},
	})
	defaults.Fill(job)
	sum, err := hash.Of(job)
	if err != nil {
		return nil, err
	}
	krm.Set(job.YNode(), krm.String(schemas.GateName+"-"+sum[:10]), "metadata", "name")
	return mark(job, g.gateWave(volumes)), nil
}

func (g generator) gatePod(volumes []*state.Resource) (corev1.PodSpec, error) {
	// The pod may go where the diskmaker goes, since a cluster may have no other nodes.
	tolerations := [][]corev1.Toleration{g.config.Tolerations}
	var expected []string
	for _, v := range volumes {
		meaning, err := hash.Meaning(v)
		if err != nil {
			return corev1.PodSpec{}, err
		}
		// An engine may start the Job before it has updated the volumes.
		expected = append(expected, fmt.Sprintf("--expect=%s/%s=%s", v.Kind, v.Meta.Name, meaning))
		tolerations = append(tolerations, v.Placement.Tolerations)
	}
	slices.Sort(expected)

	gate := container("gate", g.config.Gate.Image, schemas.ContainerResources{
		Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("10m"), corev1.ResourceMemory: resource.MustParse("50Mi")},
	})
	gate.Command = []string{"/usr/local/bin/kubectl-localvolume"}
	// When the time is up the container prints its whole report, and is started again.
	gate.Args = append([]string{
		"status", "--namespace=" + g.Namespace, "--wait", "--timeout=24h", "--all-disks", "--min-per-node=" + strconv.Itoa(g.GateMinimum()),
	}, expected...)
	gate.SecurityContext = &corev1.SecurityContext{
		AllowPrivilegeEscalation: new(false),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		ReadOnlyRootFilesystem:   new(true),
	}
	return corev1.PodSpec{
		ServiceAccountName: schemas.GateName,
		RestartPolicy:      corev1.RestartPolicyOnFailure,
		ImagePullSecrets:   g.config.ImagePullSecrets,
		Tolerations:        placement.Tolerations(tolerations...),
		// No user is named: OpenShift assigns one from the namespace's range, and refuses any other.
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot:   new(true),
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		Containers: []corev1.Container{gate},
	}, nil
}

// gateWave returns the last wave of all that the PVs need. In an earlier one, the Job would hold back what it waits for.
func (g generator) gateWave(volumes []*state.Resource) int {
	last := g.wave()
	for _, v := range volumes {
		last = max(last, waveOf(v.Meta))
		for _, use := range v.Classes() {
			if own := g.OwnClasses[use.StorageClassName]; own != nil && !krm.LocalConfig(own.Source) {
				last = max(last, waveOf(&own.Object.ObjectMeta))
			}
		}
	}
	return last
}
