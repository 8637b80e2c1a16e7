package edit_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/output"
)

// drawList writes a list after its key in one of the styles that people use. margin is the key's own.
func drawList(t *rapid.T, margin string, items ...string) string {
	style := rapid.SampledFrom([]string{"block", "flow", "lines"}).Draw(t, "style")
	indent, dash := margin+rapid.SampledFrom([]string{"", "  ", "    "}).Draw(t, "indent"), rapid.SampledFrom([]string{"- ", "-   "}).Draw(t, "dash")
	var text string
	for i, item := range items {
		quote := rapid.SampledFrom([]string{"", "'", `"`}).Draw(t, "quote")
		comment := rapid.SampledFrom([]string{"", "", " # a, b]", "  # was " + item, "\n", "\n" + indent + "# - " + item}).Draw(t, "comment")
		comma := map[bool]string{true: ","}[i < len(items)-1]
		switch item = quote + item + quote; style {
		case "block":
			text += "\n" + indent + dash + item + comment
		case "flow":
			text += item + comma + rapid.SampledFrom([]string{"", " "}).Draw(t, "space")
		default:
			text += "\n " + indent + item + comma + comment
		}
	}
	return map[string]string{"block": text, "flow": " [" + text + "]", "lines": " [" + text + "\n " + indent + "]"}[style]
}

func drawInput(t *rapid.T) string {
	text := rapid.SampledFrom([]string{"", "\ufeff", "# n1, n2 and @11\n\n", "---\n", strings.Replace(bulk, "maxSize: 1Ti", "minSize: 4Ti", 1) + "---\n"}).Draw(t, "head") +
		"apiVersion: local.storage.openshift.io/v1\nkind: LocalVolume\nmetadata:\n    name: db\n\nspec:\n  nodeSelector:\n    nodeSelectorTerms:\n" +
		"    - matchExpressions:\n      - key: kubernetes.io/hostname\n        operator: In\n        values:" + drawList(t, "        ", "n1", "n2") +
		"\n  storageClassDevices:\n  - storageClassName: db\n    devicePaths:" + drawList(t, "    ", rapid.Permutation([]string{"@11", "@12", "@21"}).Draw(t, "paths")...) +
		rapid.SampledFrom([]string{"", "\n", "\n\n\n", "\n# the end", "\n---\n" + volume("other", "n1, n2", "devicePaths: [@14]")}).Draw(t, "tail")
	return disks.Replace(strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")))
}

func rendered(t *rapid.T, text string) string {
	options := render.Options{Review: true}
	options.Stdin = strings.NewReader(text)
	result, err := render.Paths([]string{"-"}, options)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	manifests, err := output.YAML(result.Objects)
	if err != nil {
		t.Fatal(err)
	}
	return string(manifests)
}

// keeps reports whether a text has all the bytes of another, in their order.
func keeps(text, earlier string) bool {
	for i := range len(text) {
		if earlier != "" && text[i] == earlier[0] {
			earlier = earlier[1:]
		}
	}
	return earlier == ""
}

func TestAnEditChangesNoOtherByteAndRenders(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		before, adding := drawInput(t), rapid.Bool().Draw(t, "adding")
		if err := save(dir, map[string]string{"site/in.yaml": before}); err != nil {
			t.Fatal(err)
		}
		if _, err := run(dir, map[bool]job{true: add("db", "n3", "sdb"), false: replace("dead", "")}[adding]); err != nil {
			t.Fatalf("%v\n%s", err, before)
		}
		saved, _ := os.ReadFile(filepath.Join(dir, "site/in.yaml"))
		after := string(saved)
		if !adding {
			if strings.Count(after, disks.Replace("@13")) != 1 || strings.Replace(after, disks.Replace("@13"), disks.Replace("@11"), 1) != before {
				t.Fatalf("more than the path changed:\n%s\n%s", before, after)
			}
			if got := rendered(t, after); !strings.Contains(got, disks.Replace("@13")) || strings.Contains(got, disks.Replace("@11")) {
				t.Fatalf("the render lacks the edit:\n%s", after)
			}
			return
		}
		// Apart from the two items, only spaces, quotes, line ends and the marks of a list may be new.
		bare := strings.NewReplacer(" ", "", "\r\n", "", "\n", "", "'", "", `"`, "", ",", "", "-", "")
		if want := len(bare.Replace(before + disks.Replace("@31") + "n3")); !keeps(after, before) || len(bare.Replace(after)) != want {
			t.Fatalf("more than two items were added:\n%s\n%s", before, after)
		}
		if strings.Contains(before, "\r\n") && strings.Count(after, "\n") != strings.Count(after, "\r\n") {
			t.Fatalf("the line ends are mixed:\n%q", after)
		}
		for line := range strings.Lines(after) {
			if item, _, commented := strings.Cut(line, "#"); commented && strings.Contains(item, disks.Replace("@31")) {
				t.Fatalf("a comment has moved to the new item:\n%s", after)
			}
		}
		if got := rendered(t, after); !strings.Contains(got, disks.Replace("@31")) || strings.Count(got, "- n3\n") < 2 {
			t.Fatalf("the render lacks the edit:\n%s", after)
		}
	})
}
