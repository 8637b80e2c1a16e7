package golden

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/golden/internal/sample"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// released holds what the first release, commit 9e4e69d, read and wrote. No
// test writes there, so "make golden" cannot accept a break of its promises.
const released = "testdata/released"

// later holds an input with a Policy, one with a gate, and the directories that commit 85dc391 wrote from them.
const later = "testdata/85dc391"

// The sums stop a search and replace over the repository from changing the
// product and its record together.
func TestTheReleasedFilesAreUntouched(t *testing.T) {
	for dir, want := range map[string]string{
		released: "81575e36e8c3a90fffb3d8a3e617816a133736a188d9c0bc7a7c3385ab86e31e",
		later:    "42ab578fd5d695b1bb14efe7f8043981273e36a4ee85b96ec43f6fe25db31685",
	} {
		sum := sha256.New()
		check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				fmt.Fprintf(sum, "%x  ./%s\n", sha256.Sum256(read(t, filepath.Join(dir, name))), name)
			}
			return err
		}))
		if got := fmt.Sprintf("%x", sum.Sum(nil)); got != want {
			t.Errorf("golden/%s has changed (its sum is %s); it records a release, so restore it from Git", dir, got)
		}
	}
}

// withSettings returns an input whose config accepts the hazard of a frozen set of multipath devices, and has an edit.
func withSettings(t *testing.T, input []byte, edit func(*schemas.RenderConfigSpec)) []byte {
	text, others := splitConfig(input)
	var config schemas.RenderConfig
	check(t, yaml.Unmarshal([]byte(text), &config))
	config.APIVersion, config.Kind, config.Name = schemas.ConfigV1, schemas.ConfigKind, "lvrender"
	config.Spec.Ignore = append(config.Spec.Ignore, schemas.Ignore{Rule: "set-takes-formatted"})
	edit(&config.Spec)
	edited, err := yaml.Marshal(config)
	check(t, err)
	return sample.Join(append(others, string(edited)))
}

// oldDefaults is the changelog's recipe for keeping the old bytes.
func oldDefaults(spec *schemas.RenderConfigSpec) {
	spec.Release = cmp.Or(spec.Release, "4.22")
	spec.Images.Diskmaker = cmp.Or(spec.Images.Diskmaker, "quay.io/openshift/origin-local-storage-diskmaker:"+spec.Release)
	if spec.Platform != schemas.Kubernetes {
		spec.Images.KubeRBACProxy = cmp.Or(spec.Images.KubeRBACProxy, "quay.io/openshift/origin-kube-rbac-proxy:"+spec.Release)
	}
	spec.SetExclusions = []string{}
}

// newDefaults is the least that the changelog asks for.
func newDefaults(spec *schemas.RenderConfigSpec) {
	if spec.Platform == schemas.Kubernetes {
		spec.ImagePullSecrets = []corev1.LocalObjectReference{{Name: "login"}}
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

func TestTheRecipeRendersTheReleasedBytes(t *testing.T) {
	eachCaseIn(t, filepath.Join(released, "cases"), func(t *testing.T, input []byte, wantPath string) {
		got := rendered(t, withSettings(t, input, oldDefaults), "-")
		same(t, "users have these bytes in Git, so the change must not alter them", read(t, wantPath), frozenPart(got))
	})
}

var (
	oldImage   = regexp.MustCompile(`quay\.io/openshift/origin-([a-z-]+):(\d)\.`)
	login      = regexp.MustCompile(`(?m)^ +imagePullSecrets:\n +- name: login\n`)
	exclusions = regexp.MustCompile(`(?m)^  deviceExclusionSpec:\n    deviceNameFilter:\n(    - .*\n)+`)
	specHash   = regexp.MustCompile(`(?m)^    lvrender\.dev/spec-hash: .*\n`)
)

// apart takes the sets' exclusions out of a stream, and drops the hashes of the DaemonSets, which follow their images.
func apart(stream []byte) (rest []byte, excluded [][]string) {
	documents := documentStart.Split(string(stream), -1)
	for i, document := range documents {
		switch {
		case strings.Contains(document, "\nkind: DaemonSet\n"):
			documents[i] = specHash.ReplaceAllString(document, "")
		case strings.Contains(document, "\nkind: LocalVolumeSet\n"):
			documents[i] = exclusions.ReplaceAllString(document, "")
			excluded = append(excluded, strings.Split(strings.TrimSpace(exclusions.FindString(document)), "\n    - ")[1:])
		}
	}
	return []byte(strings.Join(documents, "---\n")), excluded
}

func TestReleasedInputsDifferOnlyByTheImagesAndExclusions(t *testing.T) {
	eachCaseIn(t, filepath.Join(released, "cases"), func(t *testing.T, input []byte, wantPath string) {
		want, had := apart(oldImage.ReplaceAll(read(t, wantPath), []byte("registry.redhat.io/openshift$2/ose-$1-rhel9:v$2.")))
		got, has := apart(login.ReplaceAll(frozenPart(rendered(t, withSettings(t, input, newDefaults), "-")), nil))
		same(t, "the changelog does not name this change", want, got)
		for i := range had {
			all := slices.Compact(slices.Sorted(slices.Values(append(had[i], "rbd*", "nbd*", "drbd*", "zd*", "zram*"))))
			if !slices.Equal(has[i], all) {
				t.Errorf("a set excludes %q, want %q", has[i], all)
			}
		}
	})
}

func TestEveryReleasedRuleStillExists(t *testing.T) {
	for line := range strings.Lines(string(read(t, filepath.Join(released, "rules.txt")))) {
		name, _, _ := strings.Cut(line, " ")
		if _, exists := finding.Lookup(name); !exists {
			t.Errorf("the released rule %s is gone, but users name it in configs and scripts", name)
		}
	}
}
