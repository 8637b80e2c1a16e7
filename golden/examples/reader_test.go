package examples_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// reader follows the manual as a user does: in a Git repository outside the
// checkout, with lvrender on PATH. kubectl, oc and helm are stand-ins.
type reader struct {
	*testing.T
	// home holds the repository, which is its directory "cluster".
	home, repository string
	env              []string
}

// newReader unpacks the archives of testdata/manual into a new home.
func newReader(t *testing.T, archives ...string) *reader {
	t.Helper()
	check(t, buildPrograms())
	home := t.TempDir()
	for _, name := range append(archives, "cluster") {
		archive, err := txtar.ParseFile("testdata/manual/" + name + ".txtar")
		check(t, err)
		check(t, txtar.Write(archive, home))
	}
	for _, program := range []string{"kubectl", "helm"} {
		check(t, os.Chmod(filepath.Join(home, "stand-ins", program), 0o755))
	}
	write(t, home, ".gitconfig", "[user]\nname = test\nemail = test@example.com\n")
	git(t, home, "init", "--quiet", "--initial-branch", "main", "cluster")
	path := strings.Join([]string{bin, filepath.Join(home, "stand-ins"), os.Getenv("PATH")}, ":")
	return &reader{t, home, filepath.Join(home, "cluster"), []string{"PATH=" + path, "HOME=" + home, "GIT_CONFIG_NOSYSTEM=1"}}
}

var fence = regexp.MustCompile("(?ms)^( *)```(\\w+)\n(.*?)^ *```$")

// blocks returns the code in one language under a heading of a page. The heading "" is the page's opening.
func (r *reader) blocks(page, heading, language string) (blocks []string) {
	r.Helper()
	section := read(r.T, checkout, "docs", page+".md")
	if heading != "" {
		_, section, _ = strings.Cut(section, "\n## "+heading+"\n")
	}
	section, _, _ = strings.Cut(section, "\n## ")
	for _, match := range fence.FindAllStringSubmatch(section, -1) {
		if indent := match[1]; match[2] == language {
			blocks = append(blocks, strings.ReplaceAll("\n"+match[3], "\n"+indent, "\n")[1:])
		}
	}
	if len(blocks) == 0 {
		r.Fatalf("%s has no %s under %q", page, language, heading)
	}
	return blocks
}

// run returns what the scripts print, and fails the test if one of their commands fails.
func (r *reader) run(scripts ...string) string {
	r.Helper()
	script := strings.Join(scripts, "\n")
	said, err := bash(r.home, script, r.env)
	if err != nil {
		r.Fatalf("%s\n%v:\n%s", script, err, said)
	}
	return said
}

// refused returns what a script prints, and fails the test if the script succeeds.
func (r *reader) refused(script string) string {
	r.Helper()
	said, err := bash(r.home, script, r.env)
	if err == nil {
		r.Fatalf("%s\nsucceeded:\n%s", script, said)
	}
	return said
}

// expect fails unless the text matches each pattern, in which ^ and $ stand for the ends of a line.
func (r *reader) expect(text string, patterns ...string) {
	r.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(text) {
			r.Errorf("want %q in:\n%s", pattern, text)
		}
	}
}

// expectCommitted fails unless the repository's last commit has all its files, and a current render of storage.
func (r *reader) expectCommitted() {
	r.Helper()
	r.run("lvrender render storage -o rendered --check")
	if left := r.run("git status --porcelain"); left != "" {
		r.Errorf("the page leaves these uncommitted:\n%s", left)
	}
}
