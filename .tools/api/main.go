// Command api holds a module's exported Go API to that of its last release.
//
//	api check    fails on an incompatible change, or on an addition that is not listed
//	api list     rewrites the list of additions
//	api freeze   makes today's API the baseline, for a new release
//
// All three refuse an incompatible change, so none of them can accept one.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	baselineName  = "released.txt"
	additionsName = "additions.txt"
	additionsHead = "# What the Go API has gained since the release. \"make api\" writes this list.\n"
)

func main() {
	module := flag.String("module", "../..", "the `directory` of the module to check")
	records := flag.String("records", ".", "the `directory` that holds "+baselineName+" and "+additionsName)
	flag.Parse()
	if err := run(flag.Arg(0), *module, *records); err != nil {
		fmt.Fprintln(os.Stderr, "api:", err)
		os.Exit(1)
	}
}

func run(command, module, records string) error {
	if !slices.Contains([]string{"check", "list", "freeze"}, command) {
		return errors.New("give one of the commands check, list and freeze")
	}
	baselinePath, additionsPath := filepath.Join(records, baselineName), filepath.Join(records, additionsName)
	baseline, err := os.ReadFile(baselinePath)
	if first := command == "freeze" && errors.Is(err, fs.ErrNotExist); err != nil && !first {
		return err
	}
	released, current, err := load(module, baseline)
	if err != nil {
		return err
	}
	breaks, additions := compare(released, current)
	if len(breaks) > 0 {
		return fmt.Errorf("these changes would break programs written against the release; undo them:\n  %s", strings.Join(breaks, "\n  "))
	}
	switch command {
	case "check":
		return checkListed(additionsPath, additions)
	case "freeze":
		if baseline, err = declare(current); err != nil {
			return err
		}
		if err := os.WriteFile(baselinePath, baseline, 0o666); err != nil {
			return err
		}
		additions = nil
	}
	return os.WriteFile(additionsPath, []byte(additionsHead+strings.Join(append(additions, ""), "\n")), 0o666)
}

func checkListed(path string, additions []string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	listed := strings.FieldsFunc(strings.TrimPrefix(string(text), additionsHead), func(r rune) bool { return r == '\n' })
	var faults []string
	for _, addition := range additions {
		if !slices.Contains(listed, addition) {
			faults = append(faults, "not listed: "+addition)
		}
	}
	for _, line := range listed {
		if !slices.Contains(additions, line) {
			faults = append(faults, "listed, but gone: "+line)
		}
	}
	if len(faults) > 0 {
		return fmt.Errorf("%s is out of date. Every exported name is a promise, so unexport what other programs do not need, then run \"make api\":\n  %s",
			additionsName, strings.Join(faults, "\n  "))
	}
	return nil
}
