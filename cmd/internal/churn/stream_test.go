package churn

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func asJSON(value string) string {
	return fmt.Sprintf(`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"k": %q}}`+"\n", value)
}

func asYAML(value string) string {
	return "apiVersion: v1\ndata:\n  k: |\n    ---\n    apiVersion: " + value + "\nkind: ConfigMap\nmetadata:\n  name: a\n"
}

func TestFormats(t *testing.T) {
	each := func(format string, spell func(string) string) string {
		return fmt.Sprintf(strings.Repeat(format, 3), spell("p"), spell("q"), spell("p"))
	}
	indented := func(value string) string { return "  " + strings.ReplaceAll(asYAML(value), "\n", "\n  ") }
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(each("%s", asJSON))
	if err != nil {
		t.Fatal(err)
	}
	for name, stream := range map[string]string{
		"JSON":                 each("%s", asJSON),
		"JSON watch events":    each(`{"type": "MODIFIED", "object": %s}{"type": "BOOKMARK", "object": {"kind": "ConfigMap"}}`, asJSON) + `{"type": "ERROR", "object": {"kind": "Status"}}`,
		"Lists":                each(`{"kind": "List", "items": [%s]}`, asJSON),
		"the server's list":    strings.ReplaceAll(each(`{"apiVersion": "v1", "kind": "ConfigMapList", "items": [%s]}`, asJSON), `"kind": "ConfigMap",`, ""),
		"an array":             "\n[" + each("%s,", asJSON) + asJSON("p") + "]",
		"arrays, some empty":   each("[%s]\n[]\n", asJSON),
		"JSON with markers":    each("%s\n---\n", asJSON),
		"JSON, a marker, JSON": asJSON("p") + "\n---\n" + asJSON("q") + asJSON("p"),
		"JSON, then YAML":      asJSON("p") + "\n---\n" + asYAML("q") + "---\n" + asJSON("p"),
		"UTF-16":               utf16,
		"YAML":                 "# saved\n" + each("---\n%s", asYAML) + "---\n",
		"YAML with CRLF":       "\ufeff" + strings.ReplaceAll(each("%s---\n", asYAML), "\n", "\r\n"),
		"YAML files joined":    each("%s", asYAML),
		"YAML watch events":    each("---\nobject:\n%s\ntype: MODIFIED\n", indented),
	} {
		t.Run(name, func(t *testing.T) {
			if got := strings.Join(account(t, stream), "; "); got != "2 updates, 0 rollouts; flip-flop 1 data.k" {
				t.Error(got)
			}
		})
	}
	deleted := asJSON("p") + asJSON("q") + `{"type": "DELETED", "object": ` + asJSON("q") + "}" + asJSON("p")
	if got := strings.Join(account(t, deleted), "; "); got != "1 updates, 0 rollouts" {
		t.Errorf("across a deletion: %s", got)
	}
}

func TestBadInput(t *testing.T) {
	for stream, want := range map[string]string{
		"":                           "no object in the input",
		"NAME   READY\nweb    1/1\n": "document 1: not an object",
		asJSON("p") + `{"kind": "Co`: "document 2: the input ends in the middle",
		asJSON("p") + "error: lost":  "document 2: not JSON",
		asYAML("p") + "---\na: [\n":  "document 2: yaml: line",
		asYAML("p") + "kind: Pod\n":  `key "kind" already set`,
	} {
		err := new(Tracker).Read(t.Context(), strings.NewReader(stream))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("reading %q: error = %v, want %q", stream, err, want)
		}
	}
}

// generated is a stream that is made as it is read.
type generated struct {
	next    func() string
	pending strings.Reader
}

func (g *generated) Read(p []byte) (int, error) {
	if g.pending.Len() == 0 {
		g.pending.Reset(g.next())
	}
	return g.pending.Read(p)
}

func TestInterrupt(t *testing.T) {
	for name, stream := range map[string]string{
		"the last YAML document counts": asYAML("p") + asYAML("q") + "---\n" + asJSON("p"),
		"half a JSON document does not": asJSON("p") + asJSON("q") + asJSON("p") + `{"kind": "Co`,
	} {
		t.Run(name, func(t *testing.T) {
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			// The stream stays open and silent after the interrupt.
			silence := &generated{next: func() string { interrupt(); <-t.Context().Done(); return "" }}
			var tracker Tracker
			if err := tracker.Read(ctx, io.MultiReader(strings.NewReader(stream), silence)); err != nil {
				t.Fatal(err)
			}
			if summary := tracker.Summary(); summary.Objects[0].Updates != 2 {
				t.Errorf("summary = %+v, want 2 updates", summary)
			}
		})
	}
	t.Run("a stream that never pauses", func(t *testing.T) {
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		var tracker Tracker
		if err := tracker.Read(ctx, &generated{next: func() string { interrupt(); return asYAML("p") }}); err != nil {
			t.Fatal(err)
		}
		if causes := tracker.Summary().Causes; len(causes) > 0 {
			t.Errorf("causes = %v, want none", causes)
		}
	})
}

// TestBoundedMemory sends twice the budget in objects that are seen once, and
// among them one that churns and grows new fields and values without end.
func TestBoundedMemory(t *testing.T) {
	const size, objects = 256 << 10, 2 * maxBytes / (256 << 10)
	var tracker Tracker
	filler := strings.Repeat("x", size)
	observe := func(name string, data map[string]any) {
		if err := tracker.observe(event{object: map[string]any{"kind": "W", "metadata": map[string]any{"name": name}, "data": data}}); err != nil {
			t.Fatal(err)
		}
	}
	for _, value := range []string{"p", "q", "p"} {
		observe("early", map[string]any{"k": value})
	}
	for i := range objects {
		observe(fmt.Sprint("quiet-", i), map[string]any{"k": filler})
		observe("busy", map[string]any{"flag": i%2 == 0, "counter": i, fmt.Sprint("a", i): "", fmt.Sprint("b", i): "", fmt.Sprint("c", i): ""})
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	if memory.HeapAlloc > maxBytes*5/4 {
		t.Errorf("%d MiB are in use", memory.HeapAlloc>>20)
	}
	for _, h := range tracker.objects {
		if len(h.fields) > maxFields || h.id.Name == "busy" && len(h.fields["data.counter"].values) != maxValues {
			t.Errorf("the history of %s is out of bounds", h.id)
		}
	}
	summary := tracker.Summary()
	if busy, early := summary.Objects[0], summary.Objects[1]; busy.Updates != objects-1 || busy.Causes[0].Updates != objects-2 ||
		len(busy.Causes[0].Fields) != maxNamed || early.Name != "early" || len(early.Causes) != 1 {
		t.Errorf("an object with a cause was lost: %+v, %+v", busy, early)
	}
	if summary.Forgotten == 0 || summary.Forgotten+len(summary.Objects) != objects+2 {
		t.Errorf("%d objects forgotten and %d kept, of %d", summary.Forgotten, len(summary.Objects), objects+2)
	}
}

func TestDocumentLimit(t *testing.T) {
	for _, start := range []string{`{"a": "`, "a: "} {
		endless := &generated{next: func() string { return strings.Repeat("x", 1<<20) }}
		err := new(Tracker).Read(t.Context(), io.MultiReader(strings.NewReader(start), endless))
		if err == nil || !strings.Contains(err.Error(), "over 64 MiB") {
			t.Errorf("after %q: error = %v, want the limit", start, err)
		}
	}
}

func BenchmarkUpdate(b *testing.B) {
	container := strings.Repeat("{name: c, image: 'c:1', args: [a, b], env: [{name: A, value: b}], ports: [{containerPort: 1}]}, ", 4)
	stream := strings.Repeat(pod("containers: ["+container+"], volumes: [{name: a}, {name: b}]")+pod("containers: ["+container+"], volumes: [{name: b}, {name: a}]"), 50)
	for b.Loop() {
		if err := new(Tracker).Read(b.Context(), strings.NewReader(stream)); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(100*b.N)/b.Elapsed().Seconds(), "updates/s")
}
