package schemas

import (
	"embed"
	"strings"
)

//go:embed *.schema.json
var jsonSchemas embed.FS

// JSONSchema returns the schema with which an editor checks objects of a kind, or "" if there is none.
func JSONSchema(kind string) string {
	text, _ := jsonSchemas.ReadFile(strings.ToLower(kind) + ".schema.json")
	return string(text)
}
