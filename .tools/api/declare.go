package main

import (
	"bytes"
	"fmt"
	"go/format"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// declare returns the baseline of an API: for each package, Go declarations
// without bodies. Unlike the compiler's export data, these can be read in a
// review, hold no file's path, and outlive the Go version that wrote them.
func declare(current api) ([]byte, error) {
	archive := &txtar.Archive{Comment: []byte("The exported Go API of the release. Do not edit: \"make check-api\" compares today's with it.\n")}
	for _, path := range slices.Sorted(maps.Keys(current)) {
		source, err := format.Source((&declarer{own: current[path], imports: map[string]string{}}).source())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		archive.Files = append(archive.Files, txtar.File{Name: path, Data: source})
	}
	return txtar.Format(archive), nil
}

// declarer writes the declarations of one package.
type declarer struct {
	own *types.Package
	// imports has the path for each name that the declarations use.
	imports map[string]string
	body    bytes.Buffer
}

var identifier = regexp.MustCompile(`\w+`)

func (d *declarer) source() []byte {
	scope, done := d.own.Scope(), map[string]bool{}
	// An unexported type that a declaration mentions is part of the API too.
	for queue := slices.DeleteFunc(scope.Names(), func(name string) bool { return !token.IsExported(name) }); len(queue) > 0; queue = queue[1:] {
		object := scope.Lookup(queue[0])
		if _, isType := object.(*types.TypeName); object != nil && !done[object.Name()] && (isType || object.Exported()) {
			start := d.body.Len()
			d.object(object)
			done[object.Name()] = true
			queue = append(queue, identifier.FindAllString(d.body.String()[start:], -1)...)
		}
	}
	head := fmt.Appendf(nil, "package %s\n", d.own.Name())
	for _, name := range slices.Sorted(maps.Keys(d.imports)) {
		head = fmt.Appendf(head, "import %s %q\n", name, d.imports[name])
	}
	return append(head, d.body.Bytes()...)
}

func (d *declarer) qualifier(p *types.Package) string {
	if p == d.own {
		return ""
	}
	name := p.Name()
	for d.imports[name] != "" && d.imports[name] != p.Path() || d.own.Scope().Lookup(name) != nil {
		name += "_"
	}
	d.imports[name] = p.Path()
	return name
}

func (d *declarer) text(t types.Type) string { return types.TypeString(t, d.qualifier) }

func (d *declarer) object(object types.Object) {
	constant, isConstant := object.(*types.Const)
	named, isNamed := object.Type().(*types.Named)
	signature, isFunction := object.Type().(*types.Signature)
	switch {
	case isFunction && signature.TypeParams().Len() > 0:
		// Go accepts no generic function without a body.
		fmt.Fprintln(&d.body, types.ObjectString(object, d.qualifier), "{}")
	case isConstant:
		kind := d.text(constant.Type())
		if strings.HasPrefix(kind, "untyped ") {
			kind = ""
		}
		fmt.Fprintf(&d.body, "const %s %s = %s\n", constant.Name(), kind, constant.Val().ExactString())
	case isNamed && named.Obj() == object:
		fmt.Fprintf(&d.body, "type %s %s\n", d.text(named), d.underlying(named))
		for method := range named.Methods() {
			if signature := method.Signature(); method.Exported() {
				fmt.Fprintf(&d.body, "func (%s) %s%s\n", d.text(signature.Recv().Type()), method.Name(), strings.TrimPrefix(d.text(signature), "func"))
			}
		}
	default:
		fmt.Fprintln(&d.body, types.ObjectString(object, d.qualifier))
	}
}

// underlying leaves out a struct's private fields, and keeps only whether they let it be compared.
func (d *declarer) underlying(named *types.Named) string {
	fields, isStruct := named.Underlying().(*types.Struct)
	if !isStruct {
		return d.text(named.Underlying())
	}
	var lines []string
	canCompare := true
	for field := range fields.Fields() {
		switch {
		case field.Embedded():
			lines = append(lines, d.text(field.Type()))
		case field.Exported():
			lines = append(lines, field.Name()+" "+d.text(field.Type()))
		case !types.Comparable(field.Type()):
			canCompare = false
		}
	}
	if !canCompare {
		lines = append(lines, "_ func()")
	}
	return "struct{" + strings.Join(lines, "\n") + "}"
}
