package alike

import (
	"regexp"
	"strings"

	"github.com/lvrender/lvrender/schemas/finding"
)

// position matches what finding.Place.Source adds to the name of another object.
var position = regexp.MustCompile(` \((?:[^()]*\.(?:ya?ml|json)|[^()]*:\d+)\)`)

// Substance returns what a finding says, without any file or line.
func Substance(f finding.Finding) string {
	return position.ReplaceAllString(strings.Join([]string{string(f.Severity), f.Rule, f.Object, f.Field, f.Message, f.Remedy}, " | "), "")
}
