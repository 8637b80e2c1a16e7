//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"time"
)

// job is one side of a row.
type job struct {
	// commands run in the row's directory.
	commands [][]string
	// everyCore runs as many of them at a time as there are cores, in place of one.
	everyCore bool
	// exitCode is what each must end with: 1 for a diff that finds a difference.
	exitCode int
}

// command returns the job of one command that succeeds.
func command(args ...string) job { return job{commands: [][]string{args}} }

// freshDir, as the end of an argument, gets the number of the round appended.
const freshDir = "rendered"

// compare runs the two jobs in turn, so that both meet the same machine, and prints their medians.
func (b *bench) compare(work string, rounds int, ours job, name string, theirs job, goal string) {
	var ourTimes, theirTimes []time.Duration
	var peak int64
	for round := range cmp.Or(b.rounds, rounds) {
		elapsed, memory := b.run(ours, round)
		ourTimes, peak = append(ourTimes, elapsed), max(peak, memory)
		elapsed, _ = b.run(theirs, round)
		theirTimes = append(theirTimes, elapsed)
	}
	our, their := median(ourTimes), median(theirTimes)
	fmt.Printf("| %s | %v | %s: %v | %.2f | %s | %d MiB |\n", work, our, name, their, our.Seconds()/their.Seconds(), goal, peak>>20)
}

func (b *bench) run(j job, round int) (elapsed time.Duration, peakBytes int64) {
	slots := make(chan struct{}, 1)
	if j.everyCore {
		slots = make(chan struct{}, runtime.NumCPU())
	}
	processes := make([]*exec.Cmd, len(j.commands))
	var running sync.WaitGroup
	start := time.Now()
	for i, args := range j.commands {
		slots <- struct{}{}
		running.Go(func() {
			processes[i] = b.execute(args, round, j.exitCode)
			<-slots
		})
	}
	running.Wait()
	elapsed = time.Since(start)
	var cpu time.Duration
	for _, process := range processes {
		cpu += process.ProcessState.UserTime() + process.ProcessState.SystemTime()
		peakBytes = max(peakBytes, process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	}
	if runtime.GOOS != "darwin" {
		peakBytes <<= 10
	}
	if b.cpu {
		return cpu, peakBytes
	}
	return elapsed, peakBytes
}

func (b *bench) execute(args []string, round, exitCode int) *exec.Cmd {
	process := exec.Command(args[0], args[1:]...)
	if last := len(args) - 1; filepath.Base(args[last]) == freshDir {
		process.Args[last] += fmt.Sprint(round)
	}
	var stderr bytes.Buffer
	process.Dir, process.Stderr = b.dir, &stderr
	if err := process.Run(); process.ProcessState.ExitCode() != exitCode {
		log.Fatalf("%s %s did not exit with %d: %v\n%s", args[0], args[1], exitCode, err, &stderr)
	}
	return process
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	middle := times[len(times)/2]
	if middle > 100*time.Millisecond {
		return middle.Round(time.Millisecond)
	}
	return middle.Round(100 * time.Microsecond)
}
