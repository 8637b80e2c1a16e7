// Package workflow_test runs actionlint, which is too heavy for the root module, on the example workflows.
package workflow_test

import (
	"bytes"
	"io"
	"os"
	"testing"

	"github.com/rhysd/actionlint"
)

func TestActionlint(t *testing.T) {
	for _, name := range []string{"github-workflow.yaml", "fleet-github-workflow.yaml"} {
		t.Run(name, func(t *testing.T) { check(t, "../../examples/ci/"+name) })
	}
}

func check(t *testing.T, path string) {
	workflow, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	lint := func(text []byte) []*actionlint.Error {
		linter, err := actionlint.NewLinter(io.Discard, &actionlint.LinterOptions{})
		if err != nil {
			t.Fatal(err)
		}
		problems, err := linter.Lint(path, text, nil)
		if err != nil {
			t.Fatal(err)
		}
		return problems
	}
	for _, problem := range lint(workflow) {
		t.Error(problem)
	}
	unsafe := bytes.Replace(workflow, []byte("lvrender lint"), []byte("lvrender lint ${{ github.event.pull_request.title }}"), 1)
	if len(lint(unsafe)) == 0 {
		t.Error("actionlint accepts a pull request's title in a script, so its silence proves nothing")
	}
}
