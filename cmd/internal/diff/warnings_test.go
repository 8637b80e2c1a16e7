package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/render"
)

// Each case must give the same whether a side is sources or rendered output.
func TestNewWarnings(t *testing.T) {
	const a, b, slow = "/dev/disk/by-id/a", "/dev/disk/by-id/b", "storageClassDevices:\n  - {storageClassName: slow, devicePaths: [/dev/disk/by-id/c]}"
	latest := config(`release: "4.22", images: {diskmaker: "example.com/diskmaker:latest"}`)
	policy := config("policy: {name: storage, namespace: hub}")
	one, two := volume(t, a, "/dev/sdq"), volume(t, a, "/dev/sdq", b, "/dev/sdr")
	for name, c := range map[string]struct{ before, after, rules string }{
		"a new one":                  {volume(t), one, "kernel-name"},
		"under a Policy":             {volume(t) + policy, one + policy, "kernel-name"},
		"one that goes":              {one, volume(t), ""},
		"one that moves in its file": {one, "\n\n" + volume(t, a, "/dev/sdq", "storageClassDevices:", slow), ""},
		"one that grows":             {one, two, "kernel-name"},
		"one that shrinks":           {two, volume(t, b, "/dev/sdr"), ""},
		"the same on another object": {one, one + volume(t, "db", "logs", a, "/dev/sdq", "by-id/b", "by-id/c", "worker-", "infra-"), "kernel-name"},
		"an old one in the config":   {volume(t) + latest, one + latest, "kernel-name"},
	} {
		for _, unchecked := range [][2]bool{{false, false}, {true, false}, {false, true}, {true, true}} {
			t.Run(fmt.Sprint(name, unchecked), func(t *testing.T) {
				if got := newRules(t, side(t, c.before, unchecked[0]), side(t, c.after, unchecked[1])); got != c.rules {
					t.Errorf("the new warnings are %q, want %q", got, c.rules)
				}
			})
		}
	}
	if got := newRules(t, side(t, volume(t), false), side(t, volume(t)+latest, false)); !strings.Contains(got, "unpinned-image") {
		t.Errorf("a new warning in the config gives %q", got)
	}
	if got := newRules(t, side(t, volume(t), true), side(t, one+config("ignore: [{rule: kernel-name, reason: r}]"), false)); got != "" {
		t.Errorf("a silenced warning gives %q", got)
	}
}

func side(t *testing.T, text string, unchecked bool) *render.Result {
	result := rendered(t, text)
	if unchecked {
		return &render.Result{Objects: result.Objects}
	}
	return result
}

func newRules(t *testing.T, before, after *render.Result) string {
	change, err := between(t, before, after)
	if err != nil {
		t.Fatal(err)
	}
	var rules []string
	for _, f := range change.NewWarnings {
		rules = append(rules, f.Rule)
	}
	return strings.Join(rules, " ")
}
