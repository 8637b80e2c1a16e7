package controlplane

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var controllers = []string{
	"daemonset-controller",
	"garbage-collector-controller",
	"namespace-controller",
	"persistentvolume-binder-controller",
	"persistentvolume-protection-controller",
	"persistentvolumeclaim-protection-controller",
	"root-ca-certificate-publisher-controller",
	"serviceaccount-controller",
}

func (c *Cluster) startServers(opts Options) error {
	ports, err := freePorts(3)
	if err != nil {
		return err
	}
	etcd, peer := fmt.Sprint("127.0.0.1:", ports[0]), fmt.Sprint("127.0.0.1:", ports[1])
	if err := c.writeCredentials(fmt.Sprint("https://127.0.0.1:", ports[2]), opts.Addresses); err != nil {
		return err
	}
	if err := c.startEtcd(etcd, peer); err != nil {
		return err
	}
	if err := c.startAPIServer(etcd, ports[2], opts.APIServerFlags); err != nil {
		return err
	}
	// Priority admission refuses the diskmaker's pods without it.
	class := &schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: "openshift-user-critical"}, Value: 1_000_000_000}
	if _, err := c.Client.SchedulingV1().PriorityClasses().Create(context.Background(), class, metav1.CreateOptions{}); err != nil {
		return err
	}
	if opts.Scheduler {
		// Pods wait for the scheduler, so nothing else has to.
		started := func() error { return nil }
		if err := c.spawn("kube-scheduler", started, "--kubeconfig="+c.Kubeconfig, "--leader-elect=false", "--secure-port=0"); err != nil {
			return err
		}
	}
	if !opts.Controllers {
		return nil
	}
	return c.startControllers(slices.Concat(controllers, opts.MoreControllers))
}

func (c *Cluster) startEtcd(addr, peer string) error {
	return c.spawn("etcd", Listening("tcp", addr),
		"--data-dir="+filepath.Join(c.dir, "etcd"),
		"--listen-client-urls=http://"+addr,
		"--advertise-client-urls=http://"+addr,
		"--listen-peer-urls=http://"+peer,
		"--initial-advertise-peer-urls=http://"+peer,
		"--initial-cluster=default=http://"+peer,
		"--unsafe-no-fsync",
	)
}

func (c *Cluster) startAPIServer(etcd string, port int, flags []string) error {
	ready := func() error {
		ctx, cancel := context.WithTimeout(context.Background(), Patience)
		defer cancel()
		if err := c.Client.Discovery().RESTClient().Get().AbsPath("/readyz").Do(ctx).Error(); err != nil {
			return err
		}
		_, err := c.Client.CoreV1().Namespaces().Get(ctx, metav1.NamespaceDefault, metav1.GetOptions{})
		return err
	}
	return c.spawn("kube-apiserver", ready, append([]string{
		"--etcd-servers=http://" + etcd,
		"--bind-address=127.0.0.1",
		"--advertise-address=127.0.0.1",
		fmt.Sprint("--secure-port=", port),
		// Endpoints may not hold a loopback address.
		"--endpoint-reconciler-type=none",
		"--tls-cert-file=" + filepath.Join(c.dir, certFile),
		"--tls-private-key-file=" + filepath.Join(c.dir, keyFile),
		"--token-auth-file=" + filepath.Join(c.dir, tokenFile),
		"--authorization-mode=RBAC",
		"--service-account-issuer=https://kubernetes.default.svc",
		"--service-account-key-file=" + filepath.Join(c.dir, signingKeyFile),
		"--service-account-signing-key-file=" + filepath.Join(c.dir, signingKeyFile),
		"--service-cluster-ip-range=10.96.0.0/16",
		"--allow-privileged",
		// No node controller runs to lift the not-ready taint from a new Node.
		"--disable-admission-plugins=TaintNodesByCondition",
		"--enable-priority-and-fairness=false",
	}, flags...)...)
}

func (c *Cluster) startControllers(names []string) error {
	// The controller manager serves no port here, so its first work is the sign.
	ready := func() error {
		_, err := c.Client.CoreV1().ServiceAccounts(metav1.NamespaceDefault).Get(context.Background(), "default", metav1.GetOptions{})
		return err
	}
	return c.spawn("kube-controller-manager", ready,
		"--kubeconfig="+c.Kubeconfig,
		"--controllers="+strings.Join(names, ","),
		"--root-ca-file="+filepath.Join(c.dir, certFile),
		"--flex-volume-plugin-dir="+filepath.Join(c.dir, "flex"),
		"--leader-elect=false",
		"--secure-port=0",
		"--kube-api-qps=500",
		"--kube-api-burst=1000",
		"--pvclaimbinder-sync-period=1s",
	)
}
