package churn

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestShuffles(t *testing.T) {
	const envField = "spec.template.spec.containers[name=c].env"
	env := func(annotations, image, order string) string {
		return daemonSet("", annotations, fmt.Sprintf("containers: [{name: c, image: %s, env: [{name: %s}]}]", image, strings.Join(strings.Split(order, ""), "}, {name: ")))
	}
	spec := func(fields string) string { return object("x/v1", "W", "spec: {"+fields+"}") }
	for name, c := range map[string]struct{ revisions, want []string }{
		"ever new orders": {
			[]string{env("", "i", "ABC"), env("", "i", "BCA"), env("", "i", "CAB"), env("", "i", "ACB")},
			[]string{"3 updates, 3 rollouts", "shuffled 3 " + envField},
		},
		"with a hash that follows the order": {
			[]string{env("hash: p", "i", "ABC"), env("hash: q", "i", "BCA"), env("hash: r", "i", "CAB")},
			[]string{"2 updates, 2 rollouts", "shuffled 2 " + envField},
		},
		"with a timestamp in each update": {
			[]string{env("at: '10:01'", "i", "ABC"), env("at: '10:02'", "i", "BCA"), env("at: '10:03'", "i", "CAB")},
			[]string{"2 updates, 2 rollouts", "shuffled 2 " + envField},
		},
		"with a real change between": {
			[]string{env("", "i", "ABC"), env("", "i", "BCA"), env("", "j", "BCA"), env("", "j", "CAB")},
			[]string{"3 updates, 3 rollouts", "shuffled 2 " + envField},
		},
		"each time beside a real change": {[]string{env("", "i", "ABC"), env("", "j", "BCA"), env("", "k", "CAB")}, []string{"2 updates, 2 rollouts"}},
		"items come as well":             {[]string{env("", "i", "AB"), env("", "i", "BAC"), env("", "i", "CABD")}, []string{"2 updates, 2 rollouts"}},
		"two lists, once each": {
			[]string{spec("a: [1, 2], b: [1, 2]"), spec("a: [2, 1], b: [1, 2]"), spec("a: [2, 1], b: [2, 1]")}, []string{"2 updates, 0 rollouts"},
		},
		"two lists together": {
			[]string{spec("a: [1, 2, 3], b: [1, 2, 3]"), spec("a: [2, 3, 1], b: [2, 3, 1]"), spec("a: [3, 1, 2], b: [3, 1, 2]")},
			[]string{"2 updates, 0 rollouts", "shuffled 2 spec.a spec.b"},
		},
		"a list within items that have no key": {
			[]string{spec("rules: [{to: [a, b, c]}]"), spec("rules: [{to: [b, c, a]}]"), spec("rules: [{to: [c, a, b]}]")},
			[]string{"2 updates, 0 rollouts", "shuffled 2 spec.rules"},
		},
		"other numbers of the same items": {[]string{spec("a: [1, 1, 1, 2]"), spec("a: [2, 2, 1, 1]"), spec("a: [2, 1, 2, 2]")}, []string{"2 updates, 0 rollouts"}},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, account(t, c.revisions...)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestAJobsGeneratedSelectorIsADefault(t *testing.T) {
	const (
		generated = "batch.kubernetes.io/controller-uid: u, job-name: a"
		selector  = "selector: {matchLabels: {batch.kubernetes.io/controller-uid: u}}, "
	)
	job := func(labels, spec, podMetadata string) string {
		return fmt.Sprintf("---\n{apiVersion: batch/v1, kind: Job, metadata: {name: a, %s}, spec: {%stemplate: {%sspec: {restartPolicy: Never}}}}\n", labels, spec, podMetadata)
	}
	for name, c := range map[string]struct {
		manifest, stored string
		isDefault        bool
	}{
		"with labels": {job("labels: {app: x}", "", "metadata: {labels: {app: x}}, "), job("labels: {app: x}", selector, "metadata: {labels: {app: x, "+generated+"}}, "), true},
		"with none":   {job("", "", ""), job("labels: {"+generated+"}", selector, "metadata: {labels: {"+generated+"}}, "), true},
		"by hand":     {job("", "manualSelector: true, ", ""), job("", "manualSelector: true, "+selector, ""), false},
	} {
		got := account(t, c.manifest, c.stored)
		if isDefault := len(got) == 2 && strings.HasPrefix(got[1], "defaults 1 "); isDefault != c.isDefault {
			t.Errorf("%s: %v", name, got)
		}
	}
}
