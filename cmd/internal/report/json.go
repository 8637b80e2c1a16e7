package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode"
)

// JSONVersion changes only if a field goes or changes its meaning.
const JSONVersion = 1

// JSON returns an indented document of strings, numbers, booleans and lists, which always encode.
func JSON(document any) []byte {
	var encoded, out bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(document)
	out.Grow(encoded.Len())
	// The encoder lets through the controls above ASCII, which a terminal obeys too.
	for _, char := range encoded.String() {
		if char >= 0x7f && unicode.In(char, unicode.Cc, unicode.Bidi_Control) {
			fmt.Fprintf(&out, `\u%04x`, char)
		} else {
			out.WriteRune(char)
		}
	}
	return out.Bytes()
}
