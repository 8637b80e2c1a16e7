package main

import (
	"bytes"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/clustertest"
)

func TestRetireWritesOnlyWhenToldExactlyWhat(t *testing.T) {
	for args, c := range map[string]struct {
		says   string
		writes bool
	}{
		"--pv a --gone --yes":               {"a: removed", true},
		"--pv a --erase":                    {says: "Nothing was changed"},
		"--pv a --yes":                      {says: "exactly one of"},
		"--pv a --erase --keep-data --yes":  {says: "exactly one of"},
		"--gone --yes":                      {says: "say what to retire"},
		"--node= --gone --yes":              {says: "cannot be empty"},
		"--pv= --pv a --gone --yes":         {says: "cannot be empty"},
		"--node n1 --node n2 --gone --yes":  {says: "give --node once"},
		"LocalVolume/ --gone --yes":         {says: "names no volume or set"},
		"LocalVolume/db a --gone --yes":     {says: "only one KIND/NAME"},
		"--pv a --gone --yes --timeout=-1s": {says: "cannot be negative"},
		"--pv a --node n2 --gone --yes":     {says: "the other arguments rule out"},
		"--pv a --erase --yes --timeout=0s": {errNotReady.Error(), true},
		"LocalVolume/other --gone --yes":    {says: "Nothing to retire"},
	} {
		t.Run(args, func(t *testing.T) {
			s := clustertest.New(t, clustertest.Site("n1", "n2"), clustertest.PV("a", "n1", "sda"))
			s.Host = func(*corev1.Pod) (string, corev1.PodPhase) { return "", corev1.PodSucceeded }
			cmd := newRetireCommand(s.Client())
			var out bytes.Buffer
			cmd.SetOut(&out)
			cmd.SetErr(&out)
			cmd.SetArgs(strings.Fields(args))
			cmd.SilenceUsage = true
			err := cmd.ExecuteContext(t.Context())
			if !strings.Contains(out.String(), c.says) || (len(s.Writes) > 0) != c.writes {
				t.Errorf("wrote %v, and want %q in\n%s(%v)", s.Writes, c.says, &out, err)
			}
		})
	}
}
