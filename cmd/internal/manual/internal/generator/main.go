// Command generator writes the manual's page of rules. "go generate ./cmd/internal/manual" runs it.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/lvrender/lvrender/cmd/internal/manual"
)

const notice = `<!-- Generated from schemas/finding/rules.go by "make generate". Do not edit. -->` + "\n"

func main() {
	page, err := manual.Markdown("rules")
	if err == nil {
		err = os.WriteFile(filepath.Join(os.Args[1], "rules.md"), []byte(notice+page), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
