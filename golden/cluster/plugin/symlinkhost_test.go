package plugin

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// standInHost plays the pod that removes a symlink, when the plugin asks after it. It reports whether it has answered the request.
// The retire package's tests run the pod's real script.
func (s *site) standInHost(t *testing.T, w http.ResponseWriter, request *http.Request) bool {
	_, name, _ := strings.Cut(request.URL.Path, "/pods/")
	name, log := strings.CutSuffix(name, "/log")
	if request.Method != http.MethodGet || !strings.HasPrefix(name, "localvolume-host-") {
		return false
	}
	pods := s.Client.CoreV1().Pods(s.name)
	pod, err := pods.Get(t.Context(), name, metav1.GetOptions{})
	if err != nil || pod.Spec.Containers[0].VolumeMounts[0].ReadOnly {
		return false
	}
	phase := corev1.PodSucceeded
	s.diskmaker.mutex.Lock()
	defer s.diskmaker.mutex.Unlock()
	for _, d := range s.diskmaker.disks {
		switch {
		case d.node != pod.Spec.NodeName || !slices.Contains(pod.Spec.Containers[0].Args, d.symlink):
		case d.dead:
			d.symlink = ""
		default:
			phase = corev1.PodFailed
		}
	}
	if log {
		w.WriteHeader(http.StatusOK)
	} else if _, err := pods.Patch(t.Context(), name, types.MergePatchType, fmt.Appendf(nil, `{"status":{"phase":%q}}`, phase), metav1.PatchOptions{}, "status"); err != nil {
		t.Error(err)
	}
	return log
}
