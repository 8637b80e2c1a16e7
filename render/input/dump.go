package input

import (
	"bytes"
	"encoding/json"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/finding"
)

// ReadText returns a file as UTF-8 with Unix line ends, for a caller that reads
// more formats than YAML. The file has the limit on size to itself. The error is a finding.List.
func ReadText(files Files, path string) ([]byte, error) {
	r := newReader(files, Options{})
	data, ok := r.load(path, path)
	if !ok {
		return nil, r.Report.Err()
	}
	text, badLine := plainText(data)
	if badLine > 0 {
		return nil, finding.List{notText(path, badLine)}
	}
	return text, nil
}

func notText(path string, line int) finding.Finding {
	return finding.New("unreadable", finding.Place{File: path, Line: line}, "is not UTF-8 or UTF-16 text", "save the file as UTF-8, since UTF-16 is read only after a byte order mark")
}

// EachObject calls visit for every object in the text of the named file, and stops at
// the first error. It keeps none of them, and parses a long List a few items at a time,
// since parsed YAML takes over ten times the memory of its text. Its own errors are a finding.List.
func EachObject(name string, text []byte, visit func(*yaml.RNode) error) error {
	r := newReader(Disk{}, Options{})
	for _, document := range split(name, text) {
		for _, piece := range document.pieces() {
			r.Report = &finding.Report{}
			items := r.parse([]file{{name, piece.text}}, r.Report)
			if faults := r.Report.Findings(); len(faults) > 0 {
				for i := range faults {
					faults[i].Line += piece.offset
				}
				return faults
			}
			for _, item := range items {
				settle(item.YNode(), piece.offset)
				if err := visit(item); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// pieceSize is about how much of a long List is parsed at a time.
const pieceSize = 256 << 10

// pieces cuts a long List into the List without its items, and then sequences of
// the items. Any other document stays whole, and so does one whose items may refer to each other.
func (c chunk) pieces() []chunk {
	if len(c.text) < 2*pieceSize || bytes.Contains(c.text, []byte(": &")) || bytes.Contains(c.text, []byte("- &")) {
		return []chunk{c}
	}
	items, opening, closing := yamlItems(c.text), "", ""
	if items == nil {
		items, opening, closing = jsonItems(c.text), "[", "]"
	}
	if items == nil {
		return []chunk{c}
	}
	frame := slices.Concat(c.text[:items[0].start], c.text[items[len(items)-1].end:])
	// A typed list, such as NodeList, tells the kind of its items. A List that is cut off has no kind.
	var list struct{ Kind string }
	if yaml.Unmarshal(frame, &list) != nil || list.Kind != "List" && list.Kind != "" {
		return []chunk{c}
	}
	pieces := []chunk{{c.file, c.offset, frame}}
	offset, counted, start := c.offset, 0, items[0].start
	for i, item := range items {
		last := i == len(items)-1
		if !last && item.end-start < pieceSize {
			continue
		}
		offset, counted = offset+bytes.Count(c.text[counted:start], []byte("\n")), start
		text := c.text[start:item.end]
		if opening != "" {
			text = slices.Concat([]byte(opening), text, []byte(closing))
		}
		if pieces = append(pieces, chunk{c.file, offset, text}); !last {
			start = items[i+1].start
		}
	}
	return pieces
}

// span is a part of a text, in bytes.
type span struct{ start, end int }

// yamlItems finds the items of a List that is laid out as kubectl prints it.
func yamlItems(text []byte) (items []span) {
	position, inside := 0, false
	for line := range bytes.Lines(text) {
		start := position
		position += len(line)
		switch {
		case !inside:
			inside = string(line) == "items:\n"
		case bytes.HasPrefix(line, []byte("- ")), string(line) == "-\n":
			items = append(items, span{start, position})
		case items == nil || !bytes.ContainsAny(line[:1], " #\n"):
			return items
		default:
			items[len(items)-1].end = position
		}
	}
	return items
}

// jsonItems finds the items of a List in JSON.
func jsonItems(text []byte) (items []span) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if token, _ := decoder.Token(); token != json.Delim('{') {
		return nil
	}
	var value json.RawMessage
	for key, _ := decoder.Token(); key != "items"; key, _ = decoder.Token() {
		if decoder.Decode(&value) != nil {
			return nil
		}
	}
	if token, _ := decoder.Token(); token != json.Delim('[') {
		return nil
	}
	for decoder.More() {
		if decoder.Decode(&value) != nil {
			return nil
		}
		end := int(decoder.InputOffset())
		items = append(items, span{end - len(value), end})
	}
	return items
}
