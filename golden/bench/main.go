//go:build unix

// Command bench times whole lvrender processes beside "kustomize build" merely
// printing the same input. Run it with "make bench" on an idle machine.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// rows has what measures each row of the table, by the name that -rows matches.
// A file adds its own with addRow, and writes their input only when they run.
var rows []row

type row struct {
	name    string
	measure func(*bench)
}

func addRow(name string, measure func(*bench)) { rows = append(rows, row{name, measure}) }

// bench is what a row has to work with.
type bench struct {
	// lvrender and kustomize are absolute paths of the programs, and dir is the row's own empty directory.
	lvrender, kustomize, dir string
	// rounds, unless 0, replaces every row's own number.
	rounds int
	// cpu has the processor's time counted in place of the clock's.
	cpu bool
}

func main() {
	var b bench
	flag.StringVar(&b.lvrender, "lvrender", "bin/lvrender", "the program to time")
	flag.StringVar(&b.kustomize, "kustomize", "bin/kustomize", "the program to time it against")
	flag.IntVar(&b.rounds, "rounds", 0, "run every row this often, in place of its own number of rounds")
	flag.BoolVar(&b.cpu, "cpu", false, "count processor time, which other work on the machine disturbs less, in place of wall time")
	chosen := flag.String("rows", "", "run only the rows whose names match this regular expression")
	keep := flag.String("keep", "", "write the inputs into this new directory and leave them there, for profiling")
	flag.Parse()

	matching, err := choose(*chosen)
	check(err)
	for _, program := range []*string{&b.lvrender, &b.kustomize} {
		*program, err = filepath.Abs(*program)
		check(err)
	}
	dir := *keep
	if dir == "" {
		dir, err = os.MkdirTemp("", "lvrender-bench")
		check(err)
		defer os.RemoveAll(dir)
	}
	dir, err = filepath.Abs(dir)
	check(err)

	fmt.Print("| work | lvrender | compared with | ratio | goal | peak memory |\n|---|---|---|---|---|---|\n")
	for _, r := range matching {
		b.dir = filepath.Join(dir, r.name)
		check(os.MkdirAll(b.dir, 0o755))
		r.measure(&b)
	}
}

func choose(pattern string) ([]row, error) {
	expression, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("-rows: %w", err)
	}
	matching := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !expression.MatchString(r.name) })
	if len(matching) > 0 {
		return matching, nil
	}
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	return nil, fmt.Errorf("-rows %q matches none of: %s", pattern, strings.Join(names, ", "))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
