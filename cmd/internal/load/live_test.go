package load

import (
	"slices"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/render"
)

func TestLiveHidesOnlyWhatTheClusterAdds(t *testing.T) {
	const (
		service = "{apiVersion: v1, kind: Service, metadata: {name: s"
		secret  = "{apiVersion: v1, kind: Secret, metadata: {name: s}, "
		gate    = "{apiVersion: batch/v1, kind: Job, metadata: {labels: {app.kubernetes.io/managed-by: lvrender}, annotations: {lvrender.dev/spec-hash: a}, name: local-storage-gate-"
	)
	for name, c := range map[string]struct {
		git, stored string
		same        bool
	}{
		"an assigned address":     {service + "}, spec: {type: ClusterIP}}", service + ", namespace: ns, uid: u, finalizers: [f]}, spec: {clusterIP: 10.0.0.1}}", true},
		"an address that Git has": {service + "}, spec: {clusterIP: 10.0.0.2}}", service + "}, spec: {clusterIP: 10.0.0.1}}", false},
		"a label added by hand":   {service + "}}", service + ", labels: {a: b}}}", false},
		"a finalizer removed":     {service + ", finalizers: [f]}}", service + "}}", false},
		"a deletion under way":    {service + "}}", service + ", deletionTimestamp: '2026-01-01T00:00:00Z'}}", false},
		"a Secret as stored":      {secret + "stringData: {k: a}}", secret + "type: Opaque, data: {k: YQ==}}", true},
		"a changed Secret":        {secret + "stringData: {k: b}}", secret + "type: Opaque, data: {k: YQ==}}", false},
		"an old, finished gate":   {gate + "0123456789}}", gate + "abcdef0123}, status: {completionTime: '2026-01-01T00:00:00Z'}}", true},
		"an old gate that waits":  {gate + "0123456789}}", gate + "abcdef0123}}", false},
	} {
		git := &Side{Result: &render.Result{Objects: []*yaml.RNode{yaml.MustParse(c.git)}}}
		live, err := Live([]*yaml.RNode{yaml.MustParse(c.stored)}, git)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if same := slices.Equal(live.Objects, git.Objects); same != c.same {
			t.Errorf("%s: the sides are the same: %v, want %v", name, same, c.same)
		}
	}
}
