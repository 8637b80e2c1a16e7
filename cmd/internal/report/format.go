// Package report puts results into words. Each package below it has the formats of one command:
// plans for plan, changes for diff, findings for lint and causes for churn. This one has what they share:
// tables, colour, line breaks, and the escapes that make any name safe in Markdown and JSON.
package report

import (
	"fmt"
	"slices"
	"strings"
)

// Format is one way to write a result. Only text heeds the terminal.
type Format[T any] struct {
	Name  string
	Write func(T, Terminal) []byte
}

// Formats is those of one command. The first is its default.
type Formats[T any] []Format[T]

// Names returns the values that --format takes.
func (all Formats[T]) Names() (names []string) {
	for _, format := range all {
		names = append(names, format.Name)
	}
	return names
}

// Named returns one of the formats.
func (all Formats[T]) Named(name string) (Format[T], error) {
	if i := slices.Index(all.Names(), name); i >= 0 {
		return all[i], nil
	}
	return Format[T]{}, fmt.Errorf("use one of %s", strings.Join(all.Names(), ", "))
}
