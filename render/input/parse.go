package input

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// parsed is the outcome of one chunk.
type parsed struct {
	chunk
	documents []*yaml.Node
	aliases   size
	// limit is a passed limit, and err a syntax error.
	limit, err error
}

// parse returns the objects in the files. Passed limits go to the reader's own
// report, and all other findings to the given one.
func (r *reader) parse(files []file, report *finding.Report) []*yaml.RNode {
	var items []*yaml.RNode
	r.documents(files, report, func(name string, document *yaml.Node) {
		items = append(items, objects(document, name, report)...)
	})
	return items
}

// documents calls each for every document that is not empty, with its aliases expanded.
func (r *reader) documents(files []file, report *finding.Report, each func(name string, document *yaml.Node)) {
	if r.budget.spent {
		return
	}
	var chunks []chunk
	for _, f := range files {
		if text, badLine := plainText(f.data); badLine > 0 {
			report.Append(notText(f.name, badLine))
		} else {
			chunks = append(chunks, split(f.name, text)...)
		}
	}
	templated := map[string]bool{}
	for _, outcome := range krm.Each(chunks, chunk.parse) {
		if !r.admit(outcome.aliases, outcome.limit, finding.Place{File: outcome.file, Line: outcome.offset + 1}) {
			return
		}
		// Unquoted, {{ x }} is YAML: a mapping whose key is a mapping.
		if line := outcome.firstTemplateLine(); line > 0 && (outcome.err != nil || slices.ContainsFunc(outcome.documents, hasComplexKey)) {
			if !templated[outcome.file] {
				report.Append(finding.New("unrendered-template", finding.Place{File: outcome.file, Line: line},
					"looks like an unrendered template", cmp.Or(policy.TemplateRemedy(string(outcome.text)), "render it first, such as with: helm template CHART | lvrender render -")))
			}
			templated[outcome.file] = true
			continue
		}
		if outcome.err != nil {
			report.Append(outcome.syntaxError())
		}
		for _, document := range outcome.documents {
			if outcome.aliases.nodes > 0 || bytes.Contains(outcome.text, []byte("<<")) {
				document = expanded(document)
			}
			each(outcome.file, document)
		}
	}
}

func (c chunk) parse() parsed {
	outcome := parsed{chunk: c}
	documents, err := yamlDocuments(c.text, c.offset)
	if err != nil && strings.Contains(err.Error(), "exceeded max depth") {
		outcome.limit = errTooDeep
		return outcome
	}
	if err != nil {
		if documents = jsonDocuments(c.text, c.offset); documents == nil {
			outcome.err = err
		}
	}
	for _, document := range documents {
		aliases, limit := measure(document)
		if outcome.aliases.add(aliases); limit != nil {
			outcome.limit = limit
		}
	}
	outcome.documents = documents
	return outcome
}

func yamlDocuments(text []byte, offset int) (documents []*yaml.Node, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		root := document.Content[0]
		if settle(root, offset); root.ShortTag() != yaml.NodeTagNull {
			documents = append(documents, root)
		}
	}
}

// settle gives nodes the lines of their file, and collections the tag of what
// they are: a mapping tagged !!null would pass every check as absent.
func settle(node *yaml.Node, lines int) {
	node.Line += lines
	switch node.Kind {
	case yaml.MappingNode:
		node.Tag = yaml.NodeTagMap
	case yaml.SequenceNode:
		node.Tag = yaml.NodeTagSeq
	}
	for _, child := range node.Content {
		settle(child, lines)
	}
}

// jsonEscape matches the escapes of JSON in turn, with a surrogate pair as one.
var jsonEscape = lazy.Regexp(`\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\.`)

// jsonDocuments reads the JSON that is not YAML: several values in a row, as jq
// prints them, and escapes that YAML lacks. It returns nil for anything else.
func jsonDocuments(text []byte, offset int) (documents []*yaml.Node) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	for counted := 0; ; {
		var value json.RawMessage
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return documents
		} else if err != nil {
			return nil
		}
		start := int(decoder.InputOffset()) - len(value)
		offset, counted = offset+bytes.Count(text[counted:start], []byte("\n")), start
		one, err := yamlDocuments(jsonEscape().ReplaceAllFunc(value, func(escape []byte) []byte {
			var character string
			if (len(escape) > 2 || escape[1] == '/') && json.Unmarshal([]byte(`"`+string(escape)+`"`), &character) == nil {
				return []byte(character)
			}
			return escape
		}), offset)
		if err != nil {
			return nil
		}
		documents = append(documents, one...)
	}
}

var syntaxMessage = lazy.Regexp(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)

var unknownAnchor = lazy.Regexp(`unknown anchor '(.*)'`)

// shellPrompt matches the start of a line as sh, bash, zsh and PowerShell print it. A bare "#" would be a comment.
var shellPrompt = lazy.Regexp(`(?m)^([$%❯]|(\([\w.-]+\) )?(\[[\w.-]+@[^\]\n]*\]|[\w.-]+@[\w.-]+[: ]\S* ?|(ba)?sh-[\d.]+)[$#%]|PS \S[^>\n]*>)( |$)`)

func (p parsed) syntaxError() finding.Finding {
	parts := syntaxMessage().FindStringSubmatch(p.err.Error())
	line, _ := strconv.Atoi(parts[1])
	remedy := "check the indentation and quotes from here on"
	alias := unknownAnchor().FindStringSubmatch(parts[2])
	switch pasted := shellPrompt().FindIndex(p.text); {
	case pasted != nil:
		line = bytes.Count(p.text[:pasted[0]], []byte("\n")) + 1
		parts[2], remedy = "this line is a shell prompt, which was copied along with a command's output", "remove the line"
	case bytes.Contains(p.text, []byte("\n<<<<<<< ")) || bytes.HasPrefix(p.text, []byte("<<<<<<< ")):
		remedy = "resolve the merge conflict"
	case alias != nil:
		// The alias is not quoted, since it may be a password that starts with a star.
		before, _, _ := bytes.Cut(p.text, []byte("*"+alias[1]))
		line = bytes.Count(before, []byte("\n")) + 1
		parts[2], remedy = "a value starts with * and so refers to an anchor, which is not defined", "quote the value, or define the anchor earlier in the same document"
	case bytes.Contains(p.text, []byte("```")):
		remedy = "remove the Markdown fence around it"
	case bytes.Contains(p.text, []byte("\u00a0")):
		remedy = "replace the no-break spaces, which come with text from a web page, with plain ones"
	case bytes.Contains(p.text, []byte("\t")):
		remedy = "indent with spaces, not tabs"
	}
	return finding.New("syntax", finding.Place{File: p.file, Line: p.offset + max(line, 1)}, "is not valid YAML or JSON: "+parts[2], remedy)
}
