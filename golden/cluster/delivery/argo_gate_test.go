//go:build argo

package delivery

import (
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

const atTheGate = "waiting for healthy state of batch/Job/local-storage-gate"

// consumer stands for a database in a later wave. It tells which revision has reached it.
const consumer = `apiVersion: v1
kind: ConfigMap
metadata: {name: consumer, namespace: ` + namespace + `, annotations: {argocd.argoproj.io/sync-wave: "1"}}
data: {revision: first}
`

func testGate(t *testing.T, a *argoCD) {
	r, s := a.newRepository(t, "gate", "argocd"), a.newSite(t, "gate", "job-controller")
	s.AddNodes(t, controlplane.Node("db-0", nil), controlplane.Node("db-1", nil))
	s.RunKubelet(t)
	r.withGate(t)
	r.edit(t, "storage/kustomization.yaml", "resources:\n", "resources:\n- consumer.yaml\n")
	r.write(t, "storage/consumer.yaml", consumer)
	commit := r.publish(t)
	app := a.deploy(t, r, "gate", "gate")
	// passes expects the sync to wait, with the consumer at one revision, until a disk has its PV.
	passes := func(t *testing.T, node, disk, before, after string) {
		app.awaitWaiting(t, atTheGate)
		s.passGate(t, node, disk, func() { s.expect(t, "configmap/consumer", "{.data.revision}", before) })
		app.awaitSynced(t, commit)
		s.expect(t, "configmap/consumer", "{.data.revision}", after)
	}

	step(t, "it holds a later wave until each disk has its PV", func(t *testing.T) {
		s.addPV(t, "db-0", "nvme-eui.0025388b91c0a001")
		passes(t, "db-1", "nvme-eui.0025388b91c0a002", "", "first")
	})
	step(t, "it runs again for a new disk", func(t *testing.T) {
		r.addDisk(t, "wwn-new")
		r.edit(t, "storage/consumer.yaml", "first", "second")
		commit = r.publish(t)
		passes(t, "db-0", "wwn-new", "first", "second")
	})
	step(t, "a renamed Application takes it over", func(t *testing.T) {
		unchanged := s.watch(t, r, "rendered", "uid")
		app.do(t, "delete", "--cascade=false", "--yes")
		app.awaitGone(t)
		// adopt does not know the user's own objects.
		s.kubectl(t, "annotate", "configmap/consumer", "argocd.argoproj.io/tracking-id-")
		s.takeOver(t, a.deploy(t, r, "gate-renamed", "gate"), commit)
		unchanged(t)
	})
}
