// Package docs builds the pages of the manual into a program. Package manual prints them.
package docs

import "embed"

// Pages holds each page as NAME.md.
//
//go:embed *.md
var Pages embed.FS
