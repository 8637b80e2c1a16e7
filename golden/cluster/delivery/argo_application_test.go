//go:build argo

package delivery

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// application is an Application, which need not exist yet.
type application struct {
	*argoCD
	name string
}

// state is what the tests read of an Application.
type state struct {
	Metadata struct{ Finalizers []string }
	// Operation is a sync that was asked for and has not ended.
	Operation *struct{}
	Status    struct {
		Sync           struct{ Status, Revision string }
		Health         struct{ Status string }
		OperationState struct{ Phase, Message string }
		Conditions     []condition
		Resources      []resource
		SourceHydrator struct {
			CurrentOperation struct{ Phase, Message, DrySHA, HydratedSHA string }
		}
	}
}

type condition struct{ Type, Message string }

type resource struct {
	Kind, Name      string
	RequiresPruning bool
}

// leftOver returns the objects that the cluster has and Git does not.
func (s state) leftOver() (names []string) {
	for _, r := range s.Status.Resources {
		if r.RequiresPruning {
			names = append(names, r.Kind+"/"+r.Name)
		}
	}
	return names
}

// deploy applies an example's Application under another name, for a cluster that Argo CD knows.
func (a *argoCD) deploy(t *testing.T, r repository, name, cluster string) application {
	t.Helper()
	a.hub.Apply(t, r.manifest(t, "application.yaml", "name: local-storage", "name: "+name, "server: https://kubernetes.default.svc", "name: "+cluster))
	return application{a, name}
}

func (a *argoCD) client(resource string) dynamic.ResourceInterface {
	return a.hub.Dynamic.Resource(schema.GroupVersionResource{Group: "argoproj.io", Version: "v1alpha1", Resource: resource}).Namespace("argocd")
}

// ask sets one of the annotations by which a Git server's webhook tells Argo CD of a push.
func (a *argoCD) ask(t *testing.T, resource, name, annotation, value string) error {
	patch := fmt.Appendf(nil, `{"metadata": {"annotations": {"argocd.argoproj.io/%s": %q}}}`, annotation, value)
	_, err := a.client(resource).Patch(t.Context(), name, types.MergePatchType, patch, metav1.PatchOptions{})
	return err
}

func (app application) state(t *testing.T) (s state, err error) {
	live, err := app.client("applications").Get(t.Context(), app.name, metav1.GetOptions{})
	if err != nil {
		return s, err
	}
	text, err := live.MarshalJSON()
	return s, errors.Join(err, json.Unmarshal(text, &s))
}

// await refreshes the Application until its state is as wanted. Without a refresh, Argo CD takes minutes
// to see a push, and a first sync can stay Progressing on a stale view of a new CRD.
func (app application) await(t *testing.T, what string, wanted func(state) bool) {
	t.Helper()
	pace.Until(t, app.name+" "+what, func() error {
		s, err := app.state(t)
		if err != nil || wanted(s) {
			return err
		}
		brief := s.Status
		brief.Resources = nil
		return errors.Join(fmt.Errorf("it is %+v, with %v left over", brief, s.leftOver()), app.ask(t, "applications", app.name, "refresh", "normal"))
	})
}

// awaitSynced returns when the cluster is as the commit says, and Argo CD is at rest.
func (app application) awaitSynced(t *testing.T, commit string) {
	t.Helper()
	app.await(t, "is synced and healthy at "+commit, func(s state) bool {
		return s.Status.Sync.Revision == commit && s.Status.Sync.Status == "Synced" && s.Status.Health.Status == "Healthy" &&
			s.Operation == nil && len(s.Status.Conditions) == 0
	})
}

// awaitWaiting returns when a sync is under way, and gives this as its reason for not going on.
func (app application) awaitWaiting(t *testing.T, reason string) {
	t.Helper()
	app.await(t, "has a sync that says "+reason, func(s state) bool { return s.waits(reason) })
}

func (s state) waits(reason string) bool {
	return s.Status.OperationState.Phase == "Running" && strings.Contains(s.Status.OperationState.Message, reason)
}

// awaitCondition returns when the Application reports a problem.
func (app application) awaitCondition(t *testing.T, kind, phrase string) {
	t.Helper()
	app.await(t, "has a "+kind+" about "+phrase, func(s state) bool { return s.has(kind, phrase) })
}

func (s state) has(kind, phrase string) bool {
	return slices.ContainsFunc(s.Status.Conditions, func(c condition) bool { return c.Type == kind && strings.Contains(c.Message, phrase) })
}

func (app application) awaitGone(t *testing.T) {
	t.Helper()
	pace.Until(t, app.name+" is gone", func() error {
		if _, err := app.state(t); !apierrors.IsNotFound(err) {
			return errors.Join(errors.New("it is there"), err)
		}
		return nil
	})
}

// do runs "argocd app VERB NAME FLAGS".
func (app application) do(t *testing.T, verb string, flags ...string) {
	t.Helper()
	app.command(t, append([]string{verb, app.name}, flags...)...).Must(t)
}

// terminate ends the sync that is under way, unless it ends by itself first.
func (app application) terminate(t *testing.T) {
	t.Helper()
	if r := app.command(t, "terminate-op", app.name); !strings.Contains(r.Stderr, "No operation is in progress") {
		r.Must(t)
	}
	app.await(t, "has ended its sync", func(s state) bool { return s.Operation == nil })
}

// sync applies every object, even if Argo CD sees no difference.
func (app application) sync(t *testing.T) {
	t.Helper()
	app.do(t, "sync", "--prune", fmt.Sprint("--timeout=", pace.Limit.Seconds()))
}

// takeOver follows the manual, for an Application whose objects have the tracking marks of another.
func (s site) takeOver(t *testing.T, app application, commit string) {
	t.Helper()
	app.await(t, "refuses the other's objects", func(s state) bool { return strings.Contains(s.Status.OperationState.Message, "Shared resource found") })
	app.terminate(t)
	controlplane.Run(t, s.Command("kubectl-localvolume", "adopt", "--yes")).Must(t)
	// Argo CD must have seen the marks go.
	app.await(t, "shares nothing", func(s state) bool { return !s.has("SharedResourceWarning", "") })
	app.sync(t)
	app.awaitSynced(t, commit)
}
