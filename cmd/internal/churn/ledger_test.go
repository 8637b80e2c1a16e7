package churn

import (
	"fmt"
	"strings"
	"testing"
)

func TestHashFollowsData(t *testing.T) {
	const mounts = "volumes: [{name: a, configMap: {name: a}}, {name: b, secret: {secretName: a}}]"
	// A revision is a letter from this table and a value.
	revisions := map[byte]string{
		'h': daemonSet("", "checksum/config: v%s", mounts),
		'u': daemonSet("", "checksum/config: v%s", mounts+", hostPID: true"),
		'e': daemonSet("", "checksum/config: v%s", ""),
		'w': daemonSet("", "checksum/config: v%[1]s, checksum/other: w%[1]s", mounts),
		'c': object("v1", "ConfigMap", "data: {k: v%s}"),
		's': object("v1", "Secret", "stringData: {k: v%s}"),
		'r': "---\n{apiVersion: v1, kind: Secret, metadata: {name: a, uid: u%[1]s}, stringData: {k: v%[1]s}}\n",
		'l': "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: {k: v%s}}}\n",
		'n': "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: other}, data: {k: v%s}}\n",
		'p': "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: local-provisioner}, data: {k: v%s}}\n",
		'm': daemonSet("annotations: {lvrender.dev/config-hash: v%s}", "", ""),
	}
	var many string
	for i := range 2 * maxWaiting {
		many += fmt.Sprint(" h", i)
	}
	for name, c := range map[string]struct{ stream, want string }{
		"a ConfigMap":                 {"c1 h1 c2 h2 c3 h3", ""},
		"a Secret":                    {"s1 h1 s2 h2", ""},
		"a Secret created again":      {"r1 h1 r2 h2", ""},
		"the workload comes first":    {"h1 c1 h2 c2 h3 c3", ""},
		"one recording after another": {"c1 c2 c3 h1 h2 h3", ""},
		"and the other way round":     {"h1 h2 h3 c1 c2 c3", ""},
		"lvrender's own":              {"p1 m1 p2 m2", ""},
		"lvrender's own, alone":       {"p1 m1 p1 m2", "hash-only 1"},
		"the same data":               {"c1 h1 c1 h2", "hash-only 1"},
		"only a label":                {"l1 h1 l2 h2", "hash-only 1"},
		"another namespace":           {"n1 h1 n2 h2", "hash-only 1"},
		"data that it does not use":   {"p1 h1 p2 h2", "hash-only 1"},
		"follows, then moves alone":   {"c1 s1 h1 c2 s2 h2 h3", "hash-only 1"},
		"alone after an upgrade":      {"c1 h1 c2 u2 u3", "hash-only 1"},
		"alternates":                  {"c1 h1 c2 h2 h1 h2", "flip-flop 2 hash-only 2"},
		"alternates as data moves on": {"c1 h1 c2 h2 c3 h1", "flip-flop 1"},
		"before it used any data":     {"c1 e1 e2 h2 c2", "hash-only 1"},
		"two hashes move together":    {"c1 w1 w2 w3 w4 c2 c3", "hash-only 1"},
		"more updates than can wait":  {many, fmt.Sprint("hash-only ", 2*maxWaiting-1)},
	} {
		t.Run(name, func(t *testing.T) {
			var tracker Tracker
			for _, step := range strings.Fields(c.stream) {
				if err := tracker.Read(t.Context(), strings.NewReader(fmt.Sprintf(revisions[step[0]], step[1:]))); err != nil {
					t.Fatal(err)
				}
			}
			tracker.Summary() // Asking twice must not count twice.
			var got []string
			for _, o := range tracker.Summary().Objects {
				for _, cause := range o.Causes {
					got = append(got, fmt.Sprint(cause.Name, " ", cause.Updates))
				}
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("causes = %q, want %q", got, c.want)
			}
			for _, h := range tracker.objects {
				if len(h.ledger.waiting) > maxWaiting {
					t.Errorf("%d updates wait", len(h.ledger.waiting))
				}
			}
		})
	}
}
