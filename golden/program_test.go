package golden

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// bin holds the programs that the tests build.
var bin string

func TestMain(m *testing.M) {
	// A fixed seed keeps CI repeatable. -rapid.seed=0 explores.
	if err := flag.Set("rapid.seed", "2011171"); err != nil {
		panic(err)
	}
	var err error
	if bin, err = os.MkdirTemp("", "golden"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(bin)
	m.Run()
}

var build = sync.OnceValue(func() error {
	if out, err := exec.Command("go", "build", "-o", bin, "../cmd/lvrender", "sigs.k8s.io/kustomize/kustomize/v5").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
})

// change is what lvrender says of one cluster: its JSON, and the warnings on stderr.
type change struct {
	Consequences []struct {
		Impact, Message string
		Certain         bool
	}
	Files    []struct{ Name, Action, Patch string }
	Warnings string
}

// compare runs "diff" or "render --check", which exit 1 on a difference.
func compare(t *testing.T, args ...string) (stdout []byte, stderr string, code int) {
	t.Helper()
	check(t, build())
	var findings strings.Builder
	command := exec.Command(filepath.Join(bin, "lvrender"), args...)
	command.Stderr = &findings
	stdout, err := command.Output()
	if code = command.ProcessState.ExitCode(); code != 0 && code != 1 {
		t.Fatalf("lvrender %v: %v\n%s", args, err, &findings)
	}
	return stdout, findings.String(), code
}

func changeOf(t *testing.T, before, after string) change {
	t.Helper()
	stdout, stderr, code := compare(t, "diff", before, after, "--format", "json")
	var report struct{ Changes []change }
	if check(t, json.Unmarshal(stdout, &report)); code != len(report.Changes) {
		t.Fatalf("diff exits with %d on:\n%s", code, stdout)
	}
	only := append(report.Changes, change{})[0]
	only.Warnings = stderr
	return only
}
