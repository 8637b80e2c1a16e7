package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// generation has objects that all generations share, some with a value of its own, and some that no other has.
func generation(name string) (objects []*yaml.RNode) {
	for i := range 3 {
		for object, value := range map[string]string{"same": "x", "changed": name, name: "x"} {
			objects = append(objects, yaml.MustParse(fmt.Sprintf("{apiVersion: v1, kind: Thing, metadata: {name: %s-%d}, value: %s}", object, i, value)))
		}
	}
	return objects
}

func filesOf(t *testing.T, objects []*yaml.RNode) map[string][]byte {
	files, err := Files(objects)
	check(t, err)
	return files
}

// tree returns every file in and below dir.
func tree(t *testing.T, dir string) map[string][]byte {
	files := map[string][]byte{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	}))
	return files
}

// starts prepares a directory for each way of committing.
var starts = map[string]func(t *testing.T, dir string){
	"a new directory": func(*testing.T, string) {},
	"exchanged whole": func(t *testing.T, dir string) {
		_, err := WriteDir(dir, generation("old"), nil)
		check(t, err)
	},
	"file by file": func(t *testing.T, dir string) {
		_, err := WriteDir(dir, generation("old"), nil)
		check(t, err)
		check(t, os.Mkdir(filepath.Join(dir, "notes"), 0o755))
	},
	"file by file, for the first time": func(t *testing.T, dir string) { check(t, os.MkdirAll(filepath.Join(dir, "notes"), 0o755)) },
}

func TestConcurrentRunsLeaveTheOutputOfOne(t *testing.T) {
	runs := [][]*yaml.RNode{generation("a"), generation("b"), generation("c"), generation("d")}
	for name, start := range starts {
		t.Run(name, func(t *testing.T) {
			for range 10 {
				parent := t.TempDir()
				dir := filepath.Join(parent, "out")
				start(t, dir)
				var group sync.WaitGroup
				for _, objects := range runs {
					group.Go(func() {
						if _, err := WriteDir(dir, objects, nil); err != nil {
							t.Error(err)
						}
					})
				}
				group.Wait()
				got, matches := tree(t, dir), 0
				for _, objects := range runs {
					if cmp.Equal(got, filesOf(t, objects)) {
						matches++
					}
				}
				if matches != 1 || len(tree(t, parent)) != len(got) {
					t.Fatalf("a mixture of the runs, or leftovers: %s", tree(t, parent))
				}
			}
		})
	}
}

func TestARunThatIsOvertakenStartsAgain(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	_, err := writeFiles(dir, filesOf(t, generation("slow")), nil, sync.OnceFunc(func() { starts["exchanged whole"](t, dir) }))
	if !errors.Is(err, errOvertaken) {
		t.Errorf("got %v", err)
	}
}

// A copy of the disk after a step is what "kill -9" would leave at that moment.
func TestAKillAtAnyStepIsMendedByTheNextRun(t *testing.T) {
	killed, next := filesOf(t, generation("killed")), generation("next")
	for name, start := range starts {
		t.Run(name, func(t *testing.T) {
			parent := t.TempDir()
			start(t, filepath.Join(parent, "out"))
			var copies []string
			snapshot := func() {
				copies = append(copies, t.TempDir())
				check(t, os.CopyFS(copies[len(copies)-1], os.DirFS(parent)))
			}
			snapshot()
			_, err := writeFiles(filepath.Join(parent, "out"), killed, nil, snapshot)
			check(t, err)
			if len(copies) < 8 {
				t.Fatalf("only %d steps were seen", len(copies))
			}
			var before map[string][]byte
			for step, left := range copies {
				dir := filepath.Join(left, "out")
				if step == 0 && !isAbsent(dir) {
					before = tree(t, dir)
				}
				if !strings.HasPrefix(name, "file by file") && !isAbsent(dir) && !cmp.Equal(tree(t, dir), before) && !cmp.Equal(tree(t, dir), killed) {
					t.Errorf("after step %d the directory is neither as it was nor fully written", step)
				}
				_, err := WriteDir(dir, next, nil)
				check(t, err)
				if diff := cmp.Diff(filesOf(t, next), tree(t, dir)); diff != "" {
					t.Fatalf("after step %d the next run leaves (-want +got):\n%s", step, diff)
				}
				if name != "a new directory" && len(tree(t, left)) != len(tree(t, dir)) {
					t.Fatalf("after step %d the next run does not clear away what the killed one built", step)
				}
			}
		})
	}
}

func TestAFileThatAppearsDuringTheRunSurvives(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	starts["exchanged whole"](t, dir)
	_, err := writeFiles(dir, filesOf(t, generation("new")), nil, sync.OnceFunc(func() {
		check(t, os.WriteFile(filepath.Join(dir, "README.md"), []byte("mine"), 0o644))
	}))
	check(t, err)
	if got := string(tree(t, dir)["README.md"]); got != "mine" {
		t.Errorf("README.md holds %q", got)
	}
}
