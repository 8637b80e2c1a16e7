// Command lvrender renders LocalVolumes into manifests that need no operator.
// With no arguments it is a KRM function.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"

	"github.com/lvrender/lvrender/schemas/finding"
)

// exitCode ends a command that has already said all there is to say.
type exitCode int

const (
	exitDifferent exitCode = 1
	exitFailed    exitCode = 2
)

func (code exitCode) Error() string { return fmt.Sprintf("exit code %d", int(code)) }

func main() {
	// A closed pipe then fails the write, and is reported like a full disk.
	signal.Ignore(syscall.SIGPIPE)
	// Never touched, this costs no memory, and spares a small render every garbage collection.
	// A fleet makes the same garbage for every cluster, and is worth more room.
	room := 16 << 20
	if slices.Contains(os.Args, "--each") {
		room *= 4
	}
	ballast := make([]byte, room)
	muteKustomize()
	root := newRootCommand()
	root.SetErr(stderr)
	err := root.Execute()
	runtime.KeepAlive(ballast)
	if code, ok := errors.AsType[exitCode](err); ok {
		os.Exit(int(code))
	}
	if err != nil {
		printError(stderr, err)
		os.Exit(int(exitFailed))
	}
}

func printError(stderr io.Writer, err error) {
	if findings, ok := errors.AsType[finding.List](err); ok {
		printFindings(stderr, findings)
	} else {
		fmt.Fprintln(stderr, "lvrender:", err)
	}
}

func printFindings(stderr io.Writer, findings finding.List) {
	if len(findings) > 0 {
		fmt.Fprintln(stderr, findings.Error())
	}
}
