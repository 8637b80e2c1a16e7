package main

import (
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/lvrender/lvrender/cmd/internal/report"
)

// formatFlag is the value of --format: one of a command's formats.
type formatFlag[T any] struct {
	report.Format[T]
	all report.Formats[T]
}

func newFormatFlag[T any](all report.Formats[T]) *formatFlag[T] { return &formatFlag[T]{all[0], all} }

func (f *formatFlag[T]) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(f, "format", "one of "+strings.Join(f.all.Names(), ", "))
	completeWith(cmd, "format", f.all.Names()...)
}

func (f *formatFlag[T]) String() string { return f.Name }
func (f *formatFlag[T]) Type() string   { return "string" }

func (f *formatFlag[T]) Set(name string) (err error) {
	f.Format, err = f.all.Named(name)
	return err
}

// terminal describes stdout. Its width is COLUMNS if that is set, and 0 for a pipe.
func terminal(cmd *cobra.Command) (t report.Terminal) {
	t.Colour = isTerminal(cmd.OutOrStdout()) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	t.Width, _ = strconv.Atoi(os.Getenv("COLUMNS"))
	if file, ok := cmd.OutOrStdout().(*os.File); ok && t.Width <= 0 {
		t.Width, _, _ = term.GetSize(int(file.Fd()))
	}
	return t
}
