package churn

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/lazy"
)

const (
	maxDocument = 64 << 20
	usage       = "give the output of kubectl get -w -o json, or -o yaml"
)

var (
	errTruncated = errors.New("the input ends in the middle of it")
	errMessage   = errors.New("it is a message, not an object; keep kubectl's stderr out of the input")
	errTooLarge  = errors.New("it is over 64 MiB; watch fewer objects, or use kubectl get -w, which prints them one by one")
)

// message matches the lines that kubectl writes to stderr. In YAML, "error: watch
// closed" would otherwise pass for a field of the object before it.
var message = lazy.Regexp(`^(error:|[A-Z]\w*:?|[a-z]+) +[^\s:]`)

// documents calls use with each document of a JSON or YAML stream, as soon as it is complete.
// An unfinished one is YAML that ends without a line break.
func documents(stream io.Reader, use func(document any, unfinished bool) error) error {
	limited := &io.LimitedReader{R: input.UTF8(stream), N: maxDocument}
	text := bufio.NewReader(capped{limited})
	if start, _ := text.Peek(2); bytes.IndexByte(start, 0) >= 0 {
		return errors.New("it is not UTF-8 text; save it as UTF-8, since UTF-16 is read only after a byte order mark")
	}
	var unfinished bool
	next := yamlDocuments(text, &unfinished)
	if startsAsJSON(text) {
		next = jsonDocuments(text, &unfinished)
	}
	for number := 1; ; number++ {
		limited.N = maxDocument
		data, err := next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		var document any
		if err == nil {
			err = kjson.UnmarshalCaseSensitivePreserveInts(data, &document)
		}
		if err == nil && document != nil {
			err = use(document, unfinished)
		}
		if err != nil {
			return fmt.Errorf("document %d: %w", number, err)
		}
	}
}

// capped tells the end of a document's allowance from the end of the stream.
type capped struct{ *io.LimitedReader }

func (c capped) Read(p []byte) (int, error) {
	if c.N == 0 {
		return 0, errTooLarge
	}
	return c.LimitedReader.Read(p)
}

func startsAsJSON(input *bufio.Reader) bool {
	for n := 1; ; n++ {
		start, err := input.Peek(n)
		if err != nil {
			return false
		}
		if start = bytes.TrimSpace(start); len(start) > 0 {
			return start[0] == '{' || start[0] == '['
		}
	}
}

// jsonDocuments reads values that follow each other. From a "---" on, the stream is YAML.
func jsonDocuments(input io.Reader, unfinished *bool) func() ([]byte, error) {
	decoder := json.NewDecoder(input)
	var rest func() ([]byte, error)
	return func() ([]byte, error) {
		// More reads up to the first character of the next value. No object starts with a dash.
		if rest == nil && decoder.More() && startsWithDash(decoder.Buffered()) {
			rest = yamlDocuments(bufio.NewReader(io.MultiReader(decoder.Buffered(), input)), unfinished)
		}
		if rest != nil {
			return rest()
		}
		var data json.RawMessage
		var syntax *json.SyntaxError
		switch err := decoder.Decode(&data); {
		case errors.Is(err, io.ErrUnexpectedEOF):
			return nil, errTruncated
		case errors.As(err, &syntax):
			return nil, fmt.Errorf("not JSON: %w; %s", err, usage)
		default:
			return data, err
		}
	}
}

func startsWithDash(buffered io.Reader) bool {
	var first rune
	_, err := fmt.Fscanf(buffered, "%c", &first)
	return err == nil && first == '-'
}

// severalJSON returns, as one array, the JSON values that a YAML document holds
// one after another. A YAML parser would read the first and drop the others.
func severalJSON(text []byte) ([]byte, error) {
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(bytes.TrimSpace(text), []byte("---"))))
	var values []json.RawMessage
	for {
		var value json.RawMessage
		switch err := decoder.Decode(&value); {
		case err == nil && (value[0] == '{' || value[0] == '['):
			values = append(values, value)
		case len(values) < 2:
			return nil, nil
		case errors.Is(err, io.EOF):
			return json.Marshal(values)
		default:
			return nil, errors.New("it starts as several JSON objects, and then breaks off or goes on as something else")
		}
	}
}

// yamlDocuments splits at "---", and where a document's first key comes again,
// as it does in "cat monday.yaml tuesday.yaml".
func yamlDocuments(input *bufio.Reader, unfinished *bool) func() ([]byte, error) {
	var text, firstKey []byte
	var broken bool
	take := func(line []byte) {
		if colon := bytes.IndexByte(line, ':'); firstKey == nil && colon > 0 && line[0] >= 'a' && line[0] <= 'z' {
			firstKey = bytes.Clone(line[:colon+1])
		}
		text = append(text, line...)
	}
	finish := func() ([]byte, error) {
		data, err := severalJSON(text)
		if data == nil && err == nil {
			data, err = yaml.YAMLToJSONStrict(text)
		}
		text, firstKey = nil, nil
		if err != nil {
			return nil, fmt.Errorf("%w; %s", err, usage)
		}
		return data, nil
	}
	return func() ([]byte, error) {
		for !broken {
			line, err := input.ReadBytes('\n')
			switch {
			case err != nil && !errors.Is(err, io.EOF), len(line) == 0 && len(text) == 0:
				return nil, err
			case len(line) == 0:
				*unfinished = !bytes.HasSuffix(text, []byte("\n"))
				return finish()
			case len(text) > 0 && message().Match(line):
				broken = true
				return finish()
			case len(text) > 0 && (bytes.HasPrefix(line, []byte("---")) || firstKey != nil && bytes.HasPrefix(line, firstKey)):
				data, err := finish()
				take(line)
				return data, err
			}
			take(line)
		}
		return nil, errMessage
	}
}
