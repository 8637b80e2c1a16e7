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

// The starts of a JSON document, which YAML's flow style lacks, and of a line that says nothing.
var (
	jsonStart = lazy.Regexp(`^[\s[]*\{\s*"`)
	emptyLine = lazy.Regexp(`^\s*(#|$)`)
)

// documents calls use with each document of a stream, in which JSON and YAML may be mixed.
// An unfinished one is YAML that ends without a line break.
func documents(stream io.Reader, use func(document any, unfinished bool) error) error {
	limited := &io.LimitedReader{R: input.UTF8(stream), N: maxDocument}
	text := &splitter{Reader: bufio.NewReader(limited)}
	if start, _ := text.Peek(2); bytes.IndexByte(start, 0) >= 0 {
		return errors.New("it is not UTF-8 text; save it as UTF-8, since UTF-16 is read only after a byte order mark")
	}
	for number := 1; ; number++ {
		limited.N = maxDocument
		data, isYAML, err := text.next()
		unfinished := isYAML && !bytes.HasSuffix(data, []byte("\n"))
		switch {
		case limited.N == 0:
			err = errTooLarge
		case errors.Is(err, io.EOF):
			return nil
		case isYAML:
			if data, err = yaml.YAMLToJSONStrict(data); err != nil {
				err = fmt.Errorf("%w; %s", err, usage)
			}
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

// splitter cuts a stream into documents. begun is set after its first line, which may be a warning of kubectl's.
type splitter struct {
	*bufio.Reader
	begun bool
}

// next ends YAML at "---", and where its first key comes again, as it does in "cat monday.yaml tuesday.yaml".
func (s *splitter) next() (document []byte, isYAML bool, _ error) {
	var firstKey []byte
	for ; ; s.begun = true {
		head, err := s.Peek(256)
		marker, stray := bytes.HasPrefix(head, []byte("---")), s.begun && message().Match(head)
		switch {
		case len(head) == 0 && (document == nil || !errors.Is(err, io.EOF)):
			return nil, false, err
		case document != nil && (len(head) == 0 || marker || stray || firstKey != nil && bytes.HasPrefix(head, firstKey)):
			return document, true, nil
		case stray:
			return nil, false, errMessage
		case marker:
			_, _ = s.Discard(len("---")) // It has been peeked at.
			continue
		case document == nil && jsonStart().Match(head):
			s.begun = true
			return s.json()
		}
		// An error comes again with the next peek.
		line, _ := s.ReadBytes('\n')
		if colon := bytes.IndexByte(line, ':'); firstKey == nil && colon > 0 && line[0] >= 'a' && line[0] <= 'z' {
			firstKey = line[:colon+1]
		}
		if document != nil || !emptyLine().Match(line) {
			document = append(document, line...)
		}
	}
}

func (s *splitter) json() (document json.RawMessage, isYAML bool, _ error) {
	err := json.NewDecoder(s).Decode(&document)
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		err = fmt.Errorf("not JSON: %w; %s", err, usage)
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errTruncated
	}
	return document, false, err
}

// Read stops at each closing bracket, so that a JSON decoder takes nothing of the next document.
func (s *splitter) Read(p []byte) (int, error) {
	if _, err := s.Peek(1); err != nil {
		return 0, err
	}
	ahead, _ := s.Peek(min(len(p), s.Buffered()))
	if end := bytes.IndexAny(ahead, "}]"); end >= 0 {
		p = p[:end+1]
	}
	return s.Reader.Read(p)
}
