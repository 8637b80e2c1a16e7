//go:build flux

package delivery

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

const (
	fluxStorage  = "kustomization/local-storage"
	fluxConsumer = "kustomization/consumer"
	// The disks of examples/flux end in 1, 2 and 3.
	fluxDisk = "wwn-0x5002538e40b1000"
)

// dependent stands for a database behind the gate, as docs/gate.md says to set one up.
const dependent = `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: consumer, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: local-storage}
  dependsOn: [{name: local-storage}]
  path: ./consumer
  targetNamespace: local-storage
  interval: 10m
  prune: true
`

func TestFlux(t *testing.T) {
	t.Parallel()
	f := startFlux(t)
	f.AddNodes(t, controlplane.Node("broker-0", nil), controlplane.Node("broker-1", nil), controlplane.Node("broker-2", nil))
	f.RunKubelet(t)

	// The example has no retryInterval, so a second pass would come only after the wait has failed.
	step(t, "the first sync takes one pass", func(t *testing.T) {
		commit := f.push(t)
		f.Apply(t, f.manifest(t, "sync.yaml"))
		f.awaitApplied(t, fluxStorage, commit)
		f.expect(t, "daemonset/diskmaker-manager", "{.status.numberReady}", "3")
	})
	step(t, "permuted input and a forced sync move no resourceVersion", func(t *testing.T) {
		unchanged := f.watch(t, f.repository, "rendered", "resourceVersion")
		f.edit(t, "storage/volumes.yaml", "[broker-0, broker-1, broker-2]", "[broker-2, broker-0, broker-1]",
			fluxDisk+"1", "FIRST", fluxDisk+"3", fluxDisk+"1", "FIRST", fluxDisk+"3")
		f.awaitApplied(t, fluxStorage, f.deliver(t))
		f.await(t, fluxStorage, "{.status.lastHandledReconcileAt}", f.poke(t, fluxStorage))
		unchanged(t)
	})
	step(t, "the gate holds a dependent Kustomization until each disk has its PV", func(t *testing.T) { testFluxGate(t, f) })
	step(t, "deleting the Kustomization leaves the storage", func(t *testing.T) {
		unchanged := f.watch(t, f.repository, "rendered", "uid")
		f.control(t, "delete", fluxConsumer, fluxStorage)
		unchanged(t)
		f.Apply(t, f.manifest(t, "sync.yaml"))
		f.awaitApplied(t, fluxStorage, f.git(t, "rev-parse", "HEAD"))
		unchanged(t)
	})
	step(t, "pruning everything spares the Namespace, the CRDs and the PVs", func(t *testing.T) {
		// Flux would wait for the DaemonSet that it has pruned.
		f.control(t, "patch", fluxStorage, "--type=merge", "-p", `{"spec": {"healthChecks": null}}`)
		f.write(t, "rendered/kustomization.yaml", "resources: []\n")
		commit := f.push(t)
		f.poke(t, "gitrepository/local-storage")
		f.awaitApplied(t, fluxStorage, commit)
		f.kubectl(t, "wait", "--for=delete", "localvolume/kafka", "daemonset/diskmaker-manager", "--timeout="+controlplane.Patience.String())
		f.expect(t, "namespace/"+f.namespace, "{.status.phase}", "Active")
		f.expect(t, "crd/localvolumes.local.storage.openshift.io", "{.spec.names.kind}{.metadata.deletionTimestamp}", "LocalVolume")
		f.expect(t, "persistentvolumes", "{.items[*].status.phase}{.items[*].metadata.deletionTimestamp}", "Available Available Available Available")
	})
}

func testFluxGate(t *testing.T, f flux) {
	must(t, os.Mkdir(filepath.Join(f.dir, "consumer"), 0o755))
	// passes expects the consumer to stay at one revision until a disk has its PV, and then to reach the next.
	passes := func(commit, node, disk, before, after string) {
		f.passGate(t, node, disk, func() {
			// By now the Job has started, which is all that Flux's library asks of it.
			f.kubectl(t, "wait", "job", "--all", "--for=jsonpath={.status.active}=1", "--timeout="+controlplane.Patience.String())
			f.await(t, fluxStorage, readyMessage, "health check failed")
			f.await(t, fluxConsumer, readyMessage, "dependency 'flux-system/local-storage' is not ready")
			f.expect(t, "configmap/consumer", "{.data.revision}", before)
		})
		f.awaitApplied(t, fluxConsumer, commit)
		f.expect(t, "configmap/consumer", "{.data.revision}", after)
	}

	f.control(t, "patch", fluxStorage, "--type=merge", "-p", `{"spec": {"wait": true, "timeout": "30s", "retryInterval": "10s"}}`)
	f.withGate(t)
	f.write(t, "consumer/revision.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: consumer}\ndata: {revision: first}\n")
	commit := f.deliver(t)
	f.await(t, "gitrepository/local-storage", "{.status.artifact.revision}", commit)
	f.Apply(t, dependent)
	f.addPV(t, "broker-0", fluxDisk+"1")
	f.addPV(t, "broker-1", fluxDisk+"2")
	passes(commit, "broker-2", fluxDisk+"3", "", "first")

	f.addDisk(t, "wwn-new")
	f.edit(t, "consumer/revision.yaml", "first", "second")
	passes(f.deliver(t), "broker-0", "wwn-new", "first", "second")
	if jobs := strings.Fields(f.kubectl(t, "get", "jobs", "-o", "name")); len(jobs) != 1 {
		t.Errorf("the first Job was not pruned: %v", jobs)
	}
}
