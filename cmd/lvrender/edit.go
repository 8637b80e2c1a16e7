package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/cmd/internal/edit"
	"github.com/lvrender/lvrender/cmd/internal/load"
)

// editing completes a command that changes the input in place. needs is a flag that it cannot do without, or "".
func editing(cmd *cobra.Command, needs string, job func(*edit.Session) error) *cobra.Command {
	var request load.Request
	var dryRun bool
	cmd.Long += `

It needs the hardware. It changes only the bytes that it must, in all files or none, and prints the
edit, what diff says of it, and the next commands. If it cannot be sure which file sets a value, or
that file lies outside PATH, it changes nothing, prints the edit to make, and exits 2.`
	cmd.Args = needPaths
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if needs != "" && cmd.Flag(needs).Value.String() == "" {
			return usageError(cmd, errors.New("give --"+needs))
		}
		request.Paths = paths
		session, err := edit.Open(request)
		if err != nil {
			return err
		}
		if err := job(session); err != nil {
			return err
		}
		text, err := session.Finish(dryRun, terminal(cmd))
		if err != nil {
			return err
		}
		return printData(cmd, text)
	}
	hardwareFlag(cmd, &request.Hardware)
	cmd.Flags().StringVar(&request.Options.Config, "config", "", "read the RenderConfig from `FILE`")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "print the edit, and write nothing")
	return cmd
}

func newAddCommand() *cobra.Command {
	var class string
	var nodes, devices []string
	cmd := &cobra.Command{
		Use:   "add PATH --class NAME",
		Short: "List blank disks in a class",
		Long: `List in a class the blank disks that are like its own: of the same kind, such as ssd, and
at least about as large. It looks on the nodes that the class selects, or on those of --node,
which it adds to a selector of host names. "lvrender explain adding-a-node" has the steps.`,
		Example: `  lvrender add storage/ --class local-ssd
  lvrender add storage/ --class local-ssd --node worker-3 --device sdc`,
	}
	cmd.Flags().StringVar(&class, "class", "", "the `NAME` of the StorageClass")
	cmd.Flags().StringArrayVar(&nodes, "node", nil, "look only on `NODE`, and select it; can be repeated")
	cmd.Flags().StringArrayVar(&devices, "device", nil, "list only `DEVICE`, by any of its names, even if it is unlike the class's; can be repeated")
	return editing(cmd, "class", func(s *edit.Session) error { return s.Add(class, nodes, devices) })
}

func newReplaceCommand() *cobra.Command {
	var pv, with string
	cmd := &cobra.Command{
		Use:   "replace PATH --pv NAME",
		Short: "List a new disk in place of a PV's",
		Long: `List the node's one new blank disk that is at least as large in place of a PV's disk. For a set
or a slot, Git need not change, and it prints the steps. See "lvrender explain replacing-a-disk".`,
		Example: `  lvrender replace storage/ --pv local-pv-77e078c3
  lvrender replace storage/ --pv local-pv-77e078c3 --with sdf --dry-run`,
	}
	cmd.Flags().StringVar(&pv, "pv", "", "the `NAME` of the PV whose disk is replaced")
	cmd.Flags().StringVar(&with, "with", "", "the new `DEVICE`, by any of its names")
	return editing(cmd, "pv", func(s *edit.Session) error { return s.Replace(pv, with) })
}

func newFixCommand() *cobra.Command {
	var rules []string
	cmd := &cobra.Command{
		Use:   "fix PATH",
		Short: "Apply the remedies that need no decision",
		Long: `Mend the findings of these rules, and say what must be left:

  kernel-name  a name such as /dev/sdb becomes the stable path of the PV's disk,
               which may not be the disk that has the name today
  broken-link  a link that was renamed becomes the one that the PV's disk has now
  force-wipe   it is turned off once every listed disk has its PV

A rule that the config ignores is mended only if --rule names it.`,
		Example: `  lvrender fix storage/ --dry-run
  lvrender fix storage/ --rule kernel-name`,
	}
	cmd.Flags().StringSliceVar(&rules, "rule", nil, "mend only `RULE`; can be repeated")
	completeWith(cmd, "rule", edit.Rules()...)
	return editing(cmd, "", func(s *edit.Session) error { return s.Fix(rules) })
}
