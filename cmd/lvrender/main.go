// Command lvrender renders LocalVolumes into manifests that need no operator.
// With no arguments it is a KRM function.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
	"time"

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
	go paceCollector(64 << 20)
	muteKustomize()
	root := newRootCommand()
	root.SetErr(stderr)
	err := root.Execute()
	if code, ok := errors.AsType[exitCode](err); ok {
		os.Exit(int(code))
	}
	if err != nil {
		printError(stderr, err)
		os.Exit(int(exitFailed))
	}
}

// paceCollector lets the heap grow between collections by most of what is live, and by room bytes more. A render keeps
// little and discards much. A fixed percentage that made it as fast would multiply the memory of a large input.
// It polls, since a cleanup can run a whole collection late, by when the heap has tripled. A long watch polls ever more seldom.
func paceCollector(room uint64) {
	const leastHeap = 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for last, start := 0, time.Now(); ; time.Sleep(min(5*time.Millisecond+time.Since(start)/200, time.Second)) {
		metrics.Read(live)
		if percent := 85 + int(100*room/max(live[0].Value.Uint64(), leastHeap)); percent != last {
			debug.SetGCPercent(percent)
			last = percent
		}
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
