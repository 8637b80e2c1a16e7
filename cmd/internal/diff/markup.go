package diff

import (
	"cmp"
	"fmt"

	"github.com/lvrender/lvrender/cmd/internal/impact"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/finding"
)

// markdownAdvice returns the items below a consequence's own.
func markdownAdvice(c impact.Consequence) (items string) {
	if c.Advice != "" {
		items = "  - " + report.Markdown(c.Advice)
		if command := finding.Printable(c.Command); command != "" {
			ticks := report.Fence(command, 1)
			items += " " + ticks + command + ticks
		}
		items += "\n"
	}
	if c.Revert != "" {
		items += "  - " + report.Markdown(c.Revert) + "\n"
	}
	return items
}

func markdownItem(c impact.Consequence) string {
	return fmt.Sprintf("- **%s**: %s\n", c.Impact, report.Markdown(c.Message))
}

func markdownDiff(file File) string {
	ticks := report.Fence(file.Patch, 3)
	return fmt.Sprintf("\n<details><summary>%s <code>%s</code></summary>\n\n%sdiff\n%s%s\n\n</details>\n",
		file.Action, report.HTML(cmp.Or(file.Object, file.Name)), ticks, visible(file.Patch), ticks)
}
