package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const shipped = `package shop

import "io"

const Limit = 3

type Item struct {
	Name string
	sold bool
}

type Cart[T any] struct{ items []T }

type receipt struct{ Total int }

func (c *Cart[T]) Add(item T) {}

func Pay[T any](c Cart[T], w io.Writer) receipt { return receipt{} }
`

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// release returns a module whose API is frozen in the same directory.
func release(t *testing.T) string {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "go.mod"), "module example.com/shop\n\ngo 1.26\n")
	write(t, filepath.Join(dir, "shop.go"), shipped)
	expect(t, "freeze", dir, "")
	return dir
}

// expect runs a command, which must fail with the given text, or succeed if there is none.
func expect(t *testing.T, command, dir, failure string) {
	t.Helper()
	if err := run(command, dir, dir); (err == nil) != (failure == "") || err != nil && !strings.Contains(err.Error(), failure) {
		t.Fatalf("%s: got %v, want %q", command, err, failure)
	}
}

func TestNoCommandAcceptsABreak(t *testing.T) {
	dir := release(t)
	for _, c := range []struct{ from, to, failure string }{
		{"Limit = 3", "Limit = 4", "Limit: value changed"},
		{"sold bool", "sold []bool", "Item: old is comparable, new is not"},
		{"Add(item T)", "add(item T)", "Add: removed"},
		{"io.Writer", "io.Reader", "Pay: changed"},
		{"Total int", "Total uint", "Total: changed"},
	} {
		write(t, filepath.Join(dir, "shop.go"), strings.Replace(shipped, c.from, c.to, 1))
		for _, command := range []string{"list", "freeze", "check"} {
			expect(t, command, dir, c.failure)
		}
	}
}

func TestAnAdditionFailsUntilItIsListed(t *testing.T) {
	dir := release(t)
	write(t, filepath.Join(dir, "internal", "stock", "stock.go"), "package stock\n\nvar Count int\n")
	expect(t, "check", dir, "")
	for _, c := range []struct{ file, text, failure string }{
		{"more.go", "package shop\n\nfunc Refund() {}\n", "not listed: example.com/shop Refund"},
		{"till/till.go", "package till\n\ntype Till struct{}\n", "not listed: example.com/shop/till Till"},
		{"till/open.go", "package till\n\nfunc (Till) Open() {}\n", "not listed: example.com/shop/till Till.Open"},
		{"more.go", "package shop\n", "listed, but gone: example.com/shop Refund"},
	} {
		write(t, filepath.Join(dir, c.file), c.text)
		expect(t, "check", dir, c.failure)
		expect(t, "list", dir, "")
		expect(t, "check", dir, "")
	}
}
