package dump

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/nodepod"
)

// atOnce bounds the pods, and so the pulls of their image.
const atOnce = 20

// Request says where to save the hardware, and which nodes to ask: those that match both Nodes, if there are any, and Selector.
type Request struct {
	Dir, Image string
	Nodes      []string
	Selector   labels.Selector
	Timeout    time.Duration
	// Progress gets a line for each node that is done.
	Progress io.Writer
}

// collection is what a plan will collect.
type collection struct {
	client *cluster.Client
	runner *nodepod.Runner
	dir    directory
	nodes  []*corev1.Node
	// departed is the files of nodes that have left the cluster.
	departed []string
	progress io.Writer
}

// NewPlan writes nothing. Its error is a cluster.Refusal if the collection must not start.
func NewPlan(ctx context.Context, c *cluster.Client, request Request) (*cluster.Plan, error) {
	p, r := &collection{client: c, dir: directory(request.Dir), progress: request.Progress}, c.Reader(ctx)
	nodes := cluster.ListAs[corev1.Node](r, cluster.Nodes, cluster.All)
	collected, err := p.dir.collected()
	if err := cmp.Or(r.Err, err); err != nil {
		return nil, err
	}
	earlier, files := len(collected), []string{clusterFile}
	for _, n := range nodes {
		delete(collected, n.Name)
		named := len(request.Nodes) == 0 || slices.Contains(request.Nodes, n.Name)
		if named && request.Selector.Matches(labels.Set(n.Labels)) && n.Labels[corev1.LabelOSStable] != string(corev1.Windows) {
			p.nodes, files = append(p.nodes, n), append(files, n.Name+".json", n.Name+".txt")
		}
	}
	p.departed = slices.Concat(slices.Collect(maps.Values(collected))...)
	slices.Sort(p.departed)

	var refusal cluster.Refusal
	if earlier > 0 && len(collected) == earlier {
		refusal = append(refusal, fmt.Sprintf("%s has none of the nodes in %s, which may be another cluster's; check --context, or delete those files", c.Server, p.dir))
	}
	for _, name := range request.Nodes {
		if !slices.Contains(files, name+".json") {
			refusal = append(refusal, fmt.Sprintf("%q is no Linux node of the cluster, or --selector rules it out", name))
		}
	}
	if len(p.nodes)+len(request.Nodes) == 0 {
		refusal = append(refusal, "no Linux node is chosen; check --selector")
	}
	for _, name := range files {
		if !p.dir.replaceable(name) {
			refusal = append(refusal, p.dir.path(name)+" is not a plain file with only what this command saves there; give it another name")
		}
	}
	p.runner, err = nodepod.New(ctx, c, request.Image)
	if reasons, ok := errors.AsType[cluster.Refusal](err); ok || err == nil && len(refusal) > 0 {
		return nil, append(refusal, reasons...)
	} else if err != nil {
		return nil, err
	}
	p.runner.Timeout = request.Timeout
	return &cluster.Plan{Text: p.text(), Run: p.run}, nil
}

func (p *collection) text() string {
	var names []string
	for _, n := range p.nodes {
		names = append(names, n.Name)
	}
	text := fmt.Sprintf("Save the Nodes and PVs of %s as %s.\nRun lsblk and ls on each of these nodes, in %s, and save NODE.json and NODE.txt:\n  %s\n",
		p.client.Server, p.dir.path(clusterFile), p.runner, strings.Join(names, "\n  "))
	for _, name := range p.departed {
		text += fmt.Sprintf("Remove %s, whose node has left the cluster.\n", p.dir.path(name))
	}
	return text
}

// run is complete if every node answers.
func (p *collection) run(ctx context.Context) (o cluster.Outcome, err error) {
	ctx, stop := nodepod.Interruptible(ctx)
	defer stop()
	// The PVs are saved before the disks and again after them, so that even an interrupted run leaves no new disks beside old PVs.
	if _, err := p.saveCluster(ctx); err != nil {
		return o, err
	}
	for _, name := range p.departed {
		if err := os.Remove(p.dir.path(name)); err != nil {
			return o, err
		}
	}
	pvs, err := p.dir.savedPVs()
	if err != nil {
		return o, err
	}
	failures := p.saveNodes(ctx, pvs)
	if ctx.Err() != nil {
		return o, fmt.Errorf("%w; run the command again to collect the rest", nodepod.ErrInterrupted)
	}
	summary := fmt.Sprintf("Saved the disks of %d of %d nodes in %s.\n", len(p.nodes)-len(failures), len(p.nodes), p.dir)
	warnings, err := p.saveCluster(ctx)
	return cluster.Outcome{Summary: summary + strings.Join(failures, ""), Warnings: warnings, Complete: len(failures) == 0}, err
}

func (p *collection) saveCluster(ctx context.Context) (warnings []string, err error) {
	text, warnings, err := Hardware(ctx, p.client, false)
	if err == nil {
		err = os.MkdirAll(string(p.dir), 0o777)
	}
	if err != nil {
		return nil, err
	}
	return warnings, p.dir.save(map[string]string{clusterFile: text})
}

// saveNodes returns a line for each node that did not answer.
func (p *collection) saveNodes(ctx context.Context, pvs map[string][]string) (failures []string) {
	var (
		group errgroup.Group
		mutex sync.Mutex
		done  int
	)
	group.SetLimit(atOnce)
	for _, n := range p.nodes {
		if ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			err, outcome := p.saveNode(ctx, n, pvs[n.Name]), "saved"
			mutex.Lock()
			defer mutex.Unlock()
			if done++; err != nil {
				outcome = err.Error()
				failures = append(failures, fmt.Sprintf("%s did not answer, and keeps any old files: %s\n", n.Name, outcome))
			}
			fmt.Fprintf(p.progress, "[%d/%d] %s: %s\n", done, len(p.nodes), n.Name, outcome)
			return nil
		})
	}
	_ = group.Wait() // The errors are in failures.
	slices.Sort(failures)
	return failures
}

func (p *collection) saveNode(ctx context.Context, n *corev1.Node, pvs []string) error {
	// A kubelet that reports "not ready", as for a fault of its network, may still run a pod. One that is silent will not.
	if slices.ContainsFunc(n.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionUnknown
	}) {
		return errors.New("its kubelet has stopped reporting")
	}
	output, err := p.runner.Run(ctx, nodepod.Command{Node: n.Name, Args: []string{"sh", "-c", script}})
	if err != nil {
		return err
	}
	devices, links, err := hostFiles(output, pvs)
	if err != nil {
		return err
	}
	return p.dir.save(map[string]string{n.Name + ".json": devices, n.Name + ".txt": links})
}
