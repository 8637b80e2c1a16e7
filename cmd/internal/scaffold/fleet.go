package scaffold

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/report/alike"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/finding"
)

// guardDir is hidden, as schemaDir is, so that no shell pattern, command or ApplicationSet takes it for a cluster.
const guardDir = ".guard"

const guardKustomization = `# Every cluster shares the guard. kustomize lets them name a directory outside their own, but not a file.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- guard.yaml
`

// Fleet is an input for each cluster of the hardware that has none yet.
type Fleet struct {
	// Sites has those clusters. One that has an error is not written.
	Sites []load.Outcome[*Site]

	dir string
	// common is what the drafts of all sites start from, and kept counts the clusters that have an input.
	common *draft
	kept   int
}

// Site is the input of one cluster of a fleet.
type Site struct {
	// Warnings is as for a Result.
	Warnings finding.List

	draft
	own []file
}

// Each prepares an input in dir for each new cluster of the hardware.
func Each(dir string, options Options) (*Fleet, error) {
	common, err := newDraft(options)
	if err != nil {
		return nil, err
	}
	common.Shared, common.Guard = "..", "../"+guardDir
	names, err := fleetNames(dir, options.Hardware)
	if err != nil {
		return nil, err
	}
	fleet, clusters := &Fleet{dir: dir, common: common}, []load.Cluster{}
	for _, name := range names {
		// Inputs are named as hardware is. A directory that is not there yet has none.
		if inputs, _ := hardware.Entries(input.Disk{}, []string{dir}, name); len(inputs) > 0 {
			fleet.kept++
		} else {
			clusters = append(clusters, load.Cluster{Name: name})
		}
	}
	if len(clusters) > 0 {
		fleet.Sites, err = load.Each(load.Request{Each: true}, func(c load.Cluster) (*Site, error) { return fleet.site(c.Name, options) }, clusters...)
	}
	return fleet, err
}

// fleetNames returns the clusters of the hardware, if dir is a place for their inputs.
func fleetNames(dir string, saved []string) ([]string, error) {
	for _, path := range saved {
		if way := relative(dir, path); way != "" && !strings.HasPrefix(way, ".") {
			return nil, fmt.Errorf("%s is inside %s, where it would be taken for a cluster; keep the two side by side", path, dir)
		}
	}
	names, err := hardware.Clusters(input.Disk{}, saved)
	if err == nil && names == nil {
		err = fmt.Errorf("%s holds no cluster; save each cluster's hardware there in a directory of its name", strings.Join(saved, " or "))
	}
	return names, cmp.Or(err, checkPlace(dir, saved))
}

func (f *Fleet) site(name string, options Options) (_ *Site, err error) {
	if options.Hardware, err = hardware.Entries(input.Disk{}, options.Hardware, name); err != nil {
		return nil, err
	} else if len(options.Hardware) > 1 {
		return nil, fmt.Errorf("a config can name only one path as its hardware; move %s into one directory named %s", strings.Join(options.Hardware, " and "), name)
	}
	site := &Site{draft: *f.common}
	site.own, site.Warnings, err = site.prepare(filepath.Join(f.dir, name), options)
	return site, err
}

// Write writes each site whole or not at all, and gives one that fails its error. The first also brings
// the shared files that are missing. Those that exist stay as they are, be they edited or of another version.
func (f *Fleet) Write() {
	shared := append(schemaFiles(), file{guardDir + "/guard.yaml", guard}, file{guardDir + "/kustomization.yaml", guardKustomization})
	for i, site := range f.Sites {
		if site.Err != nil {
			continue
		}
		files := slices.DeleteFunc(slices.Clone(shared), func(s file) bool { return present(filepath.Join(f.dir, s.name)) })
		for _, own := range site.Value.own {
			files = append(files, file{filepath.Join(site.Name, own.name), own.text})
		}
		f.Sites[i].Err = create(f.dir, files)
	}
}

// Summary says, for after Write, what was written and which commands to run next.
func (f *Fleet) Summary() string {
	all := *f.common
	var written, empty []string
	var notes []alike.Note
	for _, site := range f.Sites {
		if site.Err != nil {
			continue
		}
		in, name := site.Value, finding.Printable(site.Name)
		written, all.Volumes, all.Assumed = append(written, name), append(all.Volumes, in.Volumes...), append(all.Assumed, in.Assumed...)
		if len(in.Volumes) == 0 {
			empty = append(empty, name)
		}
		for _, note := range in.notes {
			notes = append(notes, alike.Note{Cluster: name, Text: note, Names: in.nodes})
		}
	}
	var text strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	if f.kept > 0 {
		say("Left alone the %s that %s has already.", report.Count(f.kept, "cluster"), f.dir)
	}
	if written == nil {
		return text.String()
	}
	say("Wrote %s in %s: %s.", report.Count(len(written), "cluster"), f.dir, finding.Few(written, mostNamed))
	if len(all.Volumes) > 0 {
		say("\nThey list the disks that are known to be blank%s:\n%s", all.assumption(), strings.TrimSuffix(all.counts(), "\n"))
	}
	if empty != nil {
		say("\nNo disk could be listed for %s: %s.", report.Count(len(empty), "cluster"), finding.Few(empty, mostNamed))
	}
	for _, note := range alike.Once(notes) {
		say("\nNote: %s", note)
	}
	clusters := argument(filepath.Clean(f.dir)) + "/*/"
	say("\nEach volumes.yaml says why it leaves out the other devices. Next, run:")
	say("  lvrender lint --each %s --strict", clusters)
	say("  lvrender plan --each %s --summary", clusters)
	say("  lvrender render --each %s -o %s", clusters, argument(f.output()))
	return text.String() + all.login()
}

// output names a directory for the fleet's output, beside it. Only the manual's "clusters" has "rendered", so that two fleets never share one.
func (f *Fleet) output() string {
	dir, _ := filepath.Abs(f.dir)
	if name := filepath.Base(dir); name != "clusters" {
		return filepath.Join(f.dir, "..", name+"-rendered")
	}
	return filepath.Join(f.dir, "..", "rendered")
}
