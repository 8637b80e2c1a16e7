//go:build node

package node

import (
	"os"
	"testing"

	"github.com/lvrender/lvrender/golden/cluster/node/machine"
	"github.com/lvrender/lvrender/schemas"
)

func TestMain(m *testing.M) { os.Exit(machine.Main(m)) }

// TestNode boots the machine once. Its subtests take turns, and each can run alone.
func TestNode(t *testing.T) {
	m := machine.Boot(t, disks)
	furnish(t, m)
	newSite(t, m).run(t)
}

func (s *site) run(t *testing.T) {
	t.Logf("the diskmaker is taken to be of release %s", s.release)
	for _, test := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"Discovery", s.testDiscovery},
		{"DataIsWipedOnRelease", s.testDataIsWipedOnRelease},
		{"ForceWipe", s.testForceWipe},
		{"RetireErase", s.testRetireErase},
		{"RetireKeepData", s.testRetireKeepData},
		{"Recycle", s.testRecycle},
		{"Plans", s.testPlans},
		{"HandWrittenPV", s.testHandWrittenPV},
		{"VanishedLink", s.testVanishedLink},
		{"Reinstall", s.testReinstall},
		// These pull a disk out, after which the kernel may give it another name.
		{"RetireGone", s.testRetireGone},
		{"Gate", s.testGate},
		{"DeadDisk", s.testDeadDisk},
		{"Replace", s.testReplace},
		// This leaves the machine with other disks, and so comes last.
		{"Reboot", s.testReboot},
	} {
		t.Run(test.name, func(t *testing.T) {
			defer s.reset(t)
			defer func() {
				if t.Failed() {
					t.Logf("the end of the diskmaker's log:\n%s", s.log(t, schemas.ManagerDaemonSet))
				}
			}()
			test.run(t)
		})
	}
}
