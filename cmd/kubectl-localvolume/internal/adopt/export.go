package adopt

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// assignedKeys start the labels and annotations that belong to one cluster, and so not in Git.
var assignedKeys = []string{"openshift.io/sa.scc.", "security.openshift.io/MinimallySufficientPodSecurityStandard", corev1.LabelMetadataName}

// exporter builds an export, rendering it as it goes to see what a sync would do.
type exporter struct {
	*leftovers
	config schemas.RenderConfigSpec
	items  []*yaml.RNode
	// notes holds the comments above each object, by Kind/name.
	notes    map[string][]string
	warnings []string
	refusal  cluster.Refusal
}

const configName = schemas.ConfigKind + "/lvrender"

// Export returns the input from which lvrender renders what runs in the cluster. It
// changes nothing. release may be "", and is needed only if the cluster does not tell.
func Export(ctx context.Context, c *cluster.Client, given string) (manifests string, warnings []string, err error) {
	found, err := findLeftovers(ctx, c)
	if err != nil {
		return "", nil, err
	}
	e := &exporter{leftovers: found, notes: map[string][]string{}, warnings: found.pendingWipes()}
	if e.addResources(); len(e.items) == 0 || len(e.namespace) == 0 {
		return "", nil, fmt.Errorf("namespace %s has no volume, set or discovery to export; name the operator's with --namespace", c.Namespace)
	}
	e.items = slices.Insert(e.items, 0, clean(e.namespace[0]))
	krm.Delete(e.items[0].YNode(), "spec")

	running, err := e.readSettings(c.Reader(ctx), given)
	if err != nil {
		return "", nil, err
	}
	e.keepMapped()
	plain, err := e.render()
	if err != nil {
		return "", nil, err
	}
	e.addClasses(plain)
	if err := e.keepRunning(running, plain); err != nil {
		return "", nil, err
	}
	final, err := e.render()
	if err == nil {
		err = e.checkDisks(final)
	}
	if err != nil {
		return "", nil, err
	}
	for _, warning := range final.Warnings {
		if strings.HasPrefix(warning.Rule, "force-wipe") {
			e.notes[warning.Object] = append(e.notes[warning.Object], "FORCE WIPE: "+warning.Field+": "+warning.Message)
		}
		line := warning.Unlabelled()
		if warning.Severity == finding.Hazard {
			line = "the export is complete, but lint and render will refuse it until you mend or accept this hazard in it: " + line
		}
		e.warnings = append(e.warnings, line)
	}
	manifests, err = e.text()
	return manifests, e.warnings, err
}

// note tells the user now, and the next reader of the file.
func (e *exporter) note(object, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	e.notes[object], e.warnings = append(e.notes[object], text), append(e.warnings, object+": "+text)
}

func clean(live *cluster.Object) *yaml.RNode {
	o := live.DeepCopy()
	foreign := func(key, _ string) bool { return hasPrefix(key, operatorKeys) || hasPrefix(key, assignedKeys) }
	labels, annotations := o.GetLabels(), o.GetAnnotations()
	maps.DeleteFunc(labels, foreign)
	maps.DeleteFunc(annotations, foreign)
	if annotations[schemas.SpecHashAnnotation] != "" {
		// An earlier sync generated it. Exported, it is the user's.
		delete(annotations, schemas.SpecHashAnnotation)
		delete(labels, schemas.ManagedByLabel)
	}
	o.SetLabels(labels)
	o.SetAnnotations(annotations)
	item := yaml.NewRNode(krm.Node(o.Object))
	krm.StripExport(item)
	return item
}

func (e *exporter) addResources() {
	for _, o := range e.resources {
		name := cluster.Title(o)
		if o.GetDeletionTimestamp() != nil {
			if !slices.ContainsFunc(e.Own(), func(d *cluster.Disk) bool { return d.Owner().String() == name }) {
				e.warnings = append(e.warnings, name+" is being deleted and has no PV, so it is left out")
				continue
			}
			e.note(name, "It was being deleted, and is here for the sake of its PVs. Created again, it also takes back the disks that it has freed: remove those first.")
		}
		item := clean(o)
		if e.dropShadowed(name, item); o.GetDeletionTimestamp() != nil {
			e.dropForceWipe(name, item)
		}
		e.items = append(e.items, item)
	}
}

// dropForceWipe is for a volume that is being deleted. Force wipe spares only disks that have a symlink, and those that it has freed have none.
func (e *exporter) dropForceWipe(name string, item *yaml.RNode) {
	const field = "forceWipeDevicesAndDestroyAllData"
	for _, entry := range krm.Items(item.YNode(), "spec", "storageClassDevices") {
		if krm.Text(entry, field) == "true" {
			krm.Delete(entry, field)
			e.note(name, "Force wipe is left out for the class %s: it would erase the disks that the volume has freed.", krm.Text(entry, "storageClassName"))
		}
	}
}

// dropShadowed keeps the last entry of each class, as the diskmaker does. lvrender would merge them, and so claim more disks.
func (e *exporter) dropShadowed(name string, item *yaml.RNode) {
	list := krm.Get(item.YNode(), "spec", "storageClassDevices")
	if list == nil {
		return
	}
	var kept []*yaml.Node
	for i, entry := range list.Content {
		class := krm.Text(entry, "storageClassName")
		if slices.ContainsFunc(list.Content[i+1:], func(later *yaml.Node) bool { return krm.Text(later, "storageClassName") == class }) {
			e.note(name, "spec.storageClassDevices[%d] is left out: the diskmaker ignores it, since a later entry has the class %s too.", i, class)
		} else {
			kept = append(kept, entry)
		}
	}
	list.Content = kept
}

// addClasses adds each StorageClass that is not what lvrender would generate.
func (e *exporter) addClasses(plain *render.Result) {
	for _, live := range e.made(cluster.Classes) {
		generated := rendered(plain, cluster.Classes, live.GetName())
		if generated == nil {
			continue
		}
		class, bare := clean(live), generated.Copy()
		krm.Set(bare.YNode(), krm.Node(map[string]any{"name": live.GetName()}), "metadata")
		ours, _ := krm.Value(bare.YNode())
		if theirs, _ := krm.Value(class.YNode()); !reflect.DeepEqual(ours, theirs) {
			e.items = append(e.items, class)
		}
	}
}

func (e *exporter) documents() []*yaml.RNode {
	config := schemas.RenderConfig{Spec: e.config}
	config.APIVersion, config.Kind, config.Name = schemas.ConfigV1, schemas.ConfigKind, "lvrender"
	return append([]*yaml.RNode{krm.Encode(&config)}, e.items...)
}

func (e *exporter) render() (*render.Result, error) {
	items := e.documents()
	result, err := render.Options{Review: true}.Render(input.FromNodes(items))
	if err != nil {
		return nil, fmt.Errorf("the export would not render; mend these in the cluster, and export again:\n%w", err)
	}
	return result, nil
}

func (e *exporter) text() (string, error) {
	items := e.documents()
	var documents []string
	for _, item := range items {
		document, err := output.Document(item)
		if err != nil {
			return "", err
		}
		var comments string
		for _, note := range e.notes[krm.Identify(item).String()] {
			comments += "# " + finding.Printable(note) + "\n"
		}
		documents = append(documents, comments+string(document))
	}
	return strings.Join(documents, "---\n"), nil
}
