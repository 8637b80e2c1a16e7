package main

import (
	"github.com/spf13/cobra"

	"github.com/lvrender/lvrender/render/normalize"
)

func newNormalizeCommand() *cobra.Command {
	var options normalize.Options
	cmd := &cobra.Command{
		Use:   "normalize PATH...",
		Short: "Write any workload as the API server would store it",
		Long: `Print the objects in files, directories, kustomizations or "-" (stdin) with static
defaults filled, quantities respelled, nulls and server metadata dropped, and
set-like lists sorted. It needs no cluster.

It covers DaemonSet, Deployment, StatefulSet, Job, CronJob, Service, ConfigMap,
ServiceAccount, StorageClass and RBAC; other kinds pass through. The output
follows the API server, so it may change with a new lvrender.

With --hash, a workload annotated lvrender.dev/hash-dependencies: "true" also rolls
when the data of a ConfigMap or Secret that it consumes changes.`,
		Example: `  lvrender normalize manifests/
  lvrender normalize --hash deployment.yaml configmap.yaml
  helm template chart/ | lvrender normalize -`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			options.Stdin = cmd.InOrStdin()
			objects, warnings, err := normalize.Paths(paths, options)
			if err != nil {
				return err
			}
			return printObjects(cmd, objects, warnings)
		},
	}
	cmd.Flags().BoolVar(&options.Hash, "hash", false, "add lvrender.dev/spec-hash, and a dependency hash where a workload asks")
	return cmd
}
