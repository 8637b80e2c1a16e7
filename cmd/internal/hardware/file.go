package hardware

import (
	"bytes"
	"regexp"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/finding"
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
	text = withoutBanners(text)
	start := bytes.TrimSpace(text)
	switch {
	case len(start) == 0:
		return fault("unreadable", finding.Place{File: path}, "is empty, or has nothing but the messages of a command that failed", collect)
	case start[0] == '{' && lsblkKey.Match(text):
		return c.readLsblk(path, text, warned)
	case isListing(start):
		return c.readListing(path, text)
	case !bytes.Contains(text, []byte("apiVersion")) && !bytes.Contains(text, []byte("kind")):
		return unknownFormat(path, text)
	}
	return c.readObjects(path, text)
}

var lsblkKey = regexp.MustCompile(`"blockdevices"\s*:`)

func unknownFormat(path string, text []byte) error {
	place, start := finding.Place{File: path}, bytes.TrimLeft(text, " \t\n")
	if lsblkKey.Match(text) || bytes.Contains(text, []byte(" -> ../../")) {
		place.Line = bytes.Count(text[:len(text)-len(start)], []byte("\n")) + 1
		return fault("syntax", place, "has other text before the output of lsblk or ls", "remove the lines that the command did not print")
	}
	if bytes.HasPrefix(start, []byte("NAME")) || bytes.HasPrefix(start, []byte("KNAME")) {
		return fault("unreadable", place, "is a table, which lvrender does not read", `save "lsblk -J -O -b" for lsblk, and add "-o yaml" to kubectl get`)
	}
	return fault("unreadable", place, "is in no format that lvrender knows as hardware, or is cut off", collect)
}

var (
	// banner matches what oc debug, kubectl debug, ssh and a shell print around a command's output, and Markdown's fences.
	banner = regexp.MustCompile(`^(Starting pod/|To use host binaries|Pod IP: |If you don't see a command prompt|(Removing|Creating) debug|Temporary namespace |` +
		`All commands and output from this session|Defaulted container |Defaulting container |Warning: |warning: |[WIE]\d{4} \d\d:\d\d|Connection to \S+ closed|` +
		`Shared connection to |Last login: |lsblk: |pod "\S+" deleted|exit\s*$|logout\s*$|` +
		`error: non-zero exit code from debug container|\x60{3}\w*\s*$|([$#%❯]|sh-[\d.]+[#$]|bash-[\d.]+[#$]|\[[\w.-]+@[^\]]+\][#$]|[\w.-]+@[\w.-]+:\S*[#$]|PS \S+>)(\s|$))`)
	// escape matches the sequences with which ls and a shell colour their text.
	escape = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]|\x1b\\][^\a\n]*\a")
)

// withoutBanners empties the lines that are no part of the output. The others keep
// their numbers. It works in place, since a large cluster's dump has tens of megabytes.
func withoutBanners(text []byte) []byte {
	if bytes.IndexByte(text, '\x1b') >= 0 {
		text = escape.ReplaceAll(text, nil)
	}
	kept := text[:0]
	for line := range bytes.Lines(text) {
		if line[0] != ' ' && line[0] != '-' && !bytes.HasPrefix(line, []byte("lrwx")) && banner.Match(line) {
			line = []byte("\n")
		}
		kept = append(kept, line...)
	}
	return kept
}
