// Package lazy puts off work that most runs never need.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles an expression on its first use. Compiling all of a program's at its start would take a tenth of a small render's time.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
