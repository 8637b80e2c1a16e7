package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/diff"
)

// BenchmarkCompare leaves out the two renders. Ten times the volumes should take about ten times as long.
func BenchmarkCompare(b *testing.B) {
	// One node each, on 100 classes, all sharing their device paths.
	volumes := func(count int, oldNew ...string) string {
		one := volume(b, oldNew...)
		var all strings.Builder
		for i := range count {
			all.WriteString(strings.NewReplacer("db", fmt.Sprint("db-", i), "fast", fmt.Sprint("fast-", i%100), "worker-0, worker-1", fmt.Sprint("worker-", i)).Replace(one))
		}
		return all.String()
	}
	for _, c := range []struct {
		name   string
		oldNew []string
	}{
		{"unchanged", nil},
		{"renamed", []string{"name: db", "name: new-db"}},
		{"wiped", []string{"fsType: xfs", "fsType: xfs\n    forceWipeDevicesAndDestroyAllData: true"}},
		{"moved", []string{"values: [", "values: [new-"}},
		{"relabelled", []string{"kubernetes.io/hostname", "rack"}},
		{"tolerant", []string{"spec:\n", "spec:\n  tolerations: [{key: db, operator: Exists}]\n"}},
	} {
		for _, count := range []int{1000, 10000} {
			b.Run(fmt.Sprint(c.name, "/", count), func(b *testing.B) {
				before, after := rendered(b, volumes(count)), rendered(b, volumes(count, c.oldNew...))
				for b.Loop() {
					change, err := between(b, before, after)
					if err != nil {
						b.Fatal(err)
					}
					formatted(b, "markdown", diff.Outcome{Value: change})
				}
			})
		}
	}
}
