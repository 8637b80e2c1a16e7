package plugin

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/engines"
)

const withGate = `gate: {image: "registry.example.com/lvrender:v1"}`

// gatedSite has a cluster of its own, since an engine prunes all that it has marked.
func gatedSite(t *testing.T) *site {
	t.Helper()
	withJobs := options
	withJobs.MoreControllers = []string{"job-controller"}
	c := controlplane.Start(t, withJobs)
	c.Apply(t, toYAML(t, storageCRDs(t)...))
	return newSiteIn(t, &cluster{Cluster: c})
}

func (s *site) renderGated(t *testing.T, inputs ...string) string {
	t.Helper()
	return controlplane.Render(t, s.fill(config(withGate)+strings.Join(inputs, "")))
}

// consumer stands for Ceph or a database. It tells which revision has reached it.
func (s *site) consumer(revision string) string {
	return s.fill(`---
apiVersion: v1
kind: ConfigMap
metadata: {name: consumer, namespace: SITE, annotations: {argocd.argoproj.io/sync-wave: "1"}}
data: {revision: ` + revision + "}\n")
}

func (s *site) expectConsumerAt(t *testing.T, want string) {
	t.Helper()
	if got := s.kubectl(t, "get", "configmap/consumer", "--ignore-not-found", "-o", "jsonpath={.data.revision}"); got != want {
		t.Fatalf("the consumer is at revision %q, want %q", got, want)
	}
}

// startSync delivers one revision. The function that it returns waits for the end, and gives the objects that changed.
func startSync(t *testing.T, engine engines.Engine, manifests string) (finish func() []string) {
	t.Helper()
	dir := engines.Dir(t, manifests)
	var changed []string
	err, done := errors.New("the sync broke off"), make(chan struct{})
	go func() {
		defer close(done)
		changed, err = engine.Sync(t, dir)
	}()
	t.Cleanup(func() { <-done })
	return func() []string {
		<-done
		must(t, err)
		return changed
	}
}

// The package "delivery" has the gate under Flux, and under Argo CD with server-side apply.
func TestTheGateHoldsAConsumerBackUntilEveryDiskHasItsPV(t *testing.T) {
	t.Parallel()
	s := gatedSite(t)
	engine := engines.New(t, engines.ArgoClientSide, s.Cluster)
	s.attach(s.a, "wwn-0xa1")
	s.attach(s.b, "wwn-0xb1")
	first := s.renderGated(t, volume("db", "wwn-0xa1", "wwn-0xa2", "wwn-0xb1", "wwn-0xb2"))

	// Each node has a PV, which is enough for --all-disks=false.
	finish := startSync(t, engine, first+s.consumer("first"))
	pod := s.startGatePod(t)
	pod.awaitLog(t, "2 of 4 listed disks have no PV")
	s.attach(s.a, "wwn-0xa2")
	pod.awaitLog(t, "1 of 4 listed disks has no PV")
	s.expectConsumerAt(t, "")

	// A drained node takes the pod with it, and the disk comes with no commit.
	pod.stop()
	s.kubectl(t, "delete", "pod", pod.Name)
	pod = s.startGatePod(t)
	pod.awaitLog(t, byID+"wwn-0xb2")
	s.expectConsumerAt(t, "")
	s.attach(s.b, "wwn-0xb2")
	finish()
	s.expectConsumerAt(t, "first")

	const job = "jsonpath={.items[*].metadata.name} {.items[*].metadata.resourceVersion}"
	before := s.kubectl(t, "get", "jobs", "-o", job)
	if changed := startSync(t, engine, first+s.consumer("first"))(); len(changed) > 0 {
		t.Errorf("an unchanged sync changed %v", changed)
	}
	if after := s.kubectl(t, "get", "jobs", "-o", job); after != before {
		t.Errorf("an unchanged sync took the Job from %s to %s", before, after)
	}

	finish = startSync(t, engine, s.renderGated(t, volume("db", "wwn-0xa1", "wwn-0xa2", "wwn-0xa3", "wwn-0xb1", "wwn-0xb2"))+s.consumer("second"))
	pod = s.startGatePod(t)
	pod.awaitLog(t, "1 of 5 listed disks has no PV")
	s.expectConsumerAt(t, "first")
	s.attach(s.a, "wwn-0xa3")
	finish()
	s.expectConsumerAt(t, "second")
	controlplane.Eventually(t, "the first Job is pruned", func() error {
		if jobs := s.kubectl(t, "get", "jobs", "-o", "jsonpath={.items[*].metadata.name}"); jobs != pod.OwnerReferences[0].Name {
			return fmt.Errorf("the Jobs are %s", jobs)
		}
		return nil
	})
}

func TestTheGatesPod(t *testing.T) {
	t.Parallel()
	s := gatedSite(t)
	pvs := append(s.attach(s.a, "wwn-0xa1", "osds1"), s.attach(s.b, "wwn-0xb1", "osds2")...)
	s.sync(t, volume("db", "wwn-0xa1", "wwn-0xb1"), set("osds"))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	next := s.renderGated(t, volume("db", "wwn-0xa1", "wwn-0xa2", "wwn-0xb1"), set("osds"))
	gate := slices.DeleteFunc(controlplane.Objects(t, next), func(o *object) bool { return !strings.HasPrefix(o.GetName(), "local-storage-gate") })
	s.Apply(t, toYAML(t, gate...))
	pod := s.startGatePod(t)

	t.Run("does not pass on the previous revision's volumes", func(t *testing.T) {
		pod.awaitLog(t, "LocalVolume/db: the cluster has another revision of it")
		s.Apply(t, next)
		pod.awaitLog(t, byID+"wwn-0xa2")
		if log := pod.logged(); strings.Contains(log, "Ready") {
			t.Fatalf("the gate has passed:\n%s", log)
		}
		s.attach(s.a, "wwn-0xa2")
		s.kubectl(t, "wait", "job/"+pod.OwnerReferences[0].Name, "--for=condition=Complete", "--timeout="+controlplane.Patience.String())
	})
	t.Run("is admitted at the restricted level", func(t *testing.T) {
		s.kubectl(t, "label", "--overwrite", "namespace", s.name, "pod-security.kubernetes.io/enforce=restricted")
		admit := func(spec *corev1.PodSpec) error {
			_, err := s.Client.CoreV1().Pods(s.name).Create(t.Context(), &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "trial"}, Spec: *spec},
				metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
			return err
		}
		lax := pod.Spec.DeepCopy()
		lax.SecurityContext = nil
		controlplane.Eventually(t, "the level is enforced", func() error {
			if err := admit(lax); err == nil || !strings.Contains(err.Error(), "violates PodSecurity") {
				return fmt.Errorf("a pod with no security context got: %w", err)
			}
			return nil
		})
		must(t, admit(&pod.Spec))
	})
	t.Run("can only read", func(t *testing.T) {
		client := kubernetes.NewForConfigOrDie(s.AccountConfig(t, s.name, pod.Spec.ServiceAccountName))
		review, err := client.AuthorizationV1().SelfSubjectRulesReviews().Create(t.Context(),
			&authorizationv1.SelfSubjectRulesReview{Spec: authorizationv1.SelfSubjectRulesReviewSpec{Namespace: s.name}}, metav1.CreateOptions{})
		must(t, err)
		var granted []string
		for _, rule := range review.Status.ResourceRules {
			// Every account may ask who it is and what it may do.
			if !strings.HasPrefix(rule.Resources[0], "selfsubject") {
				granted = append(granted, rule.Verbs...)
			}
			if slices.Contains(rule.Resources, "secrets") || slices.Contains(rule.Resources, "*") {
				t.Errorf("the account may read Secrets: %v", rule)
			}
		}
		if slices.Sort(granted); !slices.Equal(slices.Compact(granted), []string{"get", "list"}) {
			t.Errorf("the account may %v", granted)
		}
	})
}

// If the server stored a volume under another hash than the render gave it, the gate would never open.
func TestTheGateKnowsAStoredRevision(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	rendered := s.renderGated(t, `---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: db, namespace: SITE, labels: {team: storage}}
spec:
  `+onSite+`
  managementState: Managed
  logLevel: Debug
  tolerations: [{operator: Exists}, {key: a, value: b, effect: NoExecute, tolerationSeconds: 0}]
  storageClassDevices:
  - {storageClassName: SITE-logs, fsType: xfs, devicePaths: [/dev/disk/by-id/b, /dev/disk/by-id/a], forceWipeDevicesAndDestroyAllData: false}
  - {storageClassName: SITE-db, volumeMode: Block, devicePaths: [/dev/disk/by-id/c], forceWipeDevicesAndDestroyAllData: true}
---
apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata: {name: osds, namespace: SITE}
spec:
  `+onSite+`
  storageClassName: SITE-osds
  maxDeviceCount: 0
  deviceInclusionSpec: {minSize: 1.5Ti, maxSize: 4000000000000, deviceTypes: [Part, disk]}
  deviceExclusionSpec: {deviceNameFilter: [rbd*]}
`)
	var args []string
	for _, o := range s.Apply(t, rendered) {
		if o.GetKind() == "Job" {
			job, err := s.Client.BatchV1().Jobs(s.name).Get(t.Context(), o.GetName(), metav1.GetOptions{})
			must(t, err)
			args = slices.Concat(job.Spec.Template.Spec.Containers[0].Args, []string{"--timeout=0s"})
		}
	}
	if r := s.run(t, args...).expect(t, 1, "LocalVolume/db", "LocalVolumeSet/osds"); strings.Contains(r.Stdout, "another revision") {
		t.Error("the gate does not know the volumes that it was rendered with")
	}
	s.kubectl(t, "patch", "localvolumeset/osds", "--type=merge", "-p", `{"spec":{"maxDeviceCount":1}}`)
	s.run(t, args...).expect(t, 1, "LocalVolumeSet/osds - - - - - - - - the cluster has another revision")
}
