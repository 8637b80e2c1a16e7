package manual

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestLayout(t *testing.T) {
	for name, test := range map[string]struct{ source, want string }{
		"a paragraph is filled": {
			"# Title\none two\nthree four five six seven eight nine ten eleven\n",
			"# Title\none two three four five six seven eight\nnine ten eleven\n",
		},
		"items hang, and their code stays whole": {
			"1. one two three four five six seven eight\n   nine\n\n       a command that is far too long to fit in forty columns\n\n   more\n   prose\n- next\n",
			"1. one two three four five six seven\n   eight nine\n\n       a command that is far too long to fit in forty columns\n\n   more prose\n- next\n",
		},
		"nothing in a fence is Markdown": {
			"```yaml\n# comment\n- a:   [b](c.md)\n\n| d\n```\nafter\n",
			"    # comment\n    - a:   [b](c.md)\n\n    | d\nafter\n",
		},
		"a narrow table is aligned": {
			"| a | b |\n|---|---|\n| long | x \\| y |\n",
			"  a     b\n  long  x | y\n",
		},
		"a wide table keeps its columns": {
			"| field | default | meaning |\n|---|---|---|\n| a | 1 | one two three four five six seven |\n| b | | two |\n",
			"  field  default  meaning\n\n  a      1        one two three four\n                  five six seven\n\n  b               two\n",
		},
		"a table whose words do not fit is taken apart": {
			"| field | meaning |\n|---|---|\n| a-name-that-takes-most-of-the-line | one two |\n",
			"  a-name-that-takes-most-of-the-line\n      meaning: one two\n",
		},
		"a command to copy is not broken": {
			"one two three four five six [a](gate.md)\n",
			"one two three four five six a\n(lvrender explain gate)\n",
		},
		"a link to a page, over two lines": {"[the\n`gate`](gate.md#flux)\n", "the `gate` (lvrender explain gate)\n"},
		"a link that is its own command":   {"[lvrender explain acm](acm.md)\n", "\"lvrender explain acm\"\n"},
		"a link within the page":           {"see [below](#more)\n", "see below\n"},
		"a link to a file":                 {"[it](../ci)\n", "it (ci in lvrender's source)\n"},
		"a link to a site":                 {"[it](https://example.com/a.md)\n", "it (https://example.com/a.md)\n"},
		"no link in a code span":           {"`a[0](b.md)` and `[c]`\n", "`a[0](b.md)` and `[c]`\n"},
	} {
		if diff := cmp.Diff(test.want, LayOut(test.source, 40)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

// The layout knows only some of Markdown. This catches a page that uses more.
func TestEveryTopicSurvivesTheLayout(t *testing.T) {
	for _, topic := range Topics() {
		source, err := Markdown(topic)
		if err != nil {
			t.Fatal(err)
		}
		text := LayOut(source, 80)
		if !strings.HasPrefix(text, "# ") || strings.Contains(text, "](") || strings.Contains(text, "```") {
			t.Errorf("%s lacks a title, or has a link or fence that was not laid out:\n%s", topic, text)
		}
		joined := strings.Join(strings.Fields(text), " ")
		for line := range strings.Lines(source) {
			words := strings.Join(strings.Fields(line), " ")
			if !strings.ContainsAny(line, "[]|") && !isFence(line) && !strings.Contains(joined, words) {
				t.Errorf("%s loses the line %q", topic, words)
			}
		}
	}
}
