package validate

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/runenames"

	"github.com/lvrender/lvrender/schemas/lazy"
)

// doubt is a way in which a name can miss what was meant: a test, and what to say when it holds.
type doubt struct {
	holds           func(string) bool
	message, remedy string
}

// like compiles the expression when it is first used. Compiling all of them takes longer than a small render.
func like(expression string) func(string) bool {
	compiled := lazy.Regexp(expression)
	return func(text string) bool { return compiled().MatchString(text) }
}

// suspect warns of the first thing that is wrong with a name, since the rest may follow from it. It reports whether it found one.
func (c *checker) suspect(rule, path, name string, doubts []doubt) bool {
	for _, d := range doubts {
		if d.holds(name) {
			c.warn(rule, path, fmt.Sprintf("%q %s", name, d.message), d.remedy)
			return true
		}
	}
	return false
}

// pasted warns of a placeholder, or of a character that a word processor or a web page
// puts in and that no device's name has. It reports whether it found one.
func (c *checker) pasted(rule, path, name string, allowed ...*unicode.RangeTable) bool {
	for _, r := range name {
		if (r < ' ' || r > '~') && !unicode.In(r, allowed...) {
			what := strings.ToLower(strings.Trim(runenames.Name(r), "<>"))
			c.warn(rule, path, fmt.Sprintf("%q has the character %U (%s), which no device's name has", name, r, what), "delete the value and type it again, in plain ASCII")
			return true
		}
	}
	if placeholder().MatchString(name) {
		c.warn("placeholder", path, fmt.Sprintf("%q looks like a placeholder that was never filled in", name), "write the value that lsblk or ls -l /dev/disk/by-id shows on the node")
		return true
	}
	return false
}

// placeholder takes short words only when they stand alone, since a serial number can hold any letters.
var placeholder = lazy.Regexp(strings.Join([]string{
	`(?i:(change|replace|fill|edit)[-_ ]?(me|this|in|with)(\b|_)|placeholder|x{5})`,
	`(?i:(\b|_)(todo|tbd|fixme|redacted|your[-_ ][a-z]+|(0x)?xxx+)(\b|_))`,
	`(?i:(^|/|wwn-)(example|(disk|device)[-_]?(id|name|path|wwn|serial)|wwn|serial|[a-z_-]+[-_]here)$)`,
	`(^|/)((sd|vd|xvd)[XYN]|nvme[XYN]n|nvme\dn[XYN]|dm-[XYN]|mpath[XYN])[\dXYN]?$`,
	// What a template prints for a value that is not set, and the names of a link's parts in place of the parts.
	`^/dev/disk/by-(id|path)/([a-z]+-(0x)?)?(?i:null|nil|none|undefined|n/a|dummy|replace|insert[-_].+)$`,
	`^/dev/(disk/by-(id|path)/)?([a-z]+-)*(0x)?((DEVICE|DISK|ID|MODEL|NAME|NVME|PATH|PUT|SERIAL|UUID|VENDOR|WWID|WWN)[-_]?)+\d?$`,
	`^/dev/disk/by-path/.*:[XYZN](:|$)`,
	`__[A-Z][A-Z_]*[A-Z]__$|@[A-Z_]+@|%[A-Z_]+%`,
}, "|"))
