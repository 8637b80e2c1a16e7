package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"
	"go.yaml.in/yaml/v3"
)

const (
	reference         = "localhost/lvrender:" + tag
	containerVariable = "LVRENDER_TEST_CONTAINER"
)

// TestMain lets this binary stand in for docker, under that name.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "docker" {
		os.Exit(m.Run())
	}
	var c container
	err := json.Unmarshal([]byte(os.Getenv(containerVariable)), &c)
	if err == nil {
		err = c.dockerRun(os.Args[1:])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "docker:", err)
		os.Exit(1)
	}
}

func archivePath(source, arch string) string {
	return filepath.Join(source, "dist", "lvrender-image-linux-"+arch+".tar")
}

func TestImage(t *testing.T) {
	source := clone(t)
	platforms, setting := chosen(t, "IMAGE_PLATFORMS")
	output(t, command(source, "make", "image", setting))
	again := makeElsewhere(t, "image", setting)
	for _, p := range platforms {
		arch := p.arch
		if !bytes.Equal(read(t, archivePath(source, arch)), read(t, archivePath(again, arch))) {
			t.Errorf("a second clone built another archive for %s", arch)
		}
		config, err := load(t, archivePath(source, arch)).ConfigFile()
		check(t, err)
		if config.OS != "linux" || config.Architecture != arch {
			t.Errorf("the archive for %s holds %s", arch, config.Platform())
		}
	}

	img := load(t, archivePath(source, runtime.GOARCH))
	config, err := img.ConfigFile()
	check(t, err)
	files := mutate.Extract(img)
	defer files.Close()
	c := container{untar(t, files), config.Config}
	if confinement(c.Root, 999) == nil {
		t.Log("user namespaces are denied here: the image's binary runs as you, outside its root")
	}
	t.Run("default user", func(t *testing.T) {
		cmd, err := c.command(c.Config.User, "/", append(slices.Clone(c.Config.Entrypoint), "--version")...)
		check(t, err)
		wantVersion(t, cmd)
	})
	t.Run("container function", func(t *testing.T) { testFunction(t, c) })
	t.Run("Argo CD sidecar", func(t *testing.T) { testSidecar(t, c) })
	t.Run("gate", func(t *testing.T) { testGate(t, c) })
}

// testGate gives the image the command line of the example's gate. With --help
// after it, the plugin checks every flag and connects to nothing.
func testGate(t *testing.T, c container) {
	var argv []string
	for document := range strings.SplitSeq(wantRender(t, "ceph"), "\n---\n") {
		var job struct {
			Kind string
			Spec struct {
				Template struct {
					Spec struct {
						Containers []struct{ Command, Args []string }
					}
				}
			}
		}
		check(t, yaml.Unmarshal([]byte(document), &job))
		if job.Kind == "Job" {
			gate := job.Spec.Template.Spec.Containers[0]
			argv = slices.Concat(gate.Command, gate.Args, []string{"--help"})
		}
	}
	if argv == nil {
		t.Fatal("the example has no gate")
	}
	cmd, err := c.command(c.Config.User, "/", argv...)
	check(t, err)
	if help := output(t, cmd); !strings.Contains(help, "kubectl localvolume status") {
		t.Errorf("the gate's command is not the plugin's status:\n%s", help)
	}
}

// load reads an archive both as an OCI layout and as "docker load" does, and verifies every digest.
func load(t *testing.T, archive string) v1.Image {
	t.Helper()
	index, err := layout.ImageIndexFromPath(untar(t, bytes.NewReader(read(t, archive))))
	check(t, err)
	check(t, validate.Index(index))
	manifest, err := index.IndexManifest()
	check(t, err)
	if len(manifest.Manifests) != 1 || manifest.Manifests[0].Annotations["org.opencontainers.image.ref.name"] != reference {
		t.Fatalf("the index lists %+v, want %s alone", manifest.Manifests, reference)
	}
	img, err := index.Image(manifest.Manifests[0].Digest)
	check(t, err)

	tagged, err := name.NewTag(reference)
	check(t, err)
	loaded, err := tarball.ImageFromPath(archive, &tagged)
	check(t, err)
	check(t, validate.Image(loaded))
	return img
}

// testFunction has the real kustomize build the quickstart with the image in place of the binary.
func testFunction(t *testing.T, c container) {
	dir, bin := t.TempDir(), t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join(checkout, "examples/quickstart"))))
	config := strings.NewReplacer("exec:", "container:", "path: lvrender", "image: "+reference).Replace(string(read(t, dir, "lvrender.yaml")))
	check(t, os.WriteFile(filepath.Join(dir, "lvrender.yaml"), []byte(config), 0o644))
	self, err := os.Executable()
	check(t, err)
	check(t, os.Symlink(self, filepath.Join(bin, "docker")))
	encoded, err := json.Marshal(c)
	check(t, err)

	kustomize := strings.TrimSpace(output(t, command(checkout, "go", "tool", "-n", "kustomize")))
	build := exec.Command(kustomize, "build", "--enable-alpha-plugins", dir)
	build.Env = []string{"PATH=" + bin, containerVariable + "=" + string(encoded)}
	if output(t, build) != wantRender(t, "quickstart") {
		t.Error("the container function renders the quickstart differently")
	}
}

// testSidecar runs the example's plugin command, as the user that its patch names,
// in a copy of the repository under /tmp, where argocd-cmp-server puts one.
func testSidecar(t *testing.T, c container) {
	example := filepath.Join(checkout, "examples/argocd")
	var plugin struct {
		Spec struct {
			Generate struct{ Command, Args []string }
		}
	}
	check(t, yaml.Unmarshal(read(t, example, "plugin/plugin.yaml"), &plugin))
	var patch struct {
		Spec struct {
			Template struct {
				Spec struct {
					Containers []struct {
						SecurityContext struct {
							RunAsUser int `yaml:"runAsUser"`
						} `yaml:"securityContext"`
					}
				}
			}
		}
	}
	check(t, yaml.Unmarshal(read(t, example, "plugin/repo-server.yaml"), &patch))
	containers := patch.Spec.Template.Spec.Containers
	user := strconv.Itoa(containers[len(containers)-1].SecurityContext.RunAsUser)

	const repository = "/tmp/_cmp_server/repository"
	defer syscall.Umask(syscall.Umask(0o022))
	check(t, os.CopyFS(filepath.Join(c.Root, repository), os.DirFS(example)))
	cmd, err := c.command(user, repository+"/storage", slices.Concat(plugin.Spec.Generate.Command, plugin.Spec.Generate.Args)...)
	check(t, err)
	if output(t, cmd) != wantRender(t, "argocd/storage") {
		t.Error("the sidecar renders the example differently")
	}
}
