//go:build node

package node

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/node/machine"
	"github.com/lvrender/lvrender/schemas"
)

func (s *site) testGate(t *testing.T) {
	in := s.input(volume("db", block("db", blankDisk, secondDisk)))
	in.config.Spec.Gate = &schemas.Gate{Image: s.importOurImage(t)}
	putBack := s.pull(t, secondDisk)
	defer putBack()
	s.provision(t, in, blankDisk)

	machine.Patience.Until(t, "the gate names the disk that it waits for", func() error {
		log := s.log(t, schemas.GateName)
		if job := s.gateJob(t); job.Status.Succeeded > 0 {
			t.Fatalf("the gate has passed though a disk is missing:\n%s", log)
		}
		if !strings.Contains(log, filepath.Base(secondDisk)) {
			return fmt.Errorf("it has logged:\n%s\n%s", log, s.Cluster.Kubectl(t, "", "describe", "pods", "--namespace", namespace, "--selector", "app="+schemas.GateName).Stdout)
		}
		return nil
	})
	waiting := s.gateJob(t)
	s.settle(t)
	if s.gateJob(t).Status.Succeeded > 0 {
		t.Fatalf("the gate has passed though a disk is missing:\n%s", s.log(t, schemas.GateName))
	}

	// Nothing in the cluster is touched from here on: the disk alone must open the gate.
	putBack()
	machine.Patience.Until(t, "the gate has passed", func() error {
		if s.gateJob(t).Status.Succeeded == 0 {
			return fmt.Errorf("it has logged:\n%s", s.log(t, schemas.GateName))
		}
		return nil
	})
	if s.pvOn(t, secondDisk) == nil {
		t.Error("the gate has passed before the disk had its PV")
	}
	t.Logf("the gate logged:\n%s", s.log(t, schemas.GateName))

	s.sync(t, in)
	if again := s.gateJob(t); again.UID != waiting.UID || again.Status.Succeeded == 0 {
		t.Error("an unchanged sync has started the gate again")
	}
}

// importOurImage builds the image as a release does, gives it to the node and returns its name.
func (s *site) importOurImage(t *testing.T) string {
	t.Helper()
	root := controlplane.Root(t)
	controlplane.Run(t, exec.Command("make", "-C", root, "image", "IMAGE_PLATFORMS=linux/amd64")).Must(t)
	s.Import(t, filepath.Join(root, "dist", "lvrender-image-linux-amd64.tar"))
	return strings.TrimSpace(s.Shell(t, "ctr --namespace k8s.io images list --quiet | grep ^localhost/lvrender:"))
}

func (s *site) gateJob(t *testing.T) batchv1.Job {
	t.Helper()
	jobs, err := s.Cluster.Client.BatchV1().Jobs(namespace).List(t.Context(), metav1.ListOptions{})
	must(t, err)
	if len(jobs.Items) != 1 {
		t.Fatalf("there are %d Jobs, want the gate alone", len(jobs.Items))
	}
	return jobs.Items[0]
}
