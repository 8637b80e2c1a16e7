// Package unified writes the hunks of a unified diff.
package unified

import (
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Hunks returns the hunks that turn one text into the other, or "" if they are equal.
func Hunks(before, after string) string {
	// The library begins with a header of its own.
	_, hunks, _ := strings.Cut(string(diff.Diff("a", []byte(before), "b", []byte(after))), "+++ b\n")
	return hunks
}
