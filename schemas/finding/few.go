package finding

import (
	"fmt"
	"strings"
)

// Few lists the items in a message. Of more than most, it gives the first and counts the rest.
func Few(items []string, most int) string { return Some(items, most, ", ", " ") }

// Some is Few for any kind of list: between parts the items, and beforeRest sets the count of the rest apart.
func Some(items []string, most int, between, beforeRest string) string {
	if len(items) > most {
		return fmt.Sprintf("%s%sand %d more", strings.Join(items[:most-1], between), beforeRest, len(items)-most+1)
	}
	return strings.Join(items, between)
}
