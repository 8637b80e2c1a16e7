package report

import (
	"strings"

	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// GitHub links @name and #1 even after a backslash, but not across an element.
var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", "&lt;", ">", "&gt;", "&", "&amp;", "|", `\|`, "~", `\~`, "$", `\$`,
	"@", "<span>@</span>", "#", "<span>#</span>", "://", `\://`, "www.", `www\.`,
)

// Markdown escapes text so that it shows as it is, also in a table's cell.
func Markdown(text string) string { return markdownEscapes.Replace(finding.Printable(text)) }

var htmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// HTML escapes text for an element within Markdown, where Markdown's escapes do not apply.
func HTML(text string) string { return htmlEscapes.Replace(finding.Printable(text)) }

var backticks = lazy.Regexp("`+")

// Fence returns more backticks than the content has in a row.
func Fence(content string, least int) string {
	for _, run := range backticks().FindAllString(content, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}
