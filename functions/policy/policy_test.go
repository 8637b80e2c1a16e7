package policy_test

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

func wrapped(t *testing.T, action string) []*yaml.RNode {
	t.Helper()
	object := func(apiVersion, kind, metadata string) *yaml.RNode {
		return yaml.MustParse(fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s}}", apiVersion, kind, metadata))
	}
	st := &state.State{Report: &finding.Report{}, Namespace: "disks"}
	st.Config.Object.Spec.Policy = &schemas.Policy{Name: "storage", Namespace: "hub", RemediationAction: action}
	optional := []*yaml.RNode{object("v1", "Service", "kept, namespace: disks"), object("v1", "Service", "dropped, namespace: disks")}
	objects, err := policy.Wrap{State: st, Optional: optional}.Filter([]*yaml.RNode{
		object("v1", "Namespace", "hub"),
		object("v1", "Service", "kept"),
		object(schemas.StorageV1, schemas.VolumeKind, "db"),
		object(schemas.StorageV1, schemas.VolumeKind, `old, annotations: {lvrender.dev/retire: "true", config.kubernetes.io/local-config: "true"}`),
	})
	if err != nil {
		t.Fatal(err)
	}
	return objects
}

func names(objects []*yaml.RNode) (all []string) {
	for _, object := range objects {
		all = append(all, object.GetName())
	}
	return all
}

func TestWhatAPolicyHoldsDeletesAndLeavesOnTheHub(t *testing.T) {
	objects := wrapped(t, "")
	plain, err := policy.Unwrap(objects)
	if err != nil {
		t.Fatal(err)
	}
	const want = "[hub old storage] [hub old kept db] [old dropped]"
	if got := fmt.Sprint(names(objects), names(plain.Objects), names(plain.Removed)); got != want {
		t.Errorf("wrapped, unwrapped and removed are %s, want %s", got, want)
	}
	if len(plain.Held) != 2 || !plain.Held[krm.ID{Kind: "Service", Name: "kept"}] {
		t.Errorf("it holds %v, want the Service and the volume", plain.Held)
	}
}

func TestUnwrapReadsHowAPolicyActs(t *testing.T) {
	for _, test := range []struct {
		action, old, edit        string
		enforced, prunes, merges bool
	}{
		{},
		{action: "enforce", enforced: true},
		{action: "enforce", old: "disabled: false", edit: "disabled: true"},
		{old: "pruneObjectBehavior: None", edit: "pruneObjectBehavior: DeleteAll", prunes: true},
		{old: "mustonlyhave", edit: "MustHave", merges: true},
	} {
		objects := wrapped(t, test.action)
		text := strings.ReplaceAll(objects[len(objects)-1].MustString(), test.old, test.edit)
		got, err := policy.Unwrap([]*yaml.RNode{yaml.MustParse(text)})
		if err != nil || got.Enforced != test.enforced || got.Prunes != test.prunes || got.Merges != test.merges {
			t.Errorf("%+v: got %+v, %v", test, got, err)
		}
	}
}

func TestTwoPoliciesAreNotOneCluster(t *testing.T) {
	if _, err := policy.Unwrap(append(wrapped(t, ""), wrapped(t, "")...)); err == nil || !strings.Contains(err.Error(), "[duplicate-object]") {
		t.Errorf("got %v, want duplicate-object", err)
	}
}
