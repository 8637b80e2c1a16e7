package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestDiff(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/diff", UpdateScripts: updating, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			for _, role := range []string{"AUTHOR", "COMMITTER"} {
				env.Setenv("GIT_"+role+"_NAME", "test")
				env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
			}
			env.Setenv("NEWLINE", "\n")
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			env.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(env.WorkDir))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// status CODE ARG... runs lvrender and expects an exact exit code.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := strconv.Itoa(codeOf(ts.Exec("lvrender", args[1:]...))); got != args[0] {
					ts.Fatalf("exit code %s, want %s", got, args[0])
				}
			},
			// says PATTERN is stdout, for prose in which a line may break anywhere.
			"says": func(ts *testscript.TestScript, _ bool, args []string) {
				if !regexp.MustCompile(args[0]).MatchString(strings.Join(strings.Fields(ts.ReadFile("stdout")), " ")) {
					ts.Fatalf("stdout does not say %#q", args[0])
				}
			},
			// volume FILE NAME DEVICE... writes a LocalVolume whose class has its name.
			"volume": func(ts *testscript.TestScript, _ bool, args []string) {
				text := "apiVersion: local.storage.openshift.io/v1\nkind: LocalVolume\nmetadata:\n  name: " + args[1] +
					"\nspec:\n  storageClassDevices:\n  - storageClassName: " + args[1] +
					"\n    devicePaths: [/dev/disk/by-id/" + strings.Join(args[2:], ", /dev/disk/by-id/") + "]\n"
				ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[0])), 0o755))
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
			},
			// replace FILE OLD NEW edits a file.
			"replace": func(ts *testscript.TestScript, _ bool, args []string) {
				text := ts.ReadFile(args[0])
				if !strings.Contains(text, args[1]) {
					ts.Fatalf("%s lacks %q", args[0], args[1])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o644))
			},
		},
	})
}
