package diff

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/lvrender/lvrender/render/diff/impact"
	"github.com/lvrender/lvrender/schemas/finding"
)

// markdownAdvice returns the items below a consequence's own.
func markdownAdvice(c impact.Consequence) (items string) {
	if c.Advice != "" {
		items = "  - " + escaped(c.Advice)
		if command := finding.Printable(c.Command); command != "" {
			ticks := fence(command, 1)
			items += " " + ticks + command + ticks
		}
		items += "\n"
	}
	if c.Revert != "" {
		items += "  - " + escaped(c.Revert) + "\n"
	}
	return items
}

func markdownItem(c impact.Consequence) string {
	return fmt.Sprintf("- **%s**: %s\n", c.Impact, escaped(c.Message))
}

// Within HTML, Markdown's escapes do not apply.
var htmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func markdownDiff(file File) string {
	// A comment is mailed out, and outlives the branch.
	file.Patch = cmp.Or(file.masked, file.Patch)
	ticks := fence(file.Patch, 3)
	return fmt.Sprintf("\n<details><summary>%s <code>%s</code></summary>\n\n%sdiff\n%s%s\n\n</details>\n",
		file.Action, htmlEscapes.Replace(finding.Printable(cmp.Or(file.Object, file.Name))), ticks, visible(file.Patch), ticks)
}

var backticks = regexp.MustCompile("`+")

// fence returns more backticks than the content has in a row.
func fence(content string, least int) string {
	for _, run := range backticks.FindAllString(content, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

// GitHub links @name and #1 even after a backslash, but not across an element.
var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", "&lt;", ">", "&gt;", "&", "&amp;", "|", `\|`, "~", `\~`, "$", `\$`,
	"@", "<span>@</span>", "#", "<span>#</span>", "://", `\://`, "www.", `www\.`,
)

func escaped(text string) string { return markdownEscapes.Replace(finding.Printable(text)) }
