package churn

import (
	"errors"
	"strings"
	"testing"
)

func TestBrokenTail(t *testing.T) {
	spec := func(value string) string {
		return "---\napiVersion: x/v1\nkind: W\nmetadata:\n  name: a\nspec:\n  k: " + value + "\n  last: value\n"
	}
	inJSON, inYAML := asJSON("p")+asJSON("q")+asJSON("p"), spec("p")+spec("q")+spec("p")
	for name, c := range map[string]struct {
		stream string
		broken bool
	}{
		"half of JSON":                 {inJSON + `{"kind": "Co`, true},
		"an error after JSON":          {inJSON + "error: watch closed\n", true},
		"an error after YAML":          {inYAML + "error: watch closed\n", true},
		"the server's error":           {inYAML + "Error from server (Expired): too old: 1 (2)\n", true},
		"a log line":                   {inYAML + "W1225 06:00:00.1 7 reflector.go:1] watch: ended\n", true},
		"YAML cut before its name":     {inYAML + "---\napiVersion: x/v1\nki", true},
		"half of YAML that still fits": {inYAML + strings.TrimSuffix(spec("q"), "lue\n"), true},
		"whole, with no line break":    {strings.TrimSuffix(inYAML, "\n"), false},
	} {
		t.Run(name, func(t *testing.T) {
			var tracker Tracker
			err := tracker.Read(t.Context(), strings.NewReader(c.stream))
			if errors.Is(err, ErrBrokenTail) != c.broken || (err != nil) != c.broken {
				t.Fatalf("error = %v", err)
			}
			if s := tracker.Summary(); len(s.Objects) != 1 || s.Objects[0].Revisions != 3 || len(s.Objects[0].MostChanged) != 1 || strings.Join(s.Causes, " ") != FlipFlop {
				t.Errorf("summary = %+v, want the three good revisions", s)
			}
		})
	}
}

func TestGarbageFromTheStart(t *testing.T) {
	for _, stream := range []string{"error: watch closed\n", `{"kind": "Co`, "---\nerror: lost\n" + asYAML("p"), "[" + asJSON("p") + ", 1]"} {
		if err := new(Tracker).Read(t.Context(), strings.NewReader(stream)); err == nil || errors.Is(err, ErrBrokenTail) {
			t.Errorf("reading %q: error = %v, want a fatal one", stream, err)
		}
	}
}

func TestUTF16NeedsItsMark(t *testing.T) {
	if err := new(Tracker).Read(t.Context(), strings.NewReader("{\x00}\x00")); err == nil || !strings.Contains(err.Error(), "byte order mark") {
		t.Errorf("error = %v", err)
	}
}
