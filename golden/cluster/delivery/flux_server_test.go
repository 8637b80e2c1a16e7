//go:build flux

package delivery

import (
	"crypto/rand"
	"errors"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

const fluxNamespace = "flux-system"

// fluxControllers has each program's arguments. The network namespace has only Argo CD's ports in use.
var fluxControllers = map[string][]string{
	"source-controller":    {"--health-addr=127.0.0.1:9440", "--storage-addr=127.0.0.1:9090", "--storage-adv-addr=127.0.0.1:9090", "--storage-path=."},
	"kustomize-controller": {"--health-addr=127.0.0.1:9441", "--requeue-dependency=1s"},
}

func init() {
	for name := range fluxControllers {
		// Flux has little to do here, and compiles a quarter faster when it is not optimized.
		tools = append(tools, tool{name: name, pinnedIn: "../flux", module: "github.com/fluxcd/" + name, gcflags: "-N -l -dwarf=false"})
	}
}

// flux is a cluster on which Flux runs, and the repository that it syncs, which starts as examples/flux.
type flux struct {
	site
	repository
}

func startFlux(t *testing.T) flux {
	t.Helper()
	cluster := controlplane.Start(t, controlplane.Options{Controllers: true, MoreControllers: []string{"job-controller"}})
	cluster.Apply(t, "apiVersion: v1\nkind: Namespace\nmetadata: {name: "+fluxNamespace+"}")
	for name := range fluxControllers {
		cluster.Kubectl(t, "", "apply", "--server-side", "-f", filepath.Join(source(name), "config/crd/bases")).Must(t)
	}
	cluster.Kubectl(t, "", "wait", "crd", "--all", "--for=condition=Established", "--timeout="+controlplane.Patience.String()).Must(t)
	for name, args := range fluxControllers {
		cmd := exec.Command(name, append(args, "--metrics-addr=0")...)
		cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "KUBECONFIG="+cluster.Kubeconfig, "RUNTIME_NAMESPACE="+fluxNamespace)
		must(t, cluster.Serve(name, cmd, controlplane.Listening("tcp", strings.TrimPrefix(args[0], "--health-addr="))))
	}

	// Flux does not speak Git's own protocol, so the repository is served over HTTP.
	served := t.TempDir()
	server := httptest.NewServer(&cgi.Handler{
		Path: filepath.Join(run(t, served, "git", "--exec-path"), "git-http-backend"),
		Env:  []string{"GIT_PROJECT_ROOT=" + served, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=test"},
	})
	t.Cleanup(server.Close)
	return flux{site{cluster, "local-storage", "kafka"}, newRepository(t, served, server.URL, "cluster", "flux")}
}

// control runs kubectl in Flux's namespace.
func (f flux) control(t *testing.T, args ...string) string {
	t.Helper()
	return f.kubectl(t, append(args, "--namespace="+fluxNamespace)...)
}

// poke does what "flux reconcile" does, so that an object does not wait for its interval.
func (f flux) poke(t *testing.T, object string) (token string) {
	t.Helper()
	token = rand.Text()
	f.control(t, "annotate", "--overwrite", object, "reconcile.fluxcd.io/requestedAt="+token)
	return token
}

// await waits until what "kubectl get" finds at a JSON path of one of Flux's objects has a phrase.
func (f flux) await(t *testing.T, object, path, phrase string) {
	t.Helper()
	controlplane.Wait{Limit: controlplane.Patience, Interval: time.Second / 2}.Until(t, object+" says "+phrase, func() error {
		if !strings.Contains(f.control(t, "get", object, "-o", "jsonpath="+path), phrase) {
			return errors.New(f.control(t, "get", object, "-o", "jsonpath={.status.conditions}"))
		}
		return nil
	})
}

const readyMessage = `{.status.conditions[?(@.type=="Ready")].message}`

// deliver publishes the input, and has Flux fetch the commit.
func (f flux) deliver(t *testing.T) (commit string) {
	t.Helper()
	commit = f.publish(t)
	f.poke(t, "gitrepository/local-storage")
	return commit
}

func (f flux) awaitApplied(t *testing.T, kustomization, commit string) {
	t.Helper()
	f.await(t, kustomization, readyMessage, "Applied revision: main@sha1:"+commit)
}
