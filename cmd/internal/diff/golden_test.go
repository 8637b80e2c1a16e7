package diff_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/report/changes"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/input"
)

// volume returns testdata/volume.yaml with each old text replaced by its new one.
func volume(t testing.TB, oldNew ...string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/volume.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return "---\n" + strings.NewReplacer(oldNew...).Replace(string(text))
}

func rendered(t testing.TB, text string) *render.Result {
	t.Helper()
	result, err := render.Paths([]string{"-"}, render.Options{Review: true, Options: input.Options{Stdin: strings.NewReader(text)}})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func change(t testing.TB, before, after string) *diff.Change {
	t.Helper()
	result, err := between(t, rendered(t, before), rendered(t, after))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func formatted(t testing.TB, format string, outcomes ...diff.Outcome) string {
	t.Helper()
	chosen, err := changes.Formats.Named(format)
	if err != nil {
		t.Fatal(err)
	}
	return string(chosen.Write(diff.NewReport(outcomes...), report.Terminal{}))
}

func config(spec string) string {
	return "---\n{apiVersion: lvrender.dev/v1, kind: RenderConfig, metadata: {name: c}, spec: {" + spec + "}}\n"
}

func class(fields string) string {
	return "---\n{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, volumeBindingMode: WaitForFirstConsumer, " + fields + "}\n"
}

// Each impact has a case that raises it, and one that comes close and must not.
func TestGoldens(t *testing.T) {
	const xfs, wipe = "fsType: xfs", "fsType: xfs\n    forceWipeDevicesAndDestroyAllData: true"
	const image = `release: "4.22", images: {diskmaker: "quay.io/example/diskmaker:v4.22.3"}`
	plain, third := volume(t), volume(t, "by-id/b", "by-id/b, /dev/disk/by-id/c")
	for name, c := range map[string]struct{ before, after, impacts string }{
		"update":      {plain, volume(t, "name: db", "name: db, labels: {team: data}"), "[update]"},
		"no-update":   {plain, volume(t, "worker-0, worker-1", "worker-1, worker-0", "id/a", "id/b", "id/b", "id/a"), "[]"},
		"restart":     {plain, plain + config(`release: "4.23"`), "[restart]"},
		"no-restart":  {plain, plain + volume(t, "db", "logs", "fast", "slow", "id/", "id/log-", "worker-0, ", ""), "[claim update]"},
		"claim":       {plain, volume(t, "worker-1", "worker-1, worker-2"), "[claim restart]"},
		"no-claim":    {plain, volume(t, "name: db", "name: data"), "[strand update]"},
		"partial":     {plain, volume(t, "xfs", "ext4"), "[partial update]"},
		"no-partial":  {plain + class(""), plain + class("allowVolumeExpansion: true"), "[update]"},
		"recreate":    {plain + class("reclaimPolicy: Retain"), plain + class("reclaimPolicy: Delete"), "[partial recreate]"},
		"no-recreate": {plain + class(""), plain + class("mountOptions: [noatime]"), "[partial]"},
		"strand":      {third, plain, "[strand]"},
		"no-strand":   {plain, third, "[claim]"},
		"wipe":        {plain, volume(t, xfs, wipe), "[wipe]"},
		"no-wipe":     {volume(t, xfs, wipe), volume(t, xfs, wipe) + config(image), "[restart]"},
	} {
		t.Run(name, func(t *testing.T) {
			outcome := diff.Outcome{Value: change(t, c.before, c.after)}
			if got := fmt.Sprint(diff.NewReport(outcome).Impacts); got != c.impacts {
				t.Errorf("the impacts are %s, want %s", got, c.impacts)
			}
			var archive txtar.Archive
			for _, format := range []string{"text", "markdown", "json"} {
				archive.Files = append(archive.Files, txtar.File{Name: format, Data: []byte(formatted(t, format, outcome))})
			}
			path, got := "testdata/"+name+".txtar", txtar.Format(&archive)
			if os.Getenv("LVRENDER_UPDATE") == "1" {
				if err := os.WriteFile(path, got, 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(path); err != nil || string(want) != string(got) {
				t.Errorf("%s differs (%v):\n%s", path, err, cmp.Diff(string(want), string(got)))
			}
		})
	}
}

func between(t testing.TB, before, after *render.Result) (*diff.Change, error) {
	// The sides are copies, since a comparison adds to their warnings.
	side := func(result *render.Result) *load.Side {
		if result != nil {
			result = new(*result)
		}
		side, err := load.NewSide(result, nil)
		if err != nil {
			t.Fatal(err)
		}
		return side
	}
	return diff.Between(load.Cluster{}, load.Pair{Before: side(before), After: side(after)})
}
