package golden

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/schemas/finding"
)

// released holds what the first release, commit 9e4e69d, read and wrote. No
// test writes there, so "make golden" cannot accept a break of its promises.
const released = "testdata/released"

// The sum stops a search and replace over the repository from changing the
// product and its record together.
func TestTheReleasedFilesAreUntouched(t *testing.T) {
	const want = "81575e36e8c3a90fffb3d8a3e617816a133736a188d9c0bc7a7c3385ab86e31e"
	sum := sha256.New()
	check(t, fs.WalkDir(os.DirFS(released), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			fmt.Fprintf(sum, "%x  ./%s\n", sha256.Sum256(read(t, filepath.Join(released, name))), name)
		}
		return err
	}))
	if got := fmt.Sprintf("%x", sum.Sum(nil)); got != want {
		t.Errorf("golden/%s has changed (its sum is %s); it records a release, so restore it from Git", released, got)
	}
}

var (
	documentStart = regexp.MustCompile(`(?m)^---\n`)
	mayChange     = regexp.MustCompile(`(?m)^kind: (CustomResourceDefinition|PrometheusRule)$`)
	specAndHash   = regexp.MustCompile(`(?m)^(spec:\n(( .*)?\n)*|    lvrender\.dev/spec-hash: .*\n)`)
)

// frozenPart returns a stream without the specs of the CRDs and alerts, and
// without the hashes of those specs. Their names, metadata and order remain.
func frozenPart(stream []byte) []byte {
	documents := documentStart.Split(string(stream), -1)
	for i, document := range documents {
		if mayChange.MatchString(document) {
			documents[i] = specAndHash.ReplaceAllString(document, "")
		}
	}
	return []byte(strings.Join(documents, "---\n"))
}

func TestReleasedInputsRenderTheReleasedBytes(t *testing.T) {
	eachCaseIn(t, filepath.Join(released, "cases"), func(t *testing.T, input []byte, wantPath string) {
		same(t, "users have these bytes in Git, so the change must not alter them", read(t, wantPath), frozenPart(rendered(t, input, "-")))
	})
}

// A new error would refuse input that rendered before.
func TestEveryRuleSinceTheReleaseIsAWarning(t *testing.T) {
	severities := map[string]finding.Severity{}
	for line := range strings.Lines(string(read(t, filepath.Join(released, "rules.txt")))) {
		name, severity, _ := strings.Cut(strings.TrimSpace(line), " ")
		severities[name] = finding.Severity(severity)
		if _, exists := finding.Lookup(name); !exists {
			t.Errorf("the released rule %s is gone, but users name it in configs and scripts", name)
		}
	}
	for _, rule := range finding.Rules() {
		switch was, wasReleased := severities[rule.Name]; {
		case wasReleased && rule.Severity != was:
			t.Errorf("%s was released with the severity %s, and now has %s", rule.Name, was, rule.Severity)
		case !wasReleased && rule.Severity != finding.Warning:
			t.Errorf("%s is new, so it must be a warning: input that rendered must still render", rule.Name)
		}
	}
}
