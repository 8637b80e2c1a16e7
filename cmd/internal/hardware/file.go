package hardware

import (
	"bytes"
	"slices"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// readFile tells a file's format by its content, since people save output under any extension.
func readFile(files input.Files, path string) *contents {
	c := &contents{}
	text, err := input.ReadText(files, path)
	if err == nil {
		err = c.readText(path, text)
	}
	c.keep(path, err)
	for i, f := range c.faults {
		if f.Rule == "input-limit" && text == nil {
			c.faults[i].Message, c.faults[i].Remedy = "is over the limit of 64 MiB for one file", "save it as several files, such as one for each kind of object"
		}
	}
	return c
}

// readText uses the text up.
func (c *contents) readText(path string, text []byte) error {
	// lsblk warns of each device that it leaves out.
	warned := bytes.HasPrefix(text, []byte("lsblk: ")) || bytes.Contains(text, []byte("\nlsblk: "))
	text = withoutPreamble(withoutBanners(text))
	start, place := bytes.TrimSpace(text), finding.Place{File: path}
	switch {
	case bytes.HasPrefix(start, []byte(refusal)), bytes.Contains(start, []byte("\n"+refusal)):
		return fault("unreadable", place, "has an error from kubectl, so it may lack objects", "mend what the error says, and save the file again")
	case len(start) == 0:
		return fault("unreadable", place, "is empty, or has nothing but the messages of a command that failed", collect)
	case start[0] == '{' && lsblkKey().Match(text):
		return c.readLsblk(path, text, warned)
	case isListing(start):
		return c.readListing(path, text)
	case bytes.Contains(text, []byte("apiVersion")), bytes.Contains(text, []byte("kind")):
		return c.readObjects(path, text)
	case bytes.HasPrefix(start, []byte("NAME")), bytes.HasPrefix(start, []byte("KNAME")):
		return fault("unreadable", place, "is a table, which lvrender does not read", `save "lsblk -J -O -b" for lsblk, and add "-o yaml" to kubectl get`)
	}
	return fault("unreadable", place, "is in no format that lvrender knows as hardware, or is cut off", collect)
}

// refusal begins what kubectl prints, beside the other kinds, for a kind that it may not list.
const refusal = "Error from server"

var lsblkKey = lazy.Regexp(`"blockdevices"\s*:`)

var (
	// banner matches what oc debug, kubectl debug, ssh and a shell print around a command's output, and Markdown's fences.
	banner = lazy.Regexp(`^(Starting pod/|To use host binaries|Pod IP: |If you don't see a command prompt|(Removing|Creating) debug|Temporary namespace |` +
		`All commands and output from this session|Defaulted container |Defaulting container |Warning: |warning: |[WIE]\d{4} \d\d:\d\d|Connection to \S+ closed|` +
		`Shared connection to |Pseudo-terminal will not|Last login: |(lsblk|sudo|(/bin/)?(ba)?sh): |pod "\S+" deleted|exit\s*$|logout\s*$|` +
		`error: non-zero exit code from debug container|\x60{3}\w*\s*$|([$#%❯]|sh-[\d.]+[#$]|bash-[\d.]+[#$]|\[[\w.-]+@[^\]]+\][#$]|[\w.-]+@[\w.-]+:\S*[#$]|PS \S+>)(\s|$))`)
	// commonStarts begin most lines of output and no banner, which spares them the expression.
	commonStarts = []string{" ", "-", "{", "lrwx", "apiVersion: ", "kind: ", "metadata:", "spec:", "status:"}
	// dataLine matches a line of JSON, of an object's YAML, of a listing, of a table, or an error.
	dataLine = lazy.Regexp(`^(--- )?\s*([{}]|\[\s*($|\{)|"\w+"\s*:)|^(apiVersion|kind|items|metadata|spec|status):|^[ -]+[\w./-]+:(\s|$)| -> |^K?NAME|^[Ee]rror|^ls: `)
	// escape matches the sequences with which ls and a shell colour their text, and the prompts for a password, which end no line.
	escape = lazy.Regexp("\x1b\\[[0-9;?]*[A-Za-z]|\x1b\\][^\a\n]*\a|\\[sudo\\] [^:\n]*: ?|\\S+'s password: ?")
)

// withoutBanners empties the lines that are no part of the output. The others keep
// their numbers. It works in place, since a large cluster's dump has tens of megabytes.
func withoutBanners(text []byte) []byte {
	if bytes.IndexByte(text, '\x1b') >= 0 || bytes.Contains(text, []byte("[sudo]")) || bytes.Contains(text, []byte("'s password:")) {
		text = escape().ReplaceAll(text, nil)
	}
	kept := text[:0]
	for line := range bytes.Lines(text) {
		if !slices.ContainsFunc(commonStarts, func(start string) bool { return bytes.HasPrefix(line, []byte(start)) }) && banner().Match(line) {
			line = []byte("\n")
		}
		kept = append(kept, line...)
	}
	return kept
}

// withoutPreamble empties the lines before the first that may be output, since a site's login can print anything.
func withoutPreamble(text []byte) []byte {
	rest, skipped := text, 0
	for line := range bytes.Lines(text) {
		if trimmed := bytes.TrimSpace(line); dataLine().Match(line) || heading().Match(trimmed) || total().Match(trimmed) || otherEntry().Match(trimmed) {
			return append(append(text[:0], bytes.Repeat([]byte("\n"), skipped)...), rest...)
		}
		rest, skipped = rest[len(line):], skipped+1
	}
	return text
}
