package dump

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
)

// clusterFile holds what Hardware returns.
const clusterFile = "cluster.yaml"

// directory is where the files are kept. It may hold the user's own too.
type directory string

func (d directory) path(name string) string { return filepath.Join(string(d), name) }

// collected returns the files that an earlier run wrote, by their nodes.
func (d directory) collected() (map[string][]string, error) {
	entries, err := os.ReadDir(string(d))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	files := map[string][]string{}
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); entry.Type().IsRegular() && (extension == ".json" || extension == ".txt") {
			text, err := os.ReadFile(d.path(entry.Name()))
			if err != nil {
				return nil, err
			}
			if node := strings.TrimSuffix(entry.Name(), extension); strings.Contains(string(text), signature) {
				files[node] = append(files[node], entry.Name())
			}
		}
	}
	return files, err
}

// savedPVs returns the names of the local PVs in clusterFile, by their nodes.
func (d directory) savedPVs() (map[string][]string, error) {
	saved, err := hardware.Read([]string{d.path(clusterFile)})
	if err != nil {
		return nil, err
	}
	names := map[string][]string{}
	for _, node := range saved.Nodes {
		for _, pv := range slices.Concat(node.PVs, node.OtherPVs) {
			names[node.Name] = append(names[node.Name], pv.Name)
		}
	}
	return names, nil
}

var objectKind = regexp.MustCompile(`(?m)^(?:[- ] )?kind: (\w+)`)

// replaceable reports whether a file is missing, or is an earlier copy of what will be saved under its name, perhaps one made by hand.
func (d directory) replaceable(name string) bool {
	if info, err := os.Lstat(d.path(name)); err != nil || !info.Mode().IsRegular() {
		return errors.Is(err, fs.ErrNotExist)
	}
	data, err := os.ReadFile(d.path(name))
	switch text := string(data); {
	case text == "":
		return err == nil
	case name == clusterFile:
		kinds := objectKind.FindAllStringSubmatch(text, -1)
		return len(kinds) > 0 && !slices.ContainsFunc(kinds, func(kind []string) bool {
			return !slices.Contains([]string{"List", cluster.Nodes.Name, cluster.PVs.Name, cluster.Links.Name, cluster.DiscoveryResults.Name}, kind[1])
		})
	default:
		return strings.Contains(text, `"blockdevices"`) || strings.Contains(text, " -> ../../")
	}
}

// save replaces files by their texts, and removes those whose text is "". It first writes them
// all where lvrender does not look, and changes nothing unless lvrender can read them.
func (d directory) save(texts map[string]string) error {
	staging, err := os.MkdirTemp(string(d), ".collecting-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	for name, text := range texts {
		if text != "" {
			err = cmp.Or(err, os.WriteFile(filepath.Join(staging, name), []byte(text), 0o666))
		}
	}
	if err != nil {
		return err
	}
	if _, err := hardware.Read([]string{staging}); err != nil {
		return err
	}
	for name, text := range texts {
		if text != "" {
			err = cmp.Or(err, os.Rename(filepath.Join(staging, name), d.path(name)))
		} else {
			err = cmp.Or(err, os.RemoveAll(d.path(name)))
		}
	}
	return err
}
