package status

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// check works out one Report.
type check struct {
	*cluster.Snapshot
	Options
	// discovery is where the pods of the discovery DaemonSet run.
	discovery *survey.Diskmaker
	// counted is the PVs that the survey cannot trace to a path, and that are taken to be those of the paths that are left.
	counted map[*survey.Fate]bool
	// asleep is the nodes whose diskmakers may have stopped looking. "" stands for a node that is not known.
	asleep map[string]bool
}

// Check reports on the cluster as it is now.
func Check(ctx context.Context, client *cluster.Client, options Options) (*Report, error) {
	r, err := judge(ctx, client, options)
	if err != nil {
		return nil, err
	}
	return r, r.addNotices(ctx, client)
}

// judge returns a report that has all that bears on being ready, and no other notice.
func judge(ctx context.Context, client *cluster.Client, options Options) (*Report, error) {
	s, err := client.Read(ctx)
	if err != nil {
		return nil, err
	}
	if s.DiscoveryFault != nil && options.AllDisks {
		// Without the results a set would pass with its first PV.
		return nil, fmt.Errorf("without the discovery results only --all-disks=false can be checked, and %w", s.DiscoveryFault)
	}
	read := client.Reader(ctx)
	discovery := cluster.Placement(cluster.GetAs[appsv1.DaemonSet](read, cluster.DaemonSets, schemas.DiscoveryDaemonSet))
	c := &check{Snapshot: s, Options: options, discovery: discovery, counted: map[*survey.Fate]bool{}, asleep: map[string]bool{}}
	r := &Report{Namespace: c.Namespace, Volumes: []Volume{}, Operator: []string{}, check: c}
	for _, v := range c.Volumes {
		if c.covers(v.Owner()) {
			volume, err := c.describe(v)
			if err != nil {
				return nil, err
			}
			r.Volumes = append(r.Volumes, volume)
		}
	}
	r.Reason = c.obstacle(len(r.Volumes))
	r.addFaults()
	r.Ready = r.Reason == "" && len(r.Faulty) == 0 && !slices.ContainsFunc(r.Volumes, func(v Volume) bool { return !v.Ready })
	for _, node := range slices.Sorted(maps.Keys(c.asleep)) {
		r.Restarts = append(r.Restarts, Restart{node, c.RestartCommand(cmp.Or(node, "NODE"))})
	}
	for _, part := range c.Operator {
		r.Operator = append(r.Operator, part.Object)
	}
	if c.DiscoveryFault != nil {
		r.Notes = append(r.Notes, "Discovery results were not used, since "+c.DiscoveryFault.Error())
	}
	return r, read.Err
}

// obstacle returns a reason not to be ready that lies with none of the volumes that exist, or "".
func (c *check) obstacle(volumes int) string {
	var absent []string
	for _, owner := range append(slices.Collect(maps.Keys(c.Expect)), c.Only) {
		if owner.Name != "" && c.Find(owner) == nil {
			absent = append(absent, owner.String())
		}
	}
	slices.Sort(absent)
	switch {
	case len(absent) > 0:
		return "namespace " + c.Namespace + " has no " + strings.Join(absent, " and no ")
	case volumes == 0:
		return "namespace " + c.Namespace + " has no LocalVolume or LocalVolumeSet"
	case c.rolledOut:
		return rollout(c.Manager)
	}
	return ""
}

// rollout says why a ready pod may be an old one, or returns "". Whether the new ones are ready is judged by node.
func rollout(manager *appsv1.DaemonSet) string {
	switch {
	case manager == nil:
	case manager.Status.ObservedGeneration < manager.Generation:
		return fmt.Sprintf("DaemonSet/%s has not begun its rollout", manager.Name)
	case manager.Status.UpdatedNumberScheduled < manager.Status.DesiredNumberScheduled:
		return fmt.Sprintf("DaemonSet/%s has rolled out %d of %d pods", manager.Name, manager.Status.UpdatedNumberScheduled, manager.Status.DesiredNumberScheduled)
	}
	return ""
}

// Wait checks until all is ready or the time is up, and returns the last report. It logs what it waits for, each time
// that changes. Once the cluster has answered, a failure is tried again: API servers restart during an install.
func Wait(ctx context.Context, c *cluster.Client, options Options, timeout time.Duration, log func(string)) (*Report, error) {
	options.rolledOut = true
	report, err := judge(ctx, c, options)
	if err != nil {
		return nil, err
	}
	deadline, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	logged := ""
	for pause := time.Second / 2; !report.Ready; pause = min(2*pause, 5*time.Second) {
		progress := report.progress()
		if err != nil {
			progress = "Waiting for the cluster to answer: " + finding.Printable(err.Error()) + "\n"
		}
		if progress != logged && deadline.Err() == nil {
			log(progress)
			logged = progress
		}
		select {
		case <-deadline.Done():
			if err := errors.Join(err, ctx.Err()); err != nil {
				return nil, err
			}
			return report, report.addNotices(ctx, c)
		case <-time.After(pause):
		}
		if next, failure := judge(deadline, c, options); failure == nil {
			report, err = next, nil
		} else if ends, _ := deadline.Deadline(); time.Until(ends) > time.Second {
			// Later than that, the failure may be the deadline's own doing.
			err = failure
		}
	}
	return report, report.addNotices(ctx, c)
}
