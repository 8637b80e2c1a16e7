package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/internal/manual"
)

func newExplainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [RULE|PAGE]",
		Short: "Print a page of the manual, or what a rule means",
		Long: `Print the manual, which is built into the program. With no argument, list its pages
and rules.

A rule is the name in brackets at the end of an error or warning. Its entry says what
goes wrong, how to mend it and how to silence it.`,
		Example: `  lvrender explain
  lvrender explain getting-started | less
  lvrender explain kernel-name`,
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return manual.Topics(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 {
				return usageError(cmd, errors.New("give one rule or page"))
			}
			source, err := manual.Markdown(append(args, "")[0])
			if err != nil {
				return err
			}
			// Prose takes the terminal's width, within what is easy to read.
			const narrowest, piped, widest = 40, 80, 100
			columns := min(max(cmp.Or(terminal(cmd).Width, piped), narrowest), widest)
			return printData(cmd, []byte(manual.LayOut(source, columns)))
		},
	}
}
