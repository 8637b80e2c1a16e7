package input

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lvrender/lvrender/schemas/lazy"
)

const byteOrderMark = "\ufeff"

// decoder decodes as the byte order mark says, and drops the mark. PowerShell's ">" writes UTF-16 with one.
// Text with no mark passes as it is.
func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// UTF8 decodes a stream as a file is decoded.
func UTF8(stream io.Reader) io.Reader { return transform.NewReader(stream, decoder()) }

// plainText returns a file as UTF-8 with Unix line ends and no byte order marks.
// If it is not text, badLine is the first line that shows it.
func plainText(raw []byte) (text []byte, badLine int) {
	data, _, err := transform.Bytes(decoder(), raw)
	// The decoder puts a replacement for the half character in which a file was cut off.
	if err != nil || bytes.HasSuffix(data, []byte(string(utf8.RuneError))) && !utf8.Valid(raw) {
		return nil, 1
	}
	// Files that were joined with cat have a mark at the start of each.
	for _, swap := range []string{"\r\n", "\r", "\n" + byteOrderMark} {
		if bytes.Contains(data, []byte(swap)) {
			data = bytes.ReplaceAll(data, []byte(swap), []byte("\n"))
		}
	}
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return data, 0
	}
	for line := range bytes.Lines(data) {
		if badLine++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			break
		}
	}
	return nil, badLine
}

// chunk is the text of one document, as a rule.
type chunk struct {
	file string
	// offset is the number of lines before it.
	offset int
	text   []byte
}

// split cuts text at each "---", which at the start of a line is a separator
// whatever surrounds it. Each document can then be parsed, and fail, by itself.
func split(name string, text []byte) []chunk {
	var chunks []chunk
	current, start, position, number := chunk{file: name}, 0, 0, 0
	for line := range bytes.Lines(text) {
		rest, dashes := bytes.CutPrefix(line, []byte("---"))
		directive := bytes.HasPrefix(line, []byte("%YAML "))
		if directive || dashes && (len(rest) == 0 || rest[0] == '\n' || rest[0] == ' ' || rest[0] == '\t') {
			if current.text = text[start:position]; len(current.text) > 0 {
				chunks = append(chunks, current)
			}
			current, start = chunk{file: name, offset: number}, position
			if directive {
				current.offset, start = number+1, position+len(line)
			}
		}
		position, number = position+len(line), number+1
	}
	current.text = text[start:]
	return append(chunks, current)
}

// templateLine matches a line with a Helm or Jinja directive outside a comment.
var templateLine = lazy.Regexp(`^[^#]*(\{\{|\{%)`)

// firstTemplateLine returns the number of the chunk's first such line, or 0.
func (c chunk) firstTemplateLine() int {
	if !bytes.Contains(c.text, []byte("{{")) && !bytes.Contains(c.text, []byte("{%")) {
		return 0
	}
	number := c.offset
	for line := range bytes.Lines(c.text) {
		if number++; templateLine().Match(line[:min(len(line), 1000)]) {
			return number
		}
	}
	return 0
}
