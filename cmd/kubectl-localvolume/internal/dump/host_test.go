package dump

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTheScriptAnswersWholeAndThenWaits(t *testing.T) {
	// These stand in for the node's programs. A node may have no by-path directory.
	const programs = `
lsblk() { echo 'lsblk: sdc: failed to get device path' >&2; echo '{"blockdevices": [{"name": "sdb"}]}'; }
ls() { echo 'lrwxrwxrwx 1 root root 9 Jan 1 10:00 wwn-0x5000c500a0000001 -> ../../sdb'; echo 'ls: cannot access by-path' >&2; return 2; }
sleep() { printf 'waited for %s' "$1"; }
`
	output, err := exec.CommandContext(t.Context(), "sh", "-c", programs+script).Output()
	answer, waited := strings.CutSuffix(string(output), "waited for 3")
	if err != nil || !waited {
		t.Fatalf("it must wait last, and succeed; it gave %v after\n%s", err, output)
	}
	devices, links, err := hostFiles(answer, nil)
	if err != nil || !strings.HasPrefix(devices, "lsblk: sdc: failed") || !strings.Contains(devices, `"name": "sdb"`) || !strings.Contains(links, "lrwxrwxrwx wwn-0x5000c500a0000001 -> ../../sdb\n") {
		t.Errorf("got the error %v, and\n%s%s", err, devices, links)
	}
}
