package scaffold

import (
	"embed"
	"path"
	"path/filepath"
	"strings"
	"text/template"

	"sigs.k8s.io/kustomize/kyaml/yaml"
	sigsyaml "sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// The files are text templates, not structs, because their comments are half of their worth.
//
//go:embed files/*.tmpl
var templates embed.FS

//go:embed files/guard.yaml
var guard string

// file is a file to write. Its name is relative to the directory.
type file struct{ name, text string }

// schemaDir is hidden, so that lvrender passes over it when it reads a directory.
const schemaDir = ".schemas"

var schemaKinds = []string{schemas.VolumeKind, schemas.SetKind, schemas.DiscoveryKind, schemas.ConfigKind, schemas.NormalizeKind}

func schemaName(kind string) string {
	return path.Join(schemaDir, strings.ToLower(kind)+".schema.json")
}

// schemaLine returns the comment that tells an editor where a file's schema is.
func schemaLine(dir, kind string) string {
	return "# yaml-language-server: $schema=" + path.Join(dir, schemaName(kind))
}

func schemaFiles() (files []file) {
	for _, kind := range schemaKinds {
		files = append(files, file{schemaName(kind), schemas.JSONSchema(kind)})
	}
	return files
}

func (in *draft) files() (files []file, err error) {
	set := template.New("")
	fill := func(name string, data any) (string, error) {
		var text strings.Builder
		err := set.ExecuteTemplate(&text, name, data)
		return text.String(), err
	}
	template.Must(set.Funcs(template.FuncMap{
		"schema": func(kind string) string { return schemaLine(in.Shared, kind) },
		"scalar": func(value string) (string, error) {
			text, err := sigsyaml.Marshal(value)
			return strings.TrimSpace(string(text)), err
		},
		"commented": func(name string, data any) (string, error) {
			text, err := fill(name, data)
			return "# " + strings.ReplaceAll(text, "\n", "\n# "), err
		},
	}).ParseFS(templates, "files/*.tmpl"))
	names := []string{"lvrender.yaml", "classes.yaml", "volumes.yaml"}
	if len(in.Volumes) == 0 {
		names = append(names, "discovery.yaml")
	}
	// The kustomization is last, so that a second run can finish what a killed one began.
	for _, name := range append(names, "kustomization.yaml") {
		text, err := fill(name+".tmpl", in)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, text})
	}
	return files, nil
}

// renders renders the files before they are written, so that init leaves no input that does not work.
func renders(dir string, files []file) (finding.List, error) {
	var objects []*yaml.RNode
	for _, f := range files {
		if f.name == "kustomization.yaml" {
			continue
		}
		err := input.EachObject(filepath.Join(dir, f.name), []byte(f.text), func(object *yaml.RNode) error {
			objects = append(objects, object)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	result, err := render.Objects(objects)
	if err != nil {
		return nil, err
	}
	return result.Warnings, nil
}
