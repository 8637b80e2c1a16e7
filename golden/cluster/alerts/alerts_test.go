package alerts

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
)

// The parts of promtool's test file that are used here.
type (
	testFile struct {
		RuleFiles []string    `json:"rule_files"`
		Tests     []testGroup `json:"tests"`
	}
	testGroup struct {
		Name     string        `json:"name"`
		Interval string        `json:"interval"`
		Input    []inputSeries `json:"input_series"`
		Queries  []query       `json:"promql_expr_test"`
	}
	inputSeries struct {
		Series string `json:"series"`
		Values string `json:"values"`
	}
	query struct {
		Expr string   `json:"expr"`
		At   string   `json:"eval_time"`
		Want []sample `json:"exp_samples"`
	}
	sample struct {
		Labels string `json:"labels"`
		Value  int    `json:"value"`
	}
)

type ruleFile struct {
	Groups []struct {
		Rules []struct {
			Alert       string            `json:"alert"`
			Annotations map[string]string `json:"annotations"`
		} `json:"rules"`
	} `json:"groups"`
}

var labelInText = regexp.MustCompile(`\$labels\.(\w+)`)

func TestAlertsFireOnFaultsAndOnNothingElse(t *testing.T) {
	input, err := os.ReadFile(filepath.Join(controlplane.Root(t), "golden", "cases", "monitoring", "input.yaml"))
	must(t, err)
	program := promtool(t)
	for _, release := range []string{"4.18", "4.21", "4.22", "4.23", "5.0", "5.1"} {
		t.Run(release, func(t *testing.T) {
			dir := t.TempDir()
			untested := writeRules(t, dir, strings.Replace(string(input), `"4.23"`, `"`+release+`"`, 1))
			named := map[string]string{}
			for alert, description := range untested {
				// Each label that the text names must be on the alert.
				for _, label := range labelInText.FindAllStringSubmatch(description, -1) {
					named[alert] += "," + label[1] + `!=""`
				}
			}
			file := testFile{RuleFiles: []string{"rules.yaml"}}
			for _, s := range scenarios {
				group := testGroup{Name: s.name, Interval: "1m", Queries: []query{{Expr: `count by (alertname) (ALERTS{alertstate="firing"})`, At: readAt}}}
				for name, values := range s.series {
					group.Input = append(group.Input, inputSeries{name, values})
				}
				if s.fires != "" && release >= s.since {
					want := []sample{{fmt.Sprintf(`{alertname=%q}`, s.fires), 1}}
					group.Queries[0].Want = want
					group.Queries = append(group.Queries, query{`count by (alertname) (ALERTS{severity="warning"` + named[s.fires] + `})`, readAt, want})
					delete(untested, s.fires)
				}
				file.Tests = append(file.Tests, group)
			}
			for alert := range untested {
				t.Errorf("no scenario makes %s fire", alert)
			}
			write(t, filepath.Join(dir, "tests.yaml"), file)
			controlplane.Run(t, exec.Command(program, "check", "rules", filepath.Join(dir, "rules.yaml"))).Must(t)
			controlplane.Run(t, exec.Command(program, "test", "rules", filepath.Join(dir, "tests.yaml"))).Must(t)
		})
	}
}

// writeRules renders the input's alerts into rules.yaml, and returns the description of each by its name.
func writeRules(t *testing.T, dir, input string) map[string]string {
	t.Helper()
	descriptions := map[string]string{}
	for _, object := range controlplane.Objects(t, controlplane.Render(t, input)) {
		spec, ok := object.Object["spec"].(map[string]any)
		if !ok || object.GetKind() != "PrometheusRule" {
			continue
		}
		write(t, filepath.Join(dir, "rules.yaml"), spec)
		var rules ruleFile
		must(t, runtime.DefaultUnstructuredConverter.FromUnstructured(spec, &rules))
		for _, group := range rules.Groups {
			for _, rule := range group.Rules {
				descriptions[rule.Alert] = rule.Annotations["description"]
			}
		}
	}
	return descriptions
}

func write(t *testing.T, path string, value any) {
	t.Helper()
	text, err := yaml.Marshal(value)
	must(t, err)
	must(t, os.WriteFile(path, text, 0o644))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
