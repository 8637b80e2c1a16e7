package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode"
	"unicode/utf8"
)

// JSONVersion changes only if a field goes or changes its meaning.
const JSONVersion = 1

// JSON returns an indented document of strings, numbers, booleans and lists, which always encode.
func JSON(document any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(document)
	text := out.Bytes()
	// The encoder lets through the controls above ASCII, which a terminal obeys too.
	control := func(char rune) bool { return char >= 0x7f && unicode.In(char, unicode.Cc, unicode.Bidi_Control) }
	for at := bytes.IndexFunc(text, control); at >= 0; at = bytes.IndexFunc(text, control) {
		char, _ := utf8.DecodeRune(text[at:])
		text = bytes.ReplaceAll(text, []byte(string(char)), fmt.Appendf(nil, `\u%04x`, char))
	}
	return text
}
