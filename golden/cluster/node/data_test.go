//go:build node

package node

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/golden/cluster/node/machine"
	"github.com/lvrender/lvrender/schemas"
)

const rows = "the only copy of the rows"

// database has a filesystem and a raw disk. It checks that both are empty, and writes to them.
const database = `
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: files}
spec: {storageClassName: files, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: raw}
spec: {storageClassName: raw, volumeMode: Block, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: database}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  automountServiceAccountToken: false
  containers:
  - name: database
    image: ` + machine.Image + `
    command: [bash, -ec]
    args:
    - |
      if test -e /files/table || head -c 512 /raw | grep -qa rows; then echo found old data; exit; fi
      echo ` + rows + ` | dd status=none conv=fsync of=/files/table
      echo ` + rows + ` | dd status=none conv=fsync of=/raw
      sync -f /files
      echo wrote to empty disks
      exec sleep infinity
    volumeMounts: [{name: files, mountPath: /files}]
    volumeDevices: [{name: raw, devicePath: /raw}]
  volumes:
  - {name: files, persistentVolumeClaim: {claimName: files}}
  - {name: raw, persistentVolumeClaim: {claimName: raw}}
`

func (s *site) testDataIsWipedOnRelease(t *testing.T) {
	xfs := schemas.ClassDevices{Class: schemas.Class{StorageClassName: "files", FSType: "xfs"}, DevicePaths: []string{blankDisk}}
	in := s.input(volume("db", xfs, block("raw", secondDisk)))
	pvs := s.provision(t, in, blankDisk, secondDisk)

	// The second tenant shows that the disks are of use again, and that it gets nothing of the first.
	for range 2 {
		s.runDatabase(t, func() {
			if got := s.holds(t, blankDisk); got != "xfs" {
				t.Errorf("the disk of the filesystem holds %q, want xfs", got)
			}
			if !s.startsWithRows(t, secondDisk) {
				t.Error("what the pod wrote is not on the raw disk")
			}
			s.plugin(t, "status").Must(t)
		})
		for i, path := range []string{blankDisk, secondDisk} {
			pvs[i] = s.awaitSuccessor(t, path, pvs[i])
		}
		if got := s.holds(t, blankDisk); got != "" {
			t.Errorf("after the release, the disk of the filesystem holds %q", got)
		}
		if s.startsWithRows(t, secondDisk) {
			t.Error("after the release, the raw disk still has the data")
		}
	}
}

// runDatabase calls meanwhile when the pod has written, and then deletes the pod and its claims.
func (s *site) runDatabase(t *testing.T, meanwhile func()) {
	t.Helper()
	defer func() { s.Cluster.Kubectl(t, database, "delete", "--filename", "-").Must(t) }()
	s.startDatabase(t)
	meanwhile()
}

// startDatabase returns when the pod has written.
func (s *site) startDatabase(t *testing.T) {
	t.Helper()
	uid := s.Cluster.Apply(t, database)[2].GetUID()
	var log string
	machine.Patience.Until(t, "the pod has run", func() error {
		if log = s.log(t, "database_"+string(uid)); log == "" {
			return fmt.Errorf("it has logged nothing:\n%s", s.Cluster.Kubectl(t, "", "describe", "pod", "database").Stdout)
		}
		return nil
	})
	if !strings.Contains(log, "wrote to empty disks") {
		t.Fatalf("the pod logged:\n%s", log)
	}
}

// awaitSuccessor returns the available PV that takes the place of a released one.
func (s *site) awaitSuccessor(t *testing.T, path string, old *corev1.PersistentVolume) (next *corev1.PersistentVolume) {
	t.Helper()
	machine.Patience.Until(t, path+" has a new PV", func() error {
		if next = s.pvOn(t, path); next == nil || next.UID == old.UID || next.Status.Phase != corev1.VolumeAvailable {
			return fmt.Errorf("its PV is %v", next)
		}
		return nil
	})
	if next.Name != old.Name {
		t.Errorf("the PV %s came back as %s", old.Name, next.Name)
	}
	return next
}

// startsWithRows reads the disk itself, past every cache.
func (s *site) startsWithRows(t *testing.T, path string) bool {
	t.Helper()
	return strings.HasPrefix(s.Shell(t, `dd status=none iflag=direct bs=4096 count=1 if="$1"`, path), rows)
}
