//go:build argo

package delivery

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// The network namespace is empty, so each server has its usual port.
const (
	redisAddress  = "127.0.0.1:6379"
	apiAddress    = "127.0.0.1:8080"
	repoAddress   = "127.0.0.1:8081"
	commitAddress = "127.0.0.1:8086"
	gitAddress    = "127.0.0.1:9418"
)

// argoCD is a running Argo CD, the cluster that it runs on, and a Git server.
type argoCD struct {
	hub *controlplane.Cluster
	// repositories is the folder that the Git server serves.
	repositories string
}

func startArgoCD(t *testing.T) *argoCD {
	t.Helper()
	a := &argoCD{hub: controlplane.Start(t, controlplane.Options{Controllers: true}), repositories: t.TempDir()}
	a.configure(t)
	program, err := exec.LookPath("argocd")
	must(t, err)
	// The repo-server runs this script of Argo CD's, which Go's module cache keeps without its execute bit.
	const wrapper = "git-verify-wrapper.sh"
	scripts := t.TempDir()
	must(t, os.WriteFile(filepath.Join(scripts, wrapper), []byte(read(t, source("argocd"), "hack", wrapper)), 0o755))
	sockets := t.TempDir()
	serve := func(name string, ready func() error, argv ...string) {
		cmd := exec.Command(argv[0], argv[1:]...)
		cmd.Dir = filepath.Dir(program)
		cmd.Env = append(os.Environ(), "ARGOCD_BINARY_NAME=argocd-"+name, "PATH="+scripts+":"+os.Getenv("PATH"),
			"KUBECONFIG="+a.hub.Kubeconfig, "ARGOCD_FAKE_IN_CLUSTER=true", "ARGOCD_HYDRATOR_ENABLED=true", "ARGOCD_GPG_ENABLED=false",
			"REDIS_SERVER="+redisAddress, "ARGOCD_PLUGINSOCKFILEPATH="+sockets, "ARGOCD_ASK_PASS_SOCK="+filepath.Join(os.TempDir(), "ask-pass"))
		must(t, a.hub.Serve(name, cmd, ready))
	}
	at := func(address string) func() error { return controlplane.Listening("tcp", address) }

	serve("redis", at(redisAddress), "redis-server", "--bind", "127.0.0.1", "--save", "")
	serve("git", at(gitAddress), "git", "daemon", "--listen=127.0.0.1", "--export-all", "--enable=receive-pack", "--base-path="+a.repositories)
	serve("cmp-server", controlplane.Listening("unix", filepath.Join(sockets, "lvrender.sock")),
		program, "--config-dir-path="+example(t, "argocd/plugin"))
	serve("repo-server", at(repoAddress), program, "--address=127.0.0.1", "--metrics-address=127.0.0.1")
	// The commit server writes to /tmp whatever TMPDIR says, so it gets one of its own.
	serve("commit-server", at(commitAddress), "unshare", "--mount", "sh", "-c",
		"mount -t tmpfs tmpfs /tmp && HOME=/tmp TMPDIR=/tmp exec ./argocd --address=127.0.0.1 --metrics-address=127.0.0.1")
	serve("server", at(apiAddress), program, "--namespace=argocd", "--repo-server="+repoAddress,
		"--address=127.0.0.1", "--metrics-address=127.0.0.1", "--insecure", "--disable-auth")
	serve("application-controller", at("127.0.0.1:8082"), program, "--namespace=argocd", "--repo-server="+repoAddress, "--commit-server="+commitAddress)
	serve("applicationset-controller", at("127.0.0.1:7001"), program, "--namespace=argocd", "--argocd-repo-server="+repoAddress,
		"--webhook-addr=127.0.0.1:7000", "--probe-addr=127.0.0.1:7001", "--metrics-addr=127.0.0.1:7002")
	return a
}

// configure installs Argo CD's CRDs and stock settings.
func (a *argoCD) configure(t *testing.T) {
	t.Helper()
	a.hub.Apply(t, "apiVersion: v1\nkind: Namespace\nmetadata: {name: argocd}")
	for _, dir := range []string{"manifests/crds", "manifests/base/config"} {
		a.kubectl(t, "apply", "--server-side", "-k", filepath.Join(source("argocd"), dir))
	}
	a.kubectl(t, "wait", "crd", "--all", "--for=condition=Established", "--timeout="+controlplane.Patience.String())
}

// setBuildOptions sets kustomize's flags. Call it a step ahead, since Argo CD caches what it built with the old ones.
func (a *argoCD) setBuildOptions(t *testing.T, flags string) {
	t.Helper()
	a.kubectl(t, "patch", "configmap/argocd-cm", "--type=merge", "-p", fmt.Sprintf(`{"data": {"kustomize.buildOptions": %q}}`, flags))
}

// kubectl works in Argo CD's namespace.
func (a *argoCD) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	return a.hub.Kubectl(t, "", append([]string{"--namespace=argocd"}, args...)...).Must(t)
}

// command runs Argo CD's own command line, as "argocd app ARGS".
func (a *argoCD) command(t *testing.T, args ...string) controlplane.Result {
	t.Helper()
	return controlplane.Run(t, exec.Command("argocd", append([]string{"--server=" + apiAddress, "--plaintext", "app"}, args...)...))
}

// newSite starts a cluster that Argo CD knows by a name.
func (a *argoCD) newSite(t *testing.T, name string, controllers ...string) site {
	t.Helper()
	s := site{controlplane.Start(t, controlplane.Options{Controllers: true, MoreControllers: controllers}), namespace, "postgres"}
	a.register(t, s, name)
	return s
}

// register adds a cluster to Argo CD, or gives it a new name.
func (a *argoCD) register(t *testing.T, s site, name string) {
	t.Helper()
	address, err := url.Parse(s.Config.Host)
	must(t, err)
	a.hub.Apply(t, fmt.Sprintf(`apiVersion: v1
kind: Secret
metadata: {name: cluster-%s, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}
stringData:
  name: %s
  server: %s
  config: '{"bearerToken": %q, "tlsClientConfig": {"caData": %q}}'
`, address.Port(), name, address, s.Config.BearerToken, base64.StdEncoding.EncodeToString(s.Config.CAData)))
}

func (a *argoCD) newRepository(t *testing.T, name, from string) repository {
	t.Helper()
	return newRepository(t, a.repositories, "git://"+gitAddress, name, from)
}
