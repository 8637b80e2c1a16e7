package controlplane

import (
	"errors"
	"net"
	"os"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// Options says what runs beside etcd and kube-apiserver.
type Options struct {
	// Controllers runs the DaemonSet, garbage collector, PV binder, PV and claim
	// protection, namespace, service account and root CA controllers.
	Controllers bool
	// MoreControllers names others to run with them, such as "deployment-controller".
	MoreControllers []string
	// APIServerFlags are added to kube-apiserver's own.
	APIServerFlags []string
	// Scheduler runs kube-scheduler, for a test that has a real kubelet.
	Scheduler bool
	// Addresses are named in the serving certificate, for clients that reach
	// loopback under another address.
	Addresses []net.IP
}

// Cluster is a running control plane. Its one addition to an empty Kubernetes
// is OpenShift's priority class openshift-user-critical. The clients and the
// kubeconfig are an administrator's.
type Cluster struct {
	Config  *rest.Config
	Client  kubernetes.Interface
	Dynamic dynamic.Interface
	// Kubeconfig is the path of a kubeconfig file.
	Kubeconfig string

	bin, dir  string
	mapper    meta.ResettableRESTMapper
	processes []*process
}

// Start launches a cluster that stops when the test ends.
func Start(t testing.TB, opts Options) *Cluster {
	t.Helper()
	c, err := Launch(opts)
	if err != nil {
		t.Fatalf("cannot start a control plane: %v", err)
	}
	t.Cleanup(c.Stop)
	return c
}

// Launch starts a cluster and waits until it serves. The caller must stop it.
func Launch(opts Options) (*Cluster, error) {
	bin, err := Programs()
	if err != nil {
		return nil, err
	}
	for attempt := 1; ; attempt++ {
		dir, err := os.MkdirTemp("", "lvrender-cluster-")
		if err != nil {
			return nil, err
		}
		c := &Cluster{bin: bin, dir: dir}
		if err = c.startServers(opts); err == nil {
			return c, nil
		}
		c.Stop()
		if !errors.Is(err, errExited) || attempt == 3 {
			return nil, err
		}
	}
}

// Stop kills the servers and removes their files.
func (c *Cluster) Stop() {
	for _, p := range slices.Backward(c.processes) {
		p.kill()
	}
	_ = os.RemoveAll(c.dir)
}
