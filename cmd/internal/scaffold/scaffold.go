// Package scaffold writes a first input for lvrender: a kustomization with its
// guard, a config, volumes for the disks that are known to be blank, and the
// JSON Schemas with which an editor checks them.
package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/release"
)

// Options adjusts Input. Every field may be empty.
type Options struct {
	// Hardware is the files and directories that tell the disks. Without any, the volume is an example.
	Hardware []string
	// Class is the one StorageClass of all disks. Without it each kind of disk has its own.
	Class string
	// Platform and Release are the config's settings of those names.
	Platform, Release string
	// AssumeBlank also lists the disks whose contents the hardware does not tell.
	AssumeBlank bool
}

// Result is files that are ready to be written.
type Result struct {
	// Text says, for after Write, what was written and which commands to run next.
	Text string
	// Warnings is what lint says of the input. Only a release that is newer than lvrender draws one.
	Warnings finding.List

	dir   string
	files []file
}

// Write writes the files, and makes their directory if need be. It
// overwrites nothing, and leaves nothing behind if it fails.
func (r *Result) Write() error { return create(r.dir, r.files) }

// Input prepares an input for a directory.
func Input(dir string, options Options) (*Result, error) {
	in, err := newDraft(options)
	if err != nil {
		return nil, err
	}
	files, warnings, err := in.prepare(dir, options)
	if err != nil {
		return nil, err
	}
	files = slices.Insert(files, 0, file{in.Guard, guard})
	return &Result{in.summary(dir, files, options.Hardware), warnings, dir, append(schemaFiles(), files...)}, nil
}

// prepare fills in the draft, and returns the files that are one cluster's own.
func (in *draft) prepare(dir string, options Options) ([]file, finding.List, error) {
	if err := checkPlace(dir, options.Hardware); err != nil {
		return nil, nil, err
	}
	if len(options.Hardware) == 0 {
		in.Volumes = []*volume{in.Example}
	} else if known, err := hardware.Read(options.Hardware); err != nil {
		return nil, nil, err
	} else {
		in.describe(known, options)
	}
	if len(options.Hardware) == 1 {
		in.Hardware = relative(dir, options.Hardware[0])
	}
	files, err := in.files()
	if err != nil {
		return nil, nil, err
	}
	warnings, err := renders(dir, files)
	if err != nil {
		// Unwrapped, the findings would seem to be about files that exist.
		err = errors.New("nothing was written, since the input for this hardware would not render:\n" + err.Error())
	}
	return files, warnings, err
}

// relative returns the way from a directory to saved files. It is "" for a pipe, which cannot be read again, or if there is no way.
func relative(dir, path string) string {
	info, statErr := os.Stat(path)
	from, fromErr := filepath.Abs(dir)
	to, toErr := filepath.Abs(path)
	way, err := filepath.Rel(from, to)
	if cmp.Or(statErr, fromErr, toErr, err) != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return ""
	}
	return filepath.ToSlash(way)
}

// Schemas prepares only the JSON Schemas, for an input that exists already.
func Schemas(dir string) *Result {
	return &Result{Text: schemaSummary(dir), dir: dir, files: schemaFiles()}
}

// draft is what the templates fill in.
type draft struct {
	Platform, Namespace, Release string
	// PullSecret names the Secret with the registry's login. OpenShift needs none, since its nodes have one.
	PullSecret string
	// Hardware is the path of the hardware from the config file, or "" unless one path has all of it.
	Hardware string
	// Shared is the way to the directory that has the schemas, and Guard the path of the guard.
	Shared, Guard string
	Volumes       []*volume
	// Assumed has, as NODE:PATH, the listed disks that are not known to be blank.
	Assumed []string
	// Example is a volume with a made-up node and disk.
	Example *volume
	// Others has, by node, the devices that no volume lists.
	Others []remarks

	// unlisted counts those devices, and notes is what the user should know of the hardware.
	unlisted int
	notes    []string
	// nodes has the names of the nodes, in which alone the notes of a fleet's clusters may differ.
	nodes []string
}

// Classes returns the names of the volumes' classes, or of the example's if there is no volume.
func (in *draft) Classes() (names []string) {
	if len(in.Volumes) == 0 {
		return []string{in.Example.Class}
	}
	for _, v := range in.Volumes {
		names = append(names, v.Class)
	}
	return schemas.Sorted(names)
}

type remarks struct {
	Node  string
	Lines []string
}

func newDraft(options Options) (*draft, error) {
	in := &draft{Guard: "guard.yaml", Platform: cmp.Or(options.Platform, schemas.OpenShift), Release: cmp.Or(options.Release, release.Default)}
	in.Namespace = map[string]string{schemas.OpenShift: schemas.DefaultNamespace, schemas.Kubernetes: "local-storage"}[in.Platform]
	class := cmp.Or(options.Class, classPrefix+"disk")
	switch {
	case in.Namespace == "":
		return nil, fmt.Errorf("--platform is %q; give %s or %s", in.Platform, schemas.OpenShift, schemas.Kubernetes)
	case release.Parse(in.Release) < release.Oldest:
		return nil, fmt.Errorf("--release is %q; give a release from %s on, as two numbers such as %s", in.Release, release.Oldest.Name(), release.Default)
	case len(validation.IsDNS1123Subdomain(class)) > 0 || len(class) > validation.LabelValueMaxLength:
		return nil, fmt.Errorf("--class is %q; give a name such as local-db, of at most 63 lower-case letters, digits, hyphens and dots", class)
	}
	if in.Platform == schemas.Kubernetes {
		in.PullSecret = "redhat-registry"
	}
	in.Example = &volume{
		Name: class, Class: class, Hosts: []string{"worker-0"}, Remark: `Replace worker-0 with your nodes, as "kubectl get nodes -L kubernetes.io/hostname" names them.`,
		Entries: []entry{{"/dev/disk/by-id/wwn-0x5000c500a1b2c3d4", `Made up: replace it with your disks, from "ls -l /dev/disk/by-id" on each node.`}},
	}
	return in, nil
}

// sentence ends a reason as a sentence, on one line whatever an inventory put into it.
func sentence(text string) string { return finding.Printable(strings.TrimSuffix(text, ".")) + "." }
