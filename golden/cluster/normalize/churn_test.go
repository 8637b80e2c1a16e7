package normalize

import (
	"bufio"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// These mirror the JSON of "lvrender churn".
type (
	churnSummary struct {
		Causes  []string
		Objects []churned
	}
	churned struct {
		Kind, Name                                 string
		Revisions, Updates, Rollouts, StatusWrites int
		Causes                                     []cause
		MostChanged, StatusChanged                 []changedField
	}
	cause struct {
		Name             string
		Updates          int
		Fields, Managers []string
	}
	changedField struct {
		Path    string
		Updates int
	}
)

// churnOf summarises a stream that has a cause of churn.
func churnOf(t *testing.T, stream string) (summary churnSummary) {
	t.Helper()
	result := controlplane.Lvrender(t, stream, "churn", "--format", "json")
	if err := json.Unmarshal([]byte(result.Stdout), &summary); err != nil || result.Code != 1 || result.Stderr != "" {
		t.Fatalf("lvrender churn: %v: %+v", err, result)
	}
	return summary
}

// TestChurnOnRealRevisions has the server write the managed fields, and kubectl print them.
func TestChurnOnRealRevisions(t *testing.T) {
	const (
		service    = "---\n{apiVersion: v1, kind: Service, metadata: {name: contested}, spec: {ports: [{name: web, port: 80, targetPort: %s}]}}"
		deployment = `---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: %s}, spec: {selector: {matchLabels: {app: a}},
  template: {metadata: {labels: {app: a}}, spec: {tolerations: %s, containers: [{name: main, image: "main:%d"}]}}}}`
	)
	var stream strings.Builder
	write := func(manager, manifest string) {
		object := controlplane.Objects(t, manifest)[0]
		options := metav1.ApplyOptions{FieldManager: manager, Force: true}
		if _, err := cluster.Resource(t, object).Apply(t.Context(), object.GetName(), object, options); err != nil {
			t.Fatal(err)
		}
		stream.WriteString(cluster.Kubectl(t, "", "get", object.GetKind(), object.GetName(), "-o", "yaml", "--show-managed-fields").Must(t))
	}
	for i := range 3 {
		write([]string{"applier", "operator"}[i%2], fmt.Sprintf(service, []string{"8080", "web"}[i%2]))
		write("operator", fmt.Sprintf(deployment, "shuffled", []string{"[{key: a}, {key: b}]", "[{key: b}, {key: a}]"}[i%2], 1))
		write([]string{"old", "new", "new"}[i], fmt.Sprintf(deployment, "upgraded", "[]", i))
	}

	port := []string{"spec.ports[name=web].targetPort"}
	want := []churned{
		{Kind: "Deployment", Name: "shuffled", Revisions: 3, Updates: 2, Rollouts: 2, Causes: []cause{
			{Name: "reordered", Updates: 2, Fields: []string{"spec.template.spec.tolerations"}},
		}},
		{Kind: "Deployment", Name: "upgraded", Revisions: 3, Updates: 2, Rollouts: 2, Causes: []cause{}, MostChanged: []changedField{
			{Path: "spec.template.spec.containers[name=main].image", Updates: 2},
		}},
		{Kind: "Service", Name: "contested", Revisions: 3, Updates: 2, MostChanged: []changedField{{Path: port[0], Updates: 2}}, Causes: []cause{
			{Name: "flip-flop", Updates: 1, Fields: port},
			{Name: "two-writers", Updates: 1, Fields: port, Managers: []string{"applier", "operator"}},
		}},
	}
	if diff := cmp.Diff(want, churnOf(t, stream.String()).Objects); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// TestChurnReadsKubectlsWatch takes the stream as kubectl prints it, event by event.
func TestChurnReadsKubectlsWatch(t *testing.T) {
	const manifest = "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: watched}, data: {mode: %s}}"
	for _, format := range []string{"json", "yaml"} {
		t.Run(format, func(t *testing.T) {
			object := cluster.Apply(t, fmt.Sprintf(manifest, "a"))[0]
			// env finds kubectl on the PATH that Command sets.
			watch := cluster.Command("env", "kubectl", "get", "configmap/watched", "-w", "--output-watch-events", "-o", format)
			stdout, err := watch.StdoutPipe()
			if err == nil {
				err = watch.Start()
			}
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _, _ = watch.Process.Kill(), watch.Wait() }()
			var stream strings.Builder
			lines := bufio.NewScanner(stdout)
			await := func(event string) {
				for lines.Scan() {
					if stream.WriteString(lines.Text() + "\n"); strings.Contains(lines.Text(), event) {
						return
					}
				}
				t.Fatalf("the watch ended before %s:\n%s", event, &stream)
			}
			await("ADDED")
			for _, mode := range []string{"b", "c", "b"} {
				cluster.Apply(t, fmt.Sprintf(manifest, mode))
				await("MODIFIED")
			}
			remove(t, object)
			await("DELETED")

			if summary := churnOf(t, stream.String()); summary.Objects[0].Updates != 3 || fmt.Sprint(summary.Causes) != "[flip-flop]" {
				t.Errorf("summary = %+v, want 3 updates and a flip-flop, from:\n%s", summary, &stream)
			}
		})
	}
}
