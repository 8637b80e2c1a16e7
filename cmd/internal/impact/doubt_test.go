package impact_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/render"
)

func TestWhatIsNotKnownToBeHarmlessIsAMay(t *testing.T) {
	const hook = "argocd.argoproj.io/hook: PreSync"
	spec := volumeSpec(on("w0"), "fast", "/dev/a")
	marked := func(marks string) string { return ", annotations: {" + marks + "}" }
	db := volume("db", spec)
	wipe := strings.NewReplacer("fast,", "fast, forceWipeDevicesAndDestroyAllData: true,").Replace
	wiping, data := wipe(db), func(marks string) string { return claim(marked(marks), "storageClassName: fast") }
	hub := func(kind, metadata, rest string) string {
		group := map[string]string{"PlacementBinding": "policy.open-cluster-management.io", "Policy": "policy.open-cluster-management.io", "ClusterGroupUpgrade": "ran.openshift.io"}[kind]
		if group == "" {
			group = "cluster.open-cluster-management.io"
		}
		return object(group+"/v1", kind, "one, namespace: hub"+metadata, rest)
	}
	app := func(metadata, path string) string {
		return object("argoproj.io/v1alpha1", "Application", "storage"+metadata, "spec: {source: {path: "+path+"}}")
	}
	pv := func(metadata, policy string) string {
		return object("v1", "PersistentVolume", "own"+metadata, "spec: {persistentVolumeReclaimPolicy: "+policy+"}")
	}
	web := func(metadata, spec string) string {
		return object("apps/v1", "Deployment", "web"+metadata, "spec: {"+spec+"}")
	}
	binding := "subjects: [{kind: Policy, name: storage}]\nbindingOverrides: {remediationAction: enforce}"
	for _, c := range []struct {
		name, both, before, after string
		// edit is replacements in the new side's output.
		edit []string
		// want is the impacts that rest on a doubt, the gravest first.
		want   string
		reason impact.Reason
	}{
		{name: "cluster set bound", both: wiping + enforced, after: hub("ManagedClusterSetBinding", "", "spec: {clusterSet: all}"), want: "wipe claim", reason: impact.Hub},
		{name: "cluster labelled", both: wiping + enforced, before: hub("ManagedCluster", "", ""), after: hub("ManagedCluster", ", labels: {disks: local}", ""), want: "wipe claim", reason: impact.Hub},
		{name: "upgrade enabled", both: wiping + informing, before: hub("ClusterGroupUpgrade", "", "spec: {enable: false}"), after: hub("ClusterGroupUpgrade", "", "spec: {enable: true}"), want: "wipe claim", reason: impact.Hub},
		{name: "filter dropped", both: wiping + informing, before: hub("PlacementBinding", "", binding+"\nsubFilter: restricted"), after: hub("PlacementBinding", "", binding), want: "wipe claim", reason: impact.Hub},
		{name: "spread without force wipe", both: db + data("") + enforced, after: hub("Placement", "", ""), want: "claim", reason: impact.Hub},
		{name: "spread as force wipe goes", both: enforced, before: wiping, after: db + hub("Placement", "", ""), want: "wipe claim", reason: impact.Hub},
		{name: "spread of a retirement", both: volume("db"+retired, spec) + enforced, after: hub("Placement", "", ""), want: "strand", reason: impact.Hub},
		{name: "another Policy", both: db + enforced, after: hub("Policy", "", "spec: {disabled: false}"), want: "strand claim", reason: impact.Applier},
		{name: "Policy renamed", both: wiping, before: enforced, after: strings.Replace(enforced, "storage", "all", 1), want: "wipe claim", reason: impact.Envelope},
		{name: "wave", both: wiping, before: informing, after: strings.Replace(informing, "hub", `hub, annotations: {ran.openshift.io/ztp-deploy-wave: "5"}`, 1), want: "wipe claim", reason: impact.Envelope},
		{name: "unknown field of a Policy", both: db + data("") + enforced, edit: []string{"pruneObjectBehavior: None", "later: None"}, want: "wipe strand claim", reason: impact.Envelope},
		{name: "templates recreate", both: db + data("") + enforced, edit: []string{"metadataComplianceType: musthave", "recreateOption: Always"}, want: "wipe strand claim", reason: impact.Envelope},
		{name: "policy on", both: db, after: informing, want: "strand claim", reason: impact.PolicyOn},
		{name: "policy on with a claim", both: db + data(""), after: informing, want: "wipe strand claim", reason: impact.PolicyOn},
		{name: "policy on with force wipe", both: wiping, after: enforced, want: "wipe strand claim", reason: impact.PolicyOn},
		{name: "policy off", both: db + data(""), before: enforced, want: "strand claim", reason: impact.PolicyOff},
		{name: "policy off with force wipe", both: wiping, before: informing, want: "wipe strand claim", reason: impact.PolicyOff},
		{name: "claim becomes a hook", both: db, before: data(""), after: data(hook), want: "wipe", reason: impact.Lifecycle},
		{name: "hook is edited", both: db, before: data(hook), after: data(hook + ", a: b"), want: "wipe", reason: impact.Lifecycle},
		{name: "Helm hook", both: db, before: data(""), after: data("helm.sh/hook: pre-upgrade"), want: "wipe", reason: impact.Lifecycle},
		{name: "unlisted tool", both: db, before: data(""), after: data("janitor/ttl: 1h"), want: "wipe", reason: impact.Lifecycle},
		{name: "mark with no value", both: db, before: data(""), after: data(`kapp.k14s.io/noop: ""`), want: "wipe", reason: impact.Lifecycle},
		{name: "claim gets an owner", both: db, before: data(""), after: claim(", ownerReferences: [{kind: Job, name: j}]", "storageClassName: fast"), want: "wipe", reason: impact.Lifecycle},
		{name: "retained claim becomes a hook", both: db + class("reclaimPolicy: Retain"), before: data(""), after: data(hook), want: "update", reason: impact.Lifecycle},
		{name: "Namespace becomes a hook", both: db + config("namespace: disks"), before: object("v1", "Namespace", "shop", ""), after: object("v1", "Namespace", "shop"+marked(hook), ""), want: "wipe", reason: impact.Lifecycle},
		{name: "volume becomes a hook", before: db, after: volume("db"+marked(hook), spec), want: "strand claim", reason: impact.Lifecycle},
		{name: "volume is no longer ignored", before: wipe(volume("db"+marked("kustomize.toolkit.fluxcd.io/ssa: Ignore"), spec)), after: wiping, want: "wipe strand claim", reason: impact.Lifecycle},
		{name: "class becomes a hook", both: db, before: class(""), after: strings.Replace(class(""), "fast", "fast"+marked(hook), 1), want: "strand claim", reason: impact.Lifecycle},
		{name: "diskmaker becomes a hook", both: db, edit: []string{"    lvrender.dev/config-hash:", "    " + hook + "\n    lvrender.dev/config-hash:"}, want: "strand claim", reason: impact.Lifecycle},
		{name: "PV becomes a hook", both: db, before: pv("", "Retain"), after: pv(marked(hook), "Retain"), want: "strand", reason: impact.Lifecycle},
		{name: "PV no longer retains", both: db, before: pv("", "Retain"), after: pv("", "Delete"), want: "wipe strand", reason: impact.Lifecycle},
		{name: "PV is deleted", both: db, before: pv("", "Retain"), want: "strand", reason: impact.Deleted},
		{name: "Application", both: db + data(""), before: app("", "a"), after: app("", "b"), want: "wipe strand claim", reason: impact.Applier},
		{name: "unlisted applier", both: db, before: object("example.com/v1", "Parcel", "p", "spec: {items: [{apiVersion: local.storage.openshift.io/v1, kind: LocalVolume, spec: {}}]}"), want: "strand claim", reason: impact.Applier},

		{name: "ordinary marks", before: wiping + data(""), after: wipe(volume("db, labels: {team: a}"+marked("example.com/owner: b"), spec)) + data("note: c")},
		{name: "protection and a wave", before: wiping, after: wipe(volume("db"+marked(`argocd.argoproj.io/sync-options: "Prune=confirm,Delete=confirm", argocd.argoproj.io/sync-wave: "1"`), spec))},
		{name: "edit under a standing option", both: db, before: data("argocd.argoproj.io/sync-options: Replace=true"), after: data("argocd.argoproj.io/sync-options: Replace=true, a: b")},
		{name: "a workload", both: wiping, before: web("", "replicas: 1"), after: web(marked(hook), "replicas: 2")},
		{name: "a workload in a Policy", both: wiping + enforced, before: web("", "replicas: 1"), after: web("", "replicas: 2")},
		{name: "labelled Application", both: wiping, before: app("", "a"), after: app(", labels: {team: a}", "a")},
		{name: "CRDs left out", both: wiping, after: config("crds: false")},
		{name: "an edit in a Policy", both: enforced + hub("Placement", "", ""), before: wiping, after: db},
	} {
		t.Run(c.name, func(t *testing.T) {
			before, after := mustRender(t, c.both+c.before), mustRender(t, c.both+c.after)
			if c.edit != nil {
				after = printed(t, after, c.edit...)
			}
			for form, sides := range map[string][2]*render.Result{"sources": {before, after}, "output": {printed(t, before), printed(t, after)}} {
				var got []string
				all := predict(t, sides[0], sides[1])
				for _, found := range all {
					if found.Doubt == nil && found.Impact == impact.Update {
						continue
					}
					if got = append(got, string(found.Impact)); found.Certain || found.Doubt == nil || found.Doubt.Reason != c.reason {
						t.Errorf("as %s, want a may for the reason %q: %+v", form, c.reason, found)
					}
				}
				if difference := cmp.Diff(c.want, strings.Join(slices.Compact(got), " ")); difference != "" || len(all) == 0 {
					t.Errorf("as %s: %s in %+v", form, difference, all)
				}
			}
		})
	}
}
