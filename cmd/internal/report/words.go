package report

import (
	"fmt"
)

// Count returns "1 cluster" or "2 clusters".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Dated returns the note on the age of the hardware. The day is written as 2006-01-02.
func Dated(day string) string { return "The hardware's oldest dated source is from " + day + "." }
