// Package clustertest is an API server in memory, for the plugin's quick tests.
//
// It keeps the rules that the plugin's safety rests on: resource versions, UIDs
// and finalizers. It validates nothing and runs no controller, so the tests in
// golden/cluster/plugin, on a real control plane, remain the judge of the rest.
package clustertest

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/flowcontrol"
	"sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
)

// Server holds a cluster's objects. Its methods name one as Kind/name. Only its client is safe for concurrent use.
type Server struct {
	// Writes is the client's writes that succeeded, such as "PUT PersistentVolume/a".
	Writes []string
	// BeforeRequest stands in for other clients. It gets the HTTP method and the path, and an error fails the request.
	BeforeRequest func(method, path string) error
	// AfterWrite stands in for controllers.
	AfterWrite func()
	// Host stands in for the kubelets. It gets each pod that the client makes, and returns its log and its phase.
	Host func(pod *corev1.Pod) (log string, phase corev1.PodPhase)

	requests sync.Mutex
	logs     map[string]string
	t        testing.TB
	objects  []*cluster.Object
	version  int
}

// New returns a server that holds the objects in the YAML streams.
func New(t testing.TB, streams ...string) *Server {
	s := &Server{t: t, logs: map[string]string{}}
	s.Add(streams...)
	return s
}

// Client returns a client for the default namespace of local storage. It opens no connection.
func (s *Server) Client() *cluster.Client {
	client, err := cluster.New(&rest.Config{
		Host: "http://cluster.invalid", Transport: transport{s}, RateLimiter: flowcontrol.NewFakeAlwaysRateLimiter(),
	}, schemas.DefaultNamespace)
	s.check(err)
	return &client
}

// Add creates objects, with any status, UID and deletion time that they have.
func (s *Server) Add(streams ...string) {
	for _, stream := range streams {
		for document := range strings.SplitSeq(stream, "\n---\n") {
			object := &cluster.Object{}
			s.check(yaml.Unmarshal([]byte(document), object))
			s.create(object)
		}
	}
}

// Forbid refuses one method on the paths that end in a suffix, as RBAC does.
func (s *Server) Forbid(method, suffix string) {
	s.BeforeRequest = func(asked, path string) error {
		if asked == method && strings.HasSuffix(path, suffix) {
			return apierrors.NewForbidden(schema.GroupResource{Resource: suffix}, "", errors.New("no role allows it"))
		}
		return nil
	}
}

// All returns the stored objects of a kind. They must not be changed.
func (s *Server) All(kind string) []*cluster.Object {
	return slices.DeleteFunc(slices.Clone(s.objects), func(object *cluster.Object) bool { return object.GetKind() != kind })
}

// Get returns a stored object, or nil. It must not be changed.
func (s *Server) Get(title string) *cluster.Object {
	for _, object := range s.objects {
		if cluster.Title(object) == title {
			return object
		}
	}
	return nil
}

// Patch applies a JSON merge patch that is written in YAML.
func (s *Server) Patch(title, patch string) {
	stored := s.Get(title)
	if stored == nil {
		s.t.Fatalf("there is no %s", title)
	}
	before, err := stored.MarshalJSON()
	s.check(err)
	changes, err := yaml.YAMLToJSON([]byte(patch))
	s.check(err)
	after, err := jsonpatch.MergePatch(before, changes)
	s.check(err)
	patched := &cluster.Object{}
	s.check(patched.UnmarshalJSON(after))
	s.replace(stored, patched)
}

// Delete deletes an object, which stays for as long as it has a finalizer.
func (s *Server) Delete(title string) {
	s.Patch(title, "metadata: {deletionTimestamp: 2026-01-01T00:00:00Z}")
}

// Purge removes an object in spite of its finalizers.
func (s *Server) Purge(title string) {
	s.Patch(title, "metadata: {finalizers: null, deletionTimestamp: 2026-01-01T00:00:00Z}")
}

func (s *Server) create(object *cluster.Object) {
	s.stamp(object)
	if object.GetUID() == "" {
		object.SetUID(types.UID(fmt.Sprint("uid-", s.version)))
	}
	s.objects = append(s.objects, object)
}

func (s *Server) replace(stored, next *cluster.Object) {
	s.stamp(next)
	i := slices.Index(s.objects, stored)
	if s.objects[i] = next; next.GetDeletionTimestamp() != nil && len(next.GetFinalizers()) == 0 {
		s.objects = slices.Delete(s.objects, i, i+1)
	}
}

func (s *Server) stamp(object *cluster.Object) {
	s.version++
	object.SetResourceVersion(strconv.Itoa(s.version))
}

func (s *Server) check(err error) {
	if err != nil {
		s.t.Fatal(err)
	}
}

// Change patches each object that is named, and purges one whose patch is "".
func (s *Server) Change(changes map[string]string) {
	for title, patch := range changes {
		if patch == "" {
			s.Purge(title)
		} else {
			s.Patch(title, patch)
		}
	}
}
