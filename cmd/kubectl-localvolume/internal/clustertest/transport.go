package clustertest

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
)

// transport answers a client's requests from a Server.
type transport struct{ *Server }

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	t.requests.Lock()
	defer t.requests.Unlock()
	recorder := httptest.NewRecorder()
	recorder.Header().Set("Content-Type", "application/json")
	answer, err := t.answer(request)
	if err != nil {
		failure, _ := errors.AsType[*apierrors.StatusError](err)
		status := cmp.Or(failure, apierrors.NewInternalError(err)).Status()
		status.APIVersion, status.Kind = "v1", "Status"
		recorder.WriteHeader(int(status.Code))
		answer = status
	}
	if log, ok := answer.(string); ok {
		recorder.Body.WriteString(log)
	} else {
		t.check(json.NewEncoder(recorder).Encode(answer))
	}
	return recorder.Result(), nil
}

// address matches a request's path. Its groups are the namespace, the resource, the name, and "/log" if that is asked for.
var address = regexp.MustCompile(`^/(?:api|apis/[^/]+)/[^/]+/(?:namespaces/([^/]+)/)?([^/]+)/?([^/]*)(/log)?`)

func (t transport) answer(request *http.Request) (any, error) {
	if t.BeforeRequest != nil {
		if err := t.BeforeRequest(request.Method, request.URL.Path); err != nil {
			return nil, err
		}
	}
	at := address.FindStringSubmatch(request.URL.Path)
	namespace, resource, name, log := at[1], schema.GroupResource{Resource: at[2]}, at[3], at[4] != ""
	objects := slices.DeleteFunc(slices.Clone(t.objects), func(object *cluster.Object) bool {
		plural, _ := meta.UnsafeGuessKindToResource(object.GroupVersionKind())
		return plural.Resource != resource.Resource || namespace != "" && namespace != object.GetNamespace()
	})
	if request.Method == http.MethodGet && name == "" {
		return t.list(objects, request.URL.Query()), nil
	}
	sent := &cluster.Object{}
	if request.Method == http.MethodPost || request.Method == http.MethodPut {
		t.check(json.NewDecoder(request.Body).Decode(sent))
		name = sent.GetName()
		sent.SetNamespace(namespace)
	}
	conflict := apierrors.NewConflict(resource, name, errors.New("the object has been modified"))
	i := slices.IndexFunc(objects, func(object *cluster.Object) bool { return object.GetName() == name })
	switch {
	case request.Method == http.MethodPost && i >= 0:
		return nil, apierrors.NewAlreadyExists(resource, name)
	case request.URL.Query().Has("dryRun"):
		return sent, nil
	case request.Method == http.MethodPost:
		t.create(sent)
		t.run(sent)
	case i < 0:
		return nil, apierrors.NewNotFound(resource, name)
	case log:
		return t.logs[name], nil
	case request.Method == http.MethodGet:
		return objects[i], nil
	case request.Method == http.MethodPut:
		if version := sent.GetResourceVersion(); version != "" && version != objects[i].GetResourceVersion() {
			return nil, conflict
		}
		t.replace(objects[i], sent)
	case request.Method == http.MethodDelete:
		var options metav1.DeleteOptions
		t.check(json.NewDecoder(request.Body).Decode(&options))
		if p := options.Preconditions; p != nil && (*p.UID != objects[i].GetUID() || *p.ResourceVersion != objects[i].GetResourceVersion()) {
			return nil, conflict
		}
		sent = objects[i].DeepCopy()
		sent.SetDeletionTimestamp(new(metav1.Now()))
		t.replace(objects[i], sent)
	default:
		return nil, apierrors.NewMethodNotSupported(resource, request.Method)
	}
	if t.Writes = append(t.Writes, request.Method+" "+cluster.Title(sent)); t.AfterWrite != nil {
		t.AfterWrite()
	}
	return sent, nil
}

// run hands a new pod to the Host.
func (t transport) run(object *cluster.Object) {
	if object.GetKind() != "Pod" || t.Host == nil {
		return
	}
	object.SetCreationTimestamp(metav1.Now())
	var read cluster.Reader
	log, phase := t.Host(cluster.As[corev1.Pod](&read, object))
	t.check(read.Err)
	t.logs[object.GetName()], object.Object["status"] = log, map[string]any{"phase": string(phase)}
}

func (t transport) list(objects []*cluster.Object, query url.Values) *unstructured.UnstructuredList {
	byLabel, err := labels.Parse(query.Get("labelSelector"))
	t.check(err)
	byField, err := fields.ParseSelector(query.Get("fieldSelector"))
	t.check(err)
	list := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "v1", "kind": "List"}}
	for _, object := range objects {
		values := fields.Set{}
		for _, requirement := range byField.Requirements() {
			values[requirement.Field] = cluster.Text(object, strings.Split(requirement.Field, ".")...)
		}
		if byLabel.Matches(labels.Set(object.GetLabels())) && byField.Matches(values) {
			list.Items = append(list.Items, *object)
		}
	}
	return list
}
