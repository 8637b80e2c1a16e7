package clustertest

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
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
	answer, failure := t.answer(request)
	if failure != nil {
		status := failure.Status()
		status.APIVersion, status.Kind = "v1", "Status"
		recorder.WriteHeader(int(status.Code))
		answer = status
	}
	if log, ok := answer.(string); ok {
		recorder.Body.WriteString(log)
	} else if err := json.NewEncoder(recorder).Encode(answer); err != nil {
		return nil, err
	}
	return recorder.Result(), nil
}

// address is what a request's path names.
type address struct{ namespace, resource, name string }

func parseAddress(path string) (a address) {
	parts := strings.Split(path, "/")[3:]
	if strings.HasPrefix(path, "/apis/") {
		parts = parts[1:]
	}
	if len(parts) > 2 && parts[0] == "namespaces" {
		a.namespace, parts = parts[1], parts[2:]
	}
	parts = append(parts, "")
	a.resource, a.name = parts[0], parts[1]
	return a
}

func (a address) holds(object *cluster.Object) bool {
	plural, _ := meta.UnsafeGuessKindToResource(object.GroupVersionKind())
	return plural.Resource == a.resource && (a.namespace == "" || a.namespace == object.GetNamespace()) && (a.name == "" || a.name == object.GetName())
}

func (t transport) answer(request *http.Request) (any, *apierrors.StatusError) {
	if t.BeforeRequest != nil {
		if err := t.BeforeRequest(request.Method, request.URL.Path); err != nil {
			if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
				return nil, status
			}
			return nil, apierrors.NewInternalError(err)
		}
	}
	at := parseAddress(request.URL.Path)
	if request.Method == http.MethodGet && at.name == "" {
		return t.list(at, request), nil
	}
	sent := &cluster.Object{}
	if request.Method == http.MethodPost || request.Method == http.MethodPut {
		t.check(json.NewDecoder(request.Body).Decode(sent))
		at.name = sent.GetName()
		sent.SetNamespace(at.namespace)
	}
	resource := schema.GroupResource{Resource: at.resource}
	conflict := apierrors.NewConflict(resource, at.name, errors.New("the object has been modified"))
	i := slices.IndexFunc(t.objects, at.holds)
	switch {
	case request.Method == http.MethodPost && i >= 0:
		return nil, apierrors.NewAlreadyExists(resource, at.name)
	case request.URL.Query().Has("dryRun"):
		return sent, nil
	case request.Method == http.MethodPost:
		t.create(sent)
		t.run(sent)
	case i < 0:
		return nil, apierrors.NewNotFound(resource, at.name)
	case strings.HasSuffix(request.URL.Path, "/"+at.name+"/log"):
		return t.logs[at.name], nil
	case request.Method == http.MethodGet:
		return t.objects[i], nil
	case request.Method == http.MethodPut:
		if version := sent.GetResourceVersion(); version != "" && version != t.objects[i].GetResourceVersion() {
			return nil, conflict
		}
		t.replace(t.objects[i], sent)
	case request.Method == http.MethodDelete:
		var options metav1.DeleteOptions
		t.check(json.NewDecoder(request.Body).Decode(&options))
		if !meets(t.objects[i], options.Preconditions) {
			return nil, conflict
		}
		sent = deleted(t.objects[i])
		t.replace(t.objects[i], sent)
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

func meets(object *cluster.Object, p *metav1.Preconditions) bool {
	return p == nil || (p.UID == nil || *p.UID == object.GetUID()) && (p.ResourceVersion == nil || *p.ResourceVersion == object.GetResourceVersion())
}

func (t transport) list(at address, request *http.Request) *unstructured.UnstructuredList {
	byLabel, err := labels.Parse(request.URL.Query().Get("labelSelector"))
	t.check(err)
	byField, err := fields.ParseSelector(request.URL.Query().Get("fieldSelector"))
	t.check(err)
	list := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "v1", "kind": "List"}}
	for _, object := range t.objects {
		values := fields.Set{}
		for _, requirement := range byField.Requirements() {
			values[requirement.Field] = cluster.Text(object, strings.Split(requirement.Field, ".")...)
		}
		if at.holds(object) && byLabel.Matches(labels.Set(object.GetLabels())) && byField.Matches(values) {
			list.Items = append(list.Items, *object)
		}
	}
	return list
}
