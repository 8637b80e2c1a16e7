package status

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/internal/diff"
	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/report/changes"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

// Drift is how the cluster differs from Git.
type Drift struct {
	// InSync is set if every object was read, and none differs.
	InSync bool `json:"inSync"`
	// ForceWipes is where force wipe is on now, in the volumes that differ.
	ForceWipes []ForceWipe `json:"forceWipes"`
	// Unchecked is what the account may not read, as Kind/name or, for a list, Kind/*.
	Unchecked []string `json:"unchecked"`
	// Change leads from the cluster to Git.
	*diff.Change
}

// ForceWipe is the paths of one class whose disks the diskmaker erases before it makes their PVs.
type ForceWipe struct {
	Owner string   `json:"owner"`
	Class string   `json:"class"`
	Paths []string `json:"paths"`
}

// listed is the kinds among which to look for objects that Git lacks. A class may be that of another
// namespace's input, and one that this diskmaker serves shows in its ConfigMap.
var listed = []cluster.Kind{
	cluster.Volumes, cluster.Sets, cluster.Discoveries, cluster.DaemonSets, cluster.ConfigMaps, cluster.Services, cluster.Monitors, cluster.Alerts,
}

// Compare returns the drift of the cluster from the side that Git has.
func Compare(ctx context.Context, client *cluster.Client, git *load.Side) (*Drift, error) {
	git = git.Delivered()
	for _, object := range git.Objects {
		if id := krm.Identify(object); id.Name == schemas.ProvisionerConfig && id.Namespace != "" && id.Namespace != client.Namespace {
			return nil, fmt.Errorf("--against names the input of the namespace %s, and not of %s; add --namespace %s", id.Namespace, client.Namespace, shellescape.Quote(id.Namespace))
		}
	}
	d := &Drift{ForceWipes: []ForceWipe{}, Unchecked: []string{}}
	stored, err := d.read(ctx, client, git.Objects)
	if err != nil {
		return nil, err
	}
	live, err := load.Live(stored, git)
	if err != nil {
		return nil, err
	}
	if d.Change, err = diff.Between(load.Cluster{}, load.Pair{Before: live, After: git}); err != nil {
		return nil, err
	}
	if len(d.Files) == 0 {
		d.Change = &diff.Change{Impacts: []impact.Impact{}, Consequences: []impact.Consequence{}, Files: []diff.File{}}
	}
	d.InSync = len(d.Files)+len(d.Unchecked) == 0
	setup, err := survey.Read(live.Objects, nil)
	if err != nil {
		return nil, err
	}
	for _, r := range setup.Requests {
		if r.ForceWipe && slices.ContainsFunc(d.Files, func(f diff.File) bool { return f.Object == r.Owner.String() }) {
			d.ForceWipes = append(d.ForceWipes, ForceWipe{r.Owner.String(), r.Class, r.Paths})
		}
	}
	return d, nil
}

// read returns the stored objects. One that may not be read is noted as unchecked, and its manifest stands in so that it is not called missing.
func (d *Drift) read(ctx context.Context, client *cluster.Client, manifests []*yaml.RNode) (stored []*yaml.RNode, err error) {
	var objects []*cluster.Object
	seen := map[krm.ID]bool{}
	for _, manifest := range manifests {
		switch object, err := client.Lookup(ctx, manifest); {
		case apierrors.IsForbidden(err):
			id := krm.Identify(manifest)
			stored, seen[id], d.Unchecked = append(stored, manifest), true, append(d.Unchecked, id.String())
		case err != nil:
			return nil, err
		case object != nil:
			objects = append(objects, object)
		}
	}
	for _, kind := range listed {
		all, err := client.List(ctx, kind, cluster.All)
		if apierrors.IsForbidden(err) {
			d.Unchecked = append(d.Unchecked, kind.Name+"/*")
		} else if err != nil {
			return nil, err
		}
		objects = append(objects, all...)
	}
	for _, object := range objects {
		node := yaml.NewRNode(krm.Node(object.Object))
		if id := krm.Identify(node); !seen[id] {
			stored, seen[id] = append(stored, node), true
		}
	}
	return stored, nil
}

var driftWords = map[string]string{"create": "is in Git, and not in the cluster", "delete": "is in the cluster, and not in Git", "update": "is not as Git has it"}

const driftDirection = `Making the cluster match Git would do the following. In the diff, "-" is what the cluster has now, and "+" is what Git has.
A sync may leave a field or an object that was added by hand, so check again after it.
`

func (d *Drift) paragraphs() (parts paragraphs) {
	var wipes, objects, unchecked report.Table
	for _, wipe := range d.ForceWipes {
		wipes.Add(wipe.Owner, "class "+wipe.Class, strings.Join(wipe.Paths, ", "))
	}
	parts.add("Force wipe is in effect NOW in volumes that are not as Git has them. The diskmaker erases any of these disks that has no PV:", wipes)
	for _, file := range d.Files {
		if file.Object != "" {
			objects.Add(file.Object, driftWords[file.Action])
		}
	}
	if len(d.Files) > 0 {
		text := changes.Text(diff.NewReport(diff.Outcome{Value: d.Change}), report.Terminal{})
		parts = append(parts, "The cluster differs from Git:\n"+objects.Text("  "), driftDirection, string(text))
	}
	for _, name := range d.Unchecked {
		unchecked.Add(name)
	}
	parts.add("Unchecked, since this account may not read them (\"lvrender explain plugin\" has the role):", unchecked)
	return parts
}

func (d *Drift) verdict() string {
	switch {
	case d.InSync:
		return "No drift: the cluster is what Git says.\n"
	case len(d.Files) > 0:
		return "Drift: the cluster is not what Git says.\n"
	}
	return "Drift is unknown: some objects are unchecked.\n"
}
