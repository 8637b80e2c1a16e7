package plugin

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// result is one run of the plugin, with the writes that it attempted as "METHOD path".
type result struct {
	controlplane.Result
	writes []string
}

// gate sees each write before the server does, numbered from 1, and says whether to let it through.
type gate func(n int, write string) bool

// stopAt fails a write and all after it, which to the cluster is a crash just before it.
func stopAt(stop int) gate { return func(n int, _ string) bool { return n < stop } }

func (s *site) run(t *testing.T, args ...string) result {
	t.Helper()
	return s.runThrough(t, func(int, string) bool { return true }, args...)
}

// runThrough runs the plugin, with its command's account, through a proxy on loopback.
// The proxy also cuts pages short, so that a list that is not read to its end fails a test.
func (s *site) runThrough(t *testing.T, pass gate, args ...string) (r result) {
	t.Helper()
	account := args[0]
	if account == "hardware" && !slices.Contains(args, "--dir") {
		account = "status"
	}
	transport, err := rest.TransportFor(s.accounts[account])
	must(t, err)
	server, err := url.Parse(s.Config.Host)
	must(t, err)
	forward := &httputil.ReverseProxy{Transport: transport, Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(server) }}
	var mutex sync.Mutex
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		mutex.Lock()
		defer mutex.Unlock()
		if query := request.URL.Query(); query.Has("limit") {
			query.Set("limit", "10")
			request.URL.RawQuery = query.Encode()
		} else if strings.HasSuffix(request.URL.Path, "/persistentvolumes") {
			t.Errorf("%s %s asks for no page", request.Method, request.URL)
		}
		if request.Method != http.MethodGet {
			write := request.Method + " " + request.URL.Path
			if r.writes = append(r.writes, write); !pass(len(r.writes), write) {
				http.Error(w, "stopped by the test", http.StatusInternalServerError)
				return
			}
		}
		if !s.standInHost(t, w, request) {
			forward.ServeHTTP(w, request)
		}
	}))
	defer proxy.Close()
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, controlplane.WriteKubeconfig(&rest.Config{Host: proxy.URL}, kubeconfig))
	ran := controlplane.Run(t, s.Command(controlplane.Build(t, "cmd/kubectl-localvolume"),
		append([]string{"--kubeconfig", kubeconfig, "--namespace", s.name}, args...)...))
	mutex.Lock()
	defer mutex.Unlock()
	if r.Result = ran; r.Code == 2 && r.Stdout != "" {
		t.Errorf("a failed run printed to stdout:\n%s", r.Stdout)
	}
	t.Logf("%s\n%s%s", strings.Join(args, " "), r.Stderr, r.Stdout)
	return r
}

// expect checks the exit code, and that each phrase was printed. Runs of spaces count as one.
func (r result) expect(t *testing.T, code int, phrases ...string) result {
	t.Helper()
	if r.Code != code {
		t.Fatalf("exit code %d, want %d", r.Code, code)
	}
	printed := strings.Join(strings.Fields(r.Stdout+"\n"+r.Stderr), " ")
	for _, phrase := range phrases {
		if !strings.Contains(printed, phrase) {
			t.Errorf("%q was not printed", phrase)
		}
	}
	return r
}

func (r result) wroteNothing(t *testing.T) result {
	t.Helper()
	if len(r.writes) > 0 {
		t.Errorf("wrote %v", r.writes)
	}
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func toYAML(t *testing.T, objects ...*object) (text string) {
	t.Helper()
	for _, o := range objects {
		document, err := yaml.Marshal(o.Object)
		must(t, err)
		text += "---\n" + string(document)
	}
	return text
}
