package input

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"
	"syscall"

	"k8s.io/utils/lru"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// CleanedAbs resolves a path, which krusty does before it reads any.
func (b *build) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	if b.virtual[path] != nil {
		return filesys.ConfirmedDir(filepath.Dir(path)), filepath.Base(path), nil
	}
	mode, err := b.reader.files.Stat(path)
	if err != nil {
		return "", "", &fs.PathError{Op: "reading", Path: path, Err: Cause(err)}
	}
	resolved := b.reader.files.Real(path)
	if mode.IsDir() {
		return filesys.ConfirmedDir(resolved), "", nil
	}
	if IsKustomization(path) {
		b.kustomizationDirs[resolved] = filepath.Dir(path)
	}
	return filesys.ConfirmedDir(filepath.Dir(resolved)), filepath.Base(resolved), nil
}

// ReadFile checks a file before krusty gets it, and notes the objects in it.
func (b *build) ReadFile(path string) ([]byte, error) {
	if data, ok := b.virtual[path]; ok {
		if filepath.Base(path) == hideMarksFile && !b.mayBeLocal {
			return nil, nil
		}
		return data, nil
	}
	data, ok := b.cache[path]
	if !ok {
		// kustomize tries directories, and names that may not exist, as a matter of course.
		if mode, err := b.reader.files.Stat(path); err != nil {
			return nil, &fs.PathError{Op: "reading", Path: path, Err: Cause(err)}
		} else if mode.IsDir() {
			return nil, &fs.PathError{Op: "reading", Path: path, Err: syscall.EISDIR}
		}
		if data, ok = b.check(path); !ok {
			b.refused = true
			return nil, errReported
		}
		b.cache[path] = data
	}
	if dir, ok := b.kustomizationDirs[path]; ok && b.schema == nil {
		b.schema = schemaOf(data, dir)
	}
	if b.schema != nil && b.sharing {
		return nil, errOwnSchema
	}
	return data, nil
}

// check reads a file for the first time.
func (b *build) check(path string) ([]byte, bool) {
	name := b.displayName(path)
	data, ok := b.reader.loadForBuild(path, name)
	var items []*yaml.RNode
	if ok {
		items = b.parse(name, data)
	}
	dir, isKustomization := b.kustomizationDirs[path]
	if isKustomization {
		// Of two lists of resources, kustomize would drop the first.
		b.reportRepeatedKeys(name)
	}
	for _, item := range items {
		b.sources = append(b.sources, source{origin{name, item.YNode()}, path, dir})
		if isKustomization || krm.Text(item.YNode(), "apiVersion") == "builtin" {
			ok = ok && b.safe(name, item.YNode(), "")
		}
	}
	// An escape, a tag or UTF-16 could spell the mark another way.
	b.mayBeLocal = b.mayBeLocal || bytes.Contains(data, []byte("local-config")) || bytes.ContainsAny(data, "\\!\x00")
	// kustomize finds no "---" in UTF-16 or after a bare CR, and would silently read one document.
	if text, badLine := plainText(data); badLine == 0 && !slices.Equal(text, data) && len(items) > 1 && krm.Identify(items[0]).Kind != "" {
		data = text
	}
	return data, ok && !b.reader.budget.spent
}

// faultless has the objects of small files that gave no finding, by the files' text. A fleet's
// overlays all read the same base. A build only looks at these objects, and so can share them.
var faultless = lru.New(64)

func (b *build) parse(name string, data []byte) []*yaml.RNode {
	const largest = 64 << 10
	if len(data) > largest {
		return b.reader.parse([]file{{name, data}}, b.findings)
	}
	if known, ok := faultless.Get(string(data)); ok {
		return known.([]*yaml.RNode)
	}
	before, report := b.reader.budget, &finding.Report{}
	items := b.reader.parse([]file{{name, data}}, report)
	faults := report.Findings()
	// Aliases count towards a limit each time that they are read.
	if b.findings.Append(faults...); len(faults) == 0 && !before.spent && b.reader.budget == before {
		faultless.Add(string(data), items)
	}
	return items
}

// displayName returns a path as the user would write it: from where they named the kustomization.
func (b *build) displayName(path string) string {
	if relative, err := filepath.Rel(b.dir, path); err == nil {
		return filepath.Join(filepath.Dir(b.path), relative)
	}
	return path
}
