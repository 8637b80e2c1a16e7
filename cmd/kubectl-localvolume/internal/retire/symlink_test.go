package retire_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/retire"
)

// The pod's own script runs here, on a file in a temporary directory.
func TestGoneRemovesOnlyASymlinkThatLeadsNowhere(t *testing.T) {
	dangling := func(name string) error { return os.Symlink(name+"-absent", name) }
	for name, c := range map[string]struct {
		state
		create func(name string) error
		stays  string
	}{
		"it leads nowhere":   {create: dangling},
		"it is gone already": {create: func(string) error { return nil }},
		"it leads somewhere": {create: func(name string) error { return os.Symlink(filepath.Dir(name), name) }, stays: "still leads to"},
		"it is a file":       {create: func(name string) error { return os.WriteFile(name, nil, 0o600) }, stays: "still leads to"},
		"it is elsewhere":    {patched("spec: {local: {path: /mnt/local-storage/../wwn-a}}"), dangling, "not under /mnt/local-storage/"},
		"the node is down":   {state{patch: map[string]string{"Node/n1": "status: {conditions: [{type: Ready, status: Unknown}]}"}}, dangling, "not ready"},
		"force wipe":         {state{add: []string{forces("/dev/disk/by-path/slot-1")}}, dangling, "keeps force wipe"},
	} {
		t.Run(name, func(t *testing.T) {
			s, link := newSite(t, c.state), filepath.Join(t.TempDir(), "a $link")
			if err := c.create(link); err != nil {
				t.Fatal(err)
			}
			s.Host = func(pod *corev1.Pod) (string, corev1.PodPhase) {
				args := pod.Spec.Containers[0].Args
				if pod.Spec.NodeName != "n1" || args[4] != "/mnt/local-storage/fast/wwn-a" {
					t.Errorf("node %s runs %q", pod.Spec.NodeName, args)
				}
				out, err := exec.CommandContext(t.Context(), "sh", "-c", strings.ReplaceAll(args[2], "$$", "$"), "sh", link).CombinedOutput()
				if err != nil {
					return string(out), corev1.PodFailed
				}
				return string(out), corev1.PodSucceeded
			}
			summary, complete := s.run(s.accepted(onlyA(retire.Gone)))
			_, err := os.Lstat(link)
			if stays := c.stays != ""; !complete || stays != (err == nil) || stays != strings.Contains(summary, "run on node n1: rm /mnt/") || !strings.Contains(summary, c.stays) {
				t.Errorf("the link: %v; the run: %s", err, summary)
			}
		})
	}
}
