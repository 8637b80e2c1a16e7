package golden

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lvrender/lvrender/golden/internal/sample"
)

const function = "  annotations: {config.kubernetes.io/function: 'exec: {path: lvrender}'}\n"

func TestKustomize(t *testing.T) {
	check(t, build())
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	kustomize := func(t *testing.T, dir string) []byte {
		var stderr bytes.Buffer
		command := exec.Command(filepath.Join(bin, "kustomize"), "build", "--enable-alpha-plugins", "--enable-exec", dir)
		command.Stderr = &stderr
		out, err := command.Output()
		if err != nil {
			t.Fatalf("kustomize build: %v\n%s", err, &stderr)
		}
		return out
	}
	t.Run("cases", func(t *testing.T) {
		eachCase(t, func(t *testing.T, input []byte, wantPath string) {
			dir := t.TempDir()
			config, resources := splitConfig(input)
			write(t, filepath.Join(dir, "config.yaml"), strings.Replace(config, "metadata:\n", "metadata:\n"+function, 1))
			write(t, filepath.Join(dir, "input.yaml"), string(sample.Join(resources)))
			write(t, filepath.Join(dir, "guard.yaml"), string(read(t, "../examples/quickstart/guard.yaml")))
			write(t, filepath.Join(dir, "kustomization.yaml"), "resources: [input.yaml]\ntransformers: [config.yaml, guard.yaml]\n")
			same(t, "kustomize build", read(t, wantPath), kustomize(t, dir))
			same(t, "the kustomization in process", read(t, wantPath), rendered(t, nil, dir))

			out := filepath.Join(t.TempDir(), "out")
			check(t, exec.Command(filepath.Join(bin, "lvrender"), "render", dir, "-o", out).Run())
			same(t, "kustomize build of -o", read(t, wantPath), kustomize(t, out))
		})
	})
	t.Run("root", func(t *testing.T) {
		want := rendered(t, nil, "../examples/quickstart")
		same(t, "kustomize build", want, kustomize(t, ".."))
		same(t, "in process", want, rendered(t, nil, ".."))
		skipped, err := exec.Command(filepath.Join(bin, "kustomize"), "build", "--enable-alpha-plugins", "..").CombinedOutput()
		if err == nil || !bytes.Contains(skipped, []byte("local-provisioner")) {
			t.Errorf("the guard let a skipped function pass: %v\n%s", err, skipped)
		}
	})
	t.Run("scripts", func(t *testing.T) {
		testscript.Run(t, testscript.Params{Dir: "testdata/kustomize", RequireExplicitExec: true})
	})
}
