package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"
)

// api is the packages that other programs can import, by import path.
type api map[string]*types.Package

// load returns the API that the baseline declares and the one that the module has now.
func load(module string, baseline []byte) (released, current api, err error) {
	reader := &baselineReader{positions: token.NewFileSet(), files: map[string]*ast.File{}, released: api{}, others: api{}}
	for _, file := range txtar.Parse(baseline).Files {
		if reader.files[file.Name], err = parser.ParseFile(reader.positions, file.Name, file.Data, 0); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", baselineName, err)
		}
	}
	config := &packages.Config{Dir: module, Mode: packages.NeedName | packages.NeedTypes | packages.NeedModule}
	loaded, err := packages.Load(config, append(reader.dependencies(), "./...")...)
	if err != nil {
		return nil, nil, err
	}
	current = api{}
	for _, p := range loaded {
		if len(p.Errors) > 0 {
			return nil, nil, fmt.Errorf("%s does not compile: %w", p.PkgPath, p.Errors[0])
		}
		if reader.others[p.PkgPath] = p.Types; isPublic(p) {
			current[p.PkgPath] = p.Types
		}
	}
	if len(current) == 0 {
		return nil, nil, errors.New(module + " exports nothing; is it the module's directory?")
	}
	for path := range reader.files {
		if _, err := reader.Import(path); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", baselineName, err)
		}
	}
	return reader.released, current, nil
}

func isPublic(p *packages.Package) bool {
	return p.Module != nil && p.Module.Main && p.Name != "main" && !slices.Contains(strings.Split(p.PkgPath, "/"), "internal") &&
		slices.ContainsFunc(p.Types.Scope().Names(), token.IsExported)
}

// baselineReader type-checks the baseline's packages against today's dependencies.
type baselineReader struct {
	positions        *token.FileSet
	files            map[string]*ast.File
	released, others api
}

// dependencies returns the packages that the baseline imports and does not declare.
func (r *baselineReader) dependencies() (paths []string) {
	for _, file := range r.files {
		for _, spec := range file.Imports {
			if path, _ := strconv.Unquote(spec.Path.Value); r.files[path] == nil {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// Import implements types.Importer.
func (r *baselineReader) Import(path string) (_ *types.Package, err error) {
	if r.files[path] == nil {
		return r.others[path], nil
	}
	if r.released[path] == nil {
		config := types.Config{Importer: r, IgnoreFuncBodies: true}
		r.released[path], err = config.Check(path, r.positions, []*ast.File{r.files[path]}, nil)
	}
	return r.released[path], err
}
