package golden

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lvrender/lvrender/golden/internal/sample"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/output"
)

// fataler is what testing.T and rapid.T share.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func check(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func read(t fataler, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func write(t fataler, path, content string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(content), 0o644))
}

func same(t fataler, what string, want, got []byte) {
	t.Helper()
	if !bytes.Equal(want, got) {
		t.Fatalf("%s (-want +got):\n%s", what, cmp.Diff(string(want), string(got)))
	}
}

// result leaves hazards among the warnings, since several tests render input that has one.
func result(t fataler, stdin []byte, paths ...string) *render.Result {
	t.Helper()
	options := render.Options{Review: true}
	options.Stdin = bytes.NewReader(stdin)
	rendered, err := render.Paths(paths, options)
	check(t, err)
	return rendered
}

func rendered(t fataler, stdin []byte, paths ...string) []byte {
	t.Helper()
	manifests, err := output.YAML(result(t, stdin, paths...).Objects)
	check(t, err)
	return manifests
}

// splitConfig separates a stream's RenderConfig from its other documents.
func splitConfig(stream []byte) (config string, others []string) {
	for document := range strings.SplitSeq(string(stream), "---\n") {
		if strings.Contains(document, "kind: RenderConfig") {
			config = document
		} else {
			others = append(others, document)
		}
	}
	return config, others
}

func eachCase(t *testing.T, test func(t *testing.T, input []byte, wantPath string)) {
	eachCaseIn(t, "cases", test)
}

func eachCaseIn(t *testing.T, cases string, test func(t *testing.T, input []byte, wantPath string)) {
	inputs, err := filepath.Glob(filepath.Join(cases, "*", "input.yaml"))
	if err != nil || len(inputs) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range inputs {
		dir := filepath.Dir(path)
		t.Run(filepath.Base(dir), func(t *testing.T) { test(t, read(t, path), filepath.Join(dir, "want.yaml")) })
	}
}

func TestGoldens(t *testing.T) {
	eachCase(t, func(t *testing.T, input []byte, wantPath string) {
		got := rendered(t, input, "-")
		if os.Getenv("LVRENDER_UPDATE") == "1" {
			write(t, wantPath, string(got))
		}
		same(t, `stale golden; if the change is meant, run "make golden"`, read(t, wantPath), got)
		if warnings := result(t, input, "-").Warnings; len(warnings) > 0 {
			t.Errorf("good practice is warned of:\n%v", warnings)
		}
		// Flux would substitute these.
		if bytes.Contains(got, []byte("${")) || bytes.Contains(got, []byte("$$")) {
			t.Error("the output has ${ or $$")
		}
	})
}

func TestPermutationsGiveTheGolden(t *testing.T) {
	eachCase(t, func(t *testing.T, input []byte, wantPath string) {
		spellings := map[string]bool{}
		for seed := range uint64(25) {
			documents, err := sample.Permute(input, seed)
			check(t, err)
			spellings[string(sample.Join(documents))] = true
			same(t, fmt.Sprint("one stream, seed ", seed), read(t, wantPath), rendered(t, sample.Join(documents), "-"))

			dir := t.TempDir()
			var paths []string
			for i, document := range documents {
				paths = append(paths, filepath.Join(dir, fmt.Sprint(i%2), fmt.Sprint(i, ".yaml")))
				write(t, paths[i], document)
			}
			same(t, fmt.Sprint("files, seed ", seed), read(t, wantPath), rendered(t, nil, paths...))
			same(t, fmt.Sprint("a directory, seed ", seed), read(t, wantPath), rendered(t, nil, dir))
		}
		if len(spellings) < 20 {
			t.Errorf("only %d of 25 permutations differ", len(spellings))
		}
	})
}

func TestRenderingTheOutputAgainChangesNothing(t *testing.T) {
	eachCase(t, func(t *testing.T, input []byte, wantPath string) {
		config, _ := splitConfig(input)
		want := read(t, wantPath)
		again := rendered(t, sample.Join([]string{config, string(want)}), "-")
		if !bytes.Contains(input, []byte("lvrender.dev/retire")) {
			same(t, "the second render", want, again)
		} else if bytes.Contains(again, []byte("name: old\n")) || !bytes.Contains(want, []byte("name: old\n")) {
			t.Error("the class of a retired volume should last exactly as long as the volume is among the inputs")
		}
	})
}
