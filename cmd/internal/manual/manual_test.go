package manual

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/schemas/finding"
)

const checkout = "../../.."

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheManualIsShortAndItsContentsHaveEveryPage(t *testing.T) {
	var listed []string
	for _, part := range parts {
		listed = append(listed, part.pages...)
	}
	words := 0
	for name, page := range pages() {
		if words += len(strings.Fields(page)); !slices.Contains(listed, name) {
			t.Errorf("the contents lack %s", name)
		}
	}
	if len(listed) != len(pages()) || len(listed) > 32 || words > 32000 {
		t.Errorf("the contents list %d of %d pages, which have %d words; the most is 32 pages and 32,000 words", len(listed), len(pages()), words)
	}
}

// Users and older messages cite these.
func TestFormerPagesStillLeadSomewhere(t *testing.T) {
	for _, name := range strings.Fields("adopt churn compatibility converting determinism disconnected hashes operator-differences performance renaming-a-class retire reviewing-fleets status test-node") {
		if text, err := Markdown(name); err != nil || len(text) < 500 {
			t.Errorf("%s gives %q, %v", name, text, err)
		}
	}
}

func TestNoTwoTopicsShareAName(t *testing.T) {
	topics := Topics()
	for page, names := range otherNames {
		if _, err := Markdown(names[0]); err != nil {
			t.Errorf("%v lead to %s, which the manual lacks", names, page)
		}
		topics = append(topics, names...)
	}
	slices.Sort(topics)
	for i := 1; i < len(topics); i++ {
		if topics[i] == topics[i-1] {
			t.Errorf("%s names two topics, so one cannot be printed", topics[i])
		}
	}
}

func TestEveryRuleSaysWhatGoesWrongAndHowToMendIt(t *testing.T) {
	page := rulesPage()
	for _, rule := range finding.Rules() {
		entry, err := Markdown(rule.Name)
		check(t, err)
		for _, text := range []string{rule.Reason, rule.Remedy} {
			if len(strings.Fields(text)) < 4 || !strings.Contains(entry, linked(text)) || !strings.Contains(page, linked(text)) {
				t.Errorf("%s: want %q to be a sentence, both in its entry and on the page of rules", rule.Name, text)
			}
		}
	}
}

// programStrings returns the string literals of both programs and of the packages that they use, by position.
func programStrings(t *testing.T) map[string]string {
	t.Helper()
	literals, files := map[string]string{}, token.NewFileSet()
	for _, dir := range []string{"cmd", "render", "functions", "schemas"} {
		check(t, filepath.WalkDir(filepath.Join(checkout, dir), func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			// Generators are no part of a program, and this package must name the pages' files.
			if entry.IsDir() && slices.Contains([]string{"generator", "testdata", "manual"}, entry.Name()) {
				return fs.SkipDir
			}
			if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return nil
			}
			file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			ast.Inspect(file, func(node ast.Node) bool {
				if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
					text, err := strconv.Unquote(literal.Value)
					check(t, err)
					literals[files.Position(literal.Pos()).String()] = text
				}
				_, isImport := node.(*ast.ImportSpec)
				return !isImport
			})
			return nil
		}))
	}
	if len(literals) < 1000 {
		t.Fatalf("found only %d strings", len(literals))
	}
	return literals
}

func TestNoMessageCitesAFileOfTheRepository(t *testing.T) {
	repositoryFile := regexp.MustCompile(`(^|[\s"'(=])(\.\./)*(docs|examples|golden|schemas)/\w|\w\.md\b|README`)
	for position, text := range programStrings(t) {
		if cited := repositoryFile.FindString(text); cited != "" {
			t.Errorf(`%s: an installed user lacks the file at %q; cite "lvrender explain PAGE"`, position, cited)
		}
	}
}

// prose returns the README and every page, by its path in the checkout.
func prose(t *testing.T) map[string]string {
	t.Helper()
	readme, err := os.ReadFile(filepath.Join(checkout, "README.md"))
	check(t, err)
	texts := map[string]string{"README.md": string(readme)}
	for name, page := range pages() {
		texts["docs/"+name+".md"] = page
	}
	return texts
}

func TestEveryCitedTopicExists(t *testing.T) {
	cited := regexp.MustCompile(`lvrender explain ([a-z][a-z0-9-]*)`)
	for _, texts := range []map[string]string{programStrings(t), prose(t)} {
		for place, text := range texts {
			for _, match := range cited.FindAllStringSubmatch(text, -1) {
				if _, err := Markdown(match[1]); err != nil {
					t.Errorf("%s cites %q, which prints nothing", place, match[0])
				}
			}
		}
	}
}

// anchors returns the names by which GitHub links to a page's headings.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^a-z0-9 _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	texts := prose(t)
	for from, text := range texts {
		for _, match := range regexp.MustCompile(`\]\(([^():\s#]*)(?:#([^()\s]+))?\)`).FindAllStringSubmatch(text, -1) {
			target, anchor := from, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(from), match[1])
			}
			if _, err := os.Stat(filepath.Join(checkout, target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", from, target)
			} else if anchor != "" && !slices.Contains(anchors(texts[target]), anchor) {
				t.Errorf("%s links to #%s, which %s lacks", from, anchor, target)
			}
		}
	}
}
