package output

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/render/internal/filename"
)

// The kustomization of an output directory is also its record of the files that lvrender wrote.
const (
	indexName = filename.Index
	marker    = filename.Marker
	preamble  = marker + "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources:\n"
)

var ownName = regexp.MustCompile(`^[a-z0-9.-]+(_[a-z0-9.-]+)+\.yaml$`)

func indexOf(names []string) []byte {
	index := []byte(preamble)
	for _, name := range names {
		index = append(index, indexLine(name)...)
	}
	return index
}

// indexLine ends in a check of the name, which tells our lines from those that
// someone added by hand. One for the whole list would conflict in every merge.
func indexLine(name string) string {
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("- %s # %x\n", name, sum[:2])
}

func readIndex(dir string) string {
	data, err := os.ReadFile(filepath.Join(dir, indexName))
	if err != nil {
		return ""
	}
	// Git on Windows may have checked it out with other line ends.
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// IsDir reports whether lvrender wrote dir.
func IsDir(dir string) bool { return strings.Contains(readIndex(dir), marker) }

// Listed returns the files that lvrender has written to dir, if it wrote dir at
// all. plain is false unless the kustomization there lists those and does nothing else.
func Listed(dir string) (names []string, plain bool) {
	index := readIndex(dir)
	if !strings.Contains(index, marker) {
		return nil, false
	}
	list, plain := strings.CutPrefix(index, preamble)
	for line := range strings.Lines(list) {
		if words := strings.Fields(line); len(words) == 4 && ownName.MatchString(words[1]) && slices.Equal(words, strings.Fields(indexLine(words[1]))) {
			names = append(names, words[1])
		} else {
			plain = false
		}
	}
	if len(names) == 0 && !plain {
		return recognised(dir, index), false
	}
	return names, plain
}

// recognised stands in for the checks when all are gone. "kustomize edit" keeps
// the first line of a kustomization, but drops the comments after its resources.
func recognised(dir, index string) []string {
	var k types.Kustomization
	if k.Unmarshal([]byte(index)) != nil {
		return nil
	}
	return slices.DeleteFunc(k.Resources, func(name string) bool { return !ownName.MatchString(name) || !looksWritten(filepath.Join(dir, name)) })
}

// looksWritten reports whether a file has the name that lvrender gives its
// object, and either lvrender's marks or the very bytes that lvrender would print.
func looksWritten(path string) bool {
	content, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	object, err := yaml.Parse(string(content))
	if err != nil {
		return false
	}
	if id, name := krm.Identify(object), filepath.Base(path); name != fileName(id, false) && name != fileName(id, true) {
		return false
	}
	if krm.Generated(object) {
		return true
	}
	printed, err := Document(object)
	return err == nil && bytes.Equal(printed, bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")))
}
