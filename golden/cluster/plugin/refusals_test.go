package plugin

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

func TestRetireListsEveryRefusal(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pvs := s.attach(s.a, "fine", "bound", "reserved", "wanted", "retained", "listed", "kernel", "alias", "classless", "elsewhere")
	down := s.attach(s.b, "fine")[0]
	s.sync(t, volume("db", "fine", "bound", "reserved", "wanted", "retained", "listed", "kernel", "elsewhere"),
		volume("slots", "/dev/disk/by-path/slot-alias"), volume("old", "classless"))
	s.awaitPhase(t, corev1.VolumeAvailable, append(pvs, down)...)
	s.sync(t, volume("db", "listed", "/dev/sdkernel"), volume("slots", "/dev/disk/by-path/slot-alias"), volume("new", "elsewhere"))
	s.bind(t, pvs[1])
	s.patchPV(t, pvs[2], `{"spec":{"claimRef":{"namespace":"shop","name":"future"}}}`)
	s.retain(t, pvs[3])
	s.release(t, pvs[3])
	s.claim(t, pvs[3])
	s.retain(t, pvs[4])
	s.kubectl(t, "patch", "node", s.b, "--subresource=status", "-p", `{"status":{"conditions":[{"type":"Ready","status":"Unknown"}]}}`)

	everyMode := []string{
		pvs[1] + ": it is Bound to claim " + s.name + "/" + pvs[1],
		pvs[2] + ": it is reserved for claim shop/future",
		pvs[3] + ": it is reserved for claim " + s.name + "/" + pvs[3],
		pvs[5] + ": LocalVolume/db still lists /dev/disk/by-id/listed for node " + s.a,
		pvs[6] + ": LocalVolume/db still lists /dev/sdkernel",
		pvs[7] + ": LocalVolume/slots lists /dev/disk/by-path/slot-alias",
		pvs[9] + ": LocalVolume/new still lists /dev/disk/by-id/elsewhere",
	}
	retain, classless := pvs[4]+":", pvs[8]+": its class "+s.name+"-old is missing from ConfigMap/local-provisioner"
	noDiskmaker := down + ": node " + s.b + " has no ready diskmaker"
	args := []string{"retire", "--yes", "--pv", down}
	for _, pv := range pvs {
		args = append(args, "--pv", pv)
	}
	for mode, applies := range map[string]map[string]bool{
		"--erase":     {retain: false, classless: true, noDiskmaker: true},
		"--keep-data": {retain: false, classless: true, noDiskmaker: true},
		"--gone":      {retain: false, classless: false, noDiskmaker: false},
	} {
		r := s.run(t, append(args, mode)...).expect(t, 2, everyMode...).wroteNothing(t)
		applies[pvs[0]+":"] = false
		for reason, want := range applies {
			if strings.Contains(r.Stderr, reason) != want {
				t.Errorf("%s: %q is printed: %t, want %t", mode, reason, !want, want)
			}
		}
	}

	s.Apply(t, s.fill("apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: SITE-nfs}\nspec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteMany], hostPath: {path: /srv}}"))
	s.Apply(t, s.fill(installed))
	s.run(t, "retire", "--node", s.b, "--pv", pvs[0], "--pv", s.name+"-nfs", "--gone", "--yes").
		expect(t, 2, "the other arguments rule out", "no diskmaker made it", "the operator is running").wroteNothing(t)
}

func TestRetireTellsAliasesApartByCounting(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pvs := s.attach(s.a, "1", "2")
	s.sync(t, volume("db", "/dev/disk/by-path/slot-1", "/dev/disk/by-path/slot-2"))
	s.awaitPhase(t, corev1.VolumeAvailable, pvs...)
	s.run(t, "retire", "--pv", pvs[0], "--erase").expect(t, 2, "may be this disk")
	s.sync(t, volume("db", "/dev/disk/by-path/slot-2"))
	s.run(t, "retire", "--pv", pvs[0], "--erase").expect(t, 0, "ERASE the disk", "cannot show")
	s.run(t, "retire", "LocalVolume/db", "--erase").expect(t, 2, "may be this disk")
}

func TestBadUsage(t *testing.T) {
	t.Parallel()
	s := &site{cluster: sharedCluster(t), name: "nowhere"}
	for args, message := range map[string]string{
		"retire --pv x --yes":                             "exactly one of",
		"retire --pv x --erase --keep-data --yes":         "exactly one of",
		"retire --erase --yes":                            "say what to retire",
		"retire LocalVolume/db --node= --erase --yes":     "cannot be empty",
		"retire --node a --node b --erase --yes":          "--node once",
		"retire db --erase --yes":                         "write LocalVolume/NAME",
		"retire LocalVolume/ --erase --yes":               "write LocalVolume/NAME",
		"retire LocalVolume/a LocalVolume/b --erase":      "only one KIND/NAME",
		"recycle --pv x --yes":                            "exactly one of",
		"recycle --pv x --erase --for= --yes":             "exactly one of",
		"recycle --erase --yes":                           "name the PV",
		"recycle --pv x --for= --yes":                     "names no claim",
		"recycle --pv x --for data --yes":                 "names no claim",
		"recycle --pv x --pv y --for a/b --yes":           "--pv once",
		"status -o yaml":                                  "text or json",
		"status --timeout 1s":                             "needs --wait",
		"status --min-per-node -1":                        "negative",
		"status --expect db":                              "NAME=HASH",
		"status LocalVolume/db --expect LocalVolume/db=0": "either KIND/NAME or --expect",
		"hardware worker-0":                               "unknown command",
		"status --context other":                          `"other" does not exist`,
		"adopt --export --yes":                            "takes no --yes",
		"adopt --release 4.22":                            "needs --export",
		"adopt --export":                                  "has no volume",
		"adopt --yes":                                     "has no volume",
	} {
		s.run(t, strings.Fields(args)...).expect(t, 2, message).wroteNothing(t)
	}
}

func TestKubectlFindsThePlugin(t *testing.T) {
	t.Parallel()
	cmd := sharedCluster(t).Command("sh", "-c", `PATH=$(dirname "$0"):$PATH kubectl localvolume status`, controlplane.Build(t, "cmd/kubectl-localvolume"))
	result{Result: controlplane.Run(t, cmd)}.expect(t, 1, "Not ready: namespace openshift-local-storage has no LocalVolume or LocalVolumeSet.")
}

func TestRetireNoticesATypo(t *testing.T) {
	t.Parallel()
	s, _, _ := unlisted(t)
	s.run(t, "retire", "--node", "wroker", "--erase", "--yes").expect(t, 2, "--node wroker matches no Node").wroteNothing(t)
	s.run(t, "retire", "--node", "wroker", "--gone", "--yes").expect(t, 0, "warning: --node wroker matches no Node").wroteNothing(t)
	s.run(t, "retire", "--node", "host-"+s.b, "--erase", "--yes").expect(t, 0, "Nothing to retire").wroteNothing(t)
	s.run(t, "retire", "LocalVolume/bd", "--erase", "--yes").expect(t, 0, "the owners that have PVs: LocalVolume/db").wroteNothing(t)
}
