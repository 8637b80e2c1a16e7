package load

import (
	"strings"
	"testing"
)

func TestEntries(t *testing.T) {
	for paths, want := range map[string]string{
		"c/b c/A/ ./c/b c/d.yaml c/e/kustomization.yaml": "A b d e",
		"eu/paris/storage":                        "storage",
		"eu/paris/s/db eu/rome/s/db us/reno/s/db": "paris reno rome",
		"eu/paris/s eu/rome/s us/paris/s":         "eu-paris eu-rome us-paris",
		"eu/paris eu/rome us/paris":               "eu-paris eu-rome us-paris",
		"/a/s /b/c/s":                             "a c",
		"a/east.yaml b/east":                      `are both the cluster "east"`,
		"a/east b/East":                           `are both the cluster "East"`,
		"/a/s /A/s":                               "are both the cluster",
		"a -":                                     "cannot read stdin",
		"a /":                                     "gives its cluster no name",
	} {
		clusters, err := byEntry(strings.Fields(paths))
		var names []string
		for _, c := range clusters {
			names = append(names, c.Name)
		}
		if got := strings.Join(names, " "); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q, %v; want %q", paths, got, err, want)
		}
	}
}
