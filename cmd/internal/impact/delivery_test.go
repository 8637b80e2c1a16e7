package impact_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/render"
)

var (
	enforced  = config("policy: {name: storage, namespace: hub, remediationAction: enforce}")
	informing = config("policy: {name: storage, namespace: hub}")
)

func TestAPolicyHasTheConsequencesOfWhatItHolds(t *testing.T) {
	spec := volumeSpec(on("w0, w1"), "fast", "/dev/a, /dev/b")
	db := volume("db", spec)
	for name, after := range map[string]string{
		"a replaced disk": strings.Replace(db, "/dev/b", "/dev/c", 1),
		"a removed node":  strings.Replace(db, "w0, ", "", 1),
		"force wipe":      strings.Replace(db, "fast", "fast, forceWipeDevicesAndDestroyAllData: true", 1),
		"another policy":  db + class("reclaimPolicy: Retain"),
		"a new set":       db + set("storageClassName: ssd"),
		"a retirement":    volume("db"+retired, spec),
	} {
		t.Run(name, func(t *testing.T) {
			want := predict(t, mustRender(t, db), mustRender(t, after))
			before, after := mustRender(t, db+enforced), mustRender(t, after+enforced)
			for form, got := range map[string][]impact.Consequence{"sources": predict(t, before, after), "output": predict(t, printed(t, before), printed(t, after))} {
				if difference := cmp.Diff(want, got, cmpopts.IgnoreUnexported(impact.Consequence{})); difference != "" || len(got) == 0 {
					t.Errorf("as %s: %s", form, difference)
				}
			}
		})
	}
}

func TestWhatOnlyAPolicyDoes(t *testing.T) {
	spec := volumeSpec(on("w0"), "fast", "/dev/a")
	db, logs := volume("db", spec), volume("logs", volumeSpec(on("w0"), "slow", "/dev/l"))
	wiping := strings.Replace(db, "fast", "fast, forceWipeDevicesAndDestroyAllData: true", 1)
	tolerant := strings.Replace(logs, "nodeSelector", "tolerations: [{key: gpu, operator: Exists}], nodeSelector", 1)
	sharing := strings.Replace(logs, "slow", "fast", 1)
	claim := object("v1", "PersistentVolumeClaim", "data, namespace: db", "spec: {storageClassName: fast}")
	placement := func(metadata, spec string) string {
		return object("cluster.open-cluster-management.io/v1beta1", "Placement", "sites, namespace: hub"+metadata, "spec: {"+spec+"}")
	}
	for _, c := range []struct {
		name, before, after string
		// edit is replacements in the new side's output.
		edit          []string
		impacts       string
		says, saysNot []string
	}{
		{name: "a deleted file", before: db + logs + enforced, after: logs + enforced, impacts: "strand update", saysNot: []string{"Deleted", "Policy/storage"},
			says: []string{"LocalVolume/db is no longer rendered, but stays in the cluster and keeps its disks", "retire it", "does not prune: StorageClass/fast."}},
		{name: "a deleted set", before: db + set("storageClassName: ssd") + enforced, after: db + enforced, impacts: "restart strand update", says: []string{"LocalVolumeSet/ssd is no longer rendered, but stays"}},
		{name: "a rename", before: db + enforced, after: volume("data", spec) + enforced, impacts: "strand update", says: []string{"LocalVolume/db is no longer rendered", "a rename or a move, undo it"}},
		{name: "force wipe in a volume that stays", before: wiping + sharing + enforced, after: strings.Replace(tolerant, "slow", "fast", 1) + enforced,
			impacts: "claim restart strand wipe", says: []string{"Force wipe in LocalVolume/db may now reach /dev/a"}},
		{name: "retired from a shared class", before: db + sharing + enforced, after: volume("db"+retired, spec) + sharing + enforced, impacts: "strand", says: []string{"LocalVolume/db is retired"}},
		{name: "retired after its file was deleted", before: sharing + enforced, after: volume("db"+retired, spec) + sharing + enforced, impacts: "strand", says: []string{"any cluster that still has it"}},
		{name: "deleted after retirement", before: volume("db"+retired, spec) + logs + enforced, after: logs + enforced, impacts: "update", says: []string{"LocalVolume/db was retired"}},
		{name: "a deleted claim", before: db + claim + enforced, after: db + enforced, impacts: "update", says: []string{"does not prune: PersistentVolumeClaim/data"}, saysNot: []string{"erase"}},
		{name: "discovery is deleted by name", before: db + object("local.storage.openshift.io/v1alpha1", "LocalVolumeDiscovery", "auto-discover-devices", "") + enforced, after: db + enforced,
			impacts: "update", says: []string{"Deleted: ", "DaemonSet/diskmaker-discovery"}, saysNot: []string{"does not prune", "retired"}},
		{name: "turned on", before: wiping, after: wiping + enforced, impacts: "claim strand update wipe", says: []string{"Policy/storage now holds the objects", "without letting it prune"}, saysNot: []string{"Deleted", "Created"}},
		{name: "turned on for a discovery alone", after: object("local.storage.openshift.io/v1alpha1", "LocalVolumeDiscovery", "auto-discover-devices", "") + enforced,
			impacts: "update", says: []string{"whoever made them: ClusterRole/", "DaemonSet/diskmaker-manager", "ServiceAccount/local-storage-gate", "one Policy"}},
		{name: "another namespace", before: db + enforced, after: db + config("namespace: disks, policy: {name: storage, namespace: hub, remediationAction: enforce}"), impacts: "claim strand update",
			says: []string{"LocalVolume/db is no longer rendered", "a PV cannot change its class, or its owner's kind, name or namespace"}},
		{name: "turned on with a new disk", before: db, after: strings.Replace(db, "/dev/a", "/dev/a, /dev/b", 1) + enforced, impacts: "claim strand update", says: []string{"claims /dev/b for"}},
		{name: "turned off", before: wiping + enforced, after: wiping, impacts: "claim strand wipe", says: []string{"Policy/storage is no longer rendered", "hub's own disks"}, saysNot: []string{"Deleted", "Created"}},
		{name: "turned off with a deleted file", before: db + logs + enforced, after: logs, impacts: "claim strand update", says: []string{"deleting a Policy deletes nothing"}},
		{name: "a new cluster", after: wiping + enforced, impacts: "claim update wipe", says: []string{"is created on the hub"}},
		{name: "a removed cluster", before: db + enforced, impacts: "strand update", says: []string{"keeps its disks", "deletes nothing in its clusters"}},
		{name: "renamed", before: db + enforced, after: db + strings.Replace(enforced, "storage", "disks", 1), impacts: "claim", says: []string{"Policy/disks changes in where or how it acts (metadata)", "PlacementBinding"}},
		{name: "enforced", before: wiping + informing, after: wiping + enforced, impacts: "claim update wipe", says: []string{"(remediationAction)", "whoever made them"}},
		{name: "no longer enforced", before: wiping + enforced, after: wiping + informing, impacts: "claim wipe", says: []string{"(remediationAction)"}},
		{name: "annotated", before: db + informing, after: db + strings.Replace(informing, "hub", "hub, annotations: {a: b}", 1), impacts: "claim", says: []string{"(metadata)"}},
		{name: "another Placement", before: wiping + enforced + placement("", "numberOfClusters: 1"), after: wiping + enforced + placement("", "numberOfClusters: 2"),
			impacts: "claim wipe", says: []string{"Placement/sites changes"}},
		{name: "a labelled Placement", before: wiping + enforced + placement("", ""), after: wiping + enforced + placement(", labels: {a: b}", ""), impacts: "claim wipe"},
		{name: "a deleted Placement", before: db + enforced + placement("", ""), after: db + enforced, impacts: "claim", says: []string{"Placement/sites changes"}},
		{name: "edited to prune", before: db + logs + enforced, after: logs + enforced, edit: []string{"pruneObjectBehavior: None", "pruneObjectBehavior: DeleteAll"},
			impacts: "claim strand update", says: []string{"edited to prune", "LocalVolume/db is removed"}},
		{name: "edited to merge", before: db + enforced, after: db + enforced, edit: []string{"mustonlyhave", "musthave"}, impacts: "claim strand", says: []string{"not replace them"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			sides := [2]*render.Result{}
			output := sides
			for i, text := range []string{c.before, c.after} {
				if text != "" {
					sides[i] = mustRender(t, text)
					output[i] = printed(t, sides[i])
				}
			}
			if c.edit != nil {
				sides[1] = printed(t, sides[1], c.edit...)
				output[1] = sides[1]
			}
			for form, sides := range map[string][2]*render.Result{"sources": sides, "output": output} {
				var impacts []string
				var text string
				for _, found := range predict(t, sides[0], sides[1]) {
					impacts, text = append(impacts, string(found.Impact)), text+fmt.Sprintln(found.Message, found.Advice)
				}
				slices.Sort(impacts)
				if got := strings.Join(slices.Compact(impacts), " "); got != c.impacts ||
					slices.ContainsFunc(c.says, func(words string) bool { return !strings.Contains(text, words) }) ||
					slices.ContainsFunc(c.saysNot, func(words string) bool { return strings.Contains(text, words) }) {
					t.Errorf("as %s, want %s, with %q and without %q; got %s:\n%s", form, c.impacts, c.says, c.saysNot, got, text)
				}
			}
		})
	}
}
