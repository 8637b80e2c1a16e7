package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestCLI(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/cli", UpdateScripts: updating, RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits CODE PROGRAM ARG... is exec with an exact exit code.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := strconv.Itoa(codeOf(ts.Exec(args[1], args[2:]...))); got != args[0] {
					ts.Fatalf("exit code %s, want %s", got, args[0])
				}
			},
		},
	})
}

func codeOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

func TestAClosedPipeIsAnError(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	defer writer.Close()
	var stderr bytes.Buffer
	command := exec.Command("lvrender", "render", "../../examples/quickstart")
	command.Stdout, command.Stderr = writer, &stderr
	if code := codeOf(command.Run()); code != 2 || !strings.Contains(stderr.String(), "broken pipe") {
		t.Errorf("exit code %d with %q", code, &stderr)
	}
}

func TestTheCommandDoesNotLinkClientGo(t *testing.T) {
	packages, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || !bytes.Contains(packages, []byte("k8s.io/api/")) || bytes.Contains(packages, []byte("k8s.io/client-go")) {
		t.Errorf("%v\n%s", err, packages)
	}
}
