package main

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
)

// compare returns apidiff's incompatible and compatible changes, sorted. Where
// apidiff names only a new package or type, each name within it is added, so
// that the list changes whenever anything more is exported.
func compare(released, current api) (breaks, additions []string) {
	for path := range released {
		if current[path] == nil {
			breaks = append(breaks, path+": removed")
		}
	}
	for path, now := range current {
		was := cmp.Or(released[path], types.NewPackage(path, now.Name()))
		if was.Name() != now.Name() {
			breaks = append(breaks, path+": the package is no longer named "+was.Name())
		}
		for _, change := range apidiff.Changes(was, now).Changes {
			if !change.Compatible {
				breaks = append(breaks, path+" "+change.Message)
				continue
			}
			additions = append(additions, path+" "+change.Message)
			if added, ok := now.Scope().Lookup(strings.TrimSuffix(change.Message, ": added")).(*types.TypeName); ok {
				for _, member := range members(added.Type()) {
					additions = append(additions, path+" "+added.Name()+"."+member+": added")
				}
			}
		}
	}
	slices.Sort(breaks)
	slices.Sort(additions)
	return breaks, additions
}

// members returns the exported fields and methods that a type declares.
func members(t types.Type) (names []string) {
	if named, ok := t.(*types.Named); ok {
		for method := range named.Methods() {
			names = append(names, method.Name())
		}
	}
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		for field := range underlying.Fields() {
			names = append(names, field.Name())
		}
	case *types.Interface:
		for method := range underlying.Methods() {
			names = append(names, method.Name())
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !token.IsExported(name) })
}
