package finding

import (
	"fmt"
	"strings"
)

// Few lists the items in a message. Of more than most, it gives the first and counts the rest.
func Few(items []string, most int) string {
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most-1], ", "), len(items)-most+1)
	}
	return strings.Join(items, ", ")
}
