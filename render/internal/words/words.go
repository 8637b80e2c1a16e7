// Package words has the phrases that several reports use.
package words

import (
	"fmt"
	"strings"
)

// Count returns "1 cluster" or "2 clusters".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// List returns at most so many of the items, and counts the rest.
func List(items []string, most int) string {
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

// Dated returns the note on the age of the hardware. The day is written as 2006-01-02.
func Dated(day string) string { return "The hardware's oldest dated source is from " + day + "." }
