package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"sort"

	"go.yaml.in/yaml/v3"
	kubeyaml "sigs.k8s.io/yaml"
)

var (
	// separator ends a document. Cutting the text there before it is parsed keeps
	// a syntax error within its document. Files joined by cat have a byte order
	// mark on either side.
	separator  = regexp.MustCompile(`(?m)^\x{FEFF}?(%YAML.*\n)?(---|\.\.\.)([ \t]*(#.*)?\r?(\n\x{FEFF}?|\z)|[ \t])`)
	jsonStart  = regexp.MustCompile(`^\s*\{\s*"`)
	yamlPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)
	newline    = []byte("\n")
)

// Aliases may add aliasBudget bytes to a file, counting nodeCost for each node
// besides its text. The YAML library's own limit is on nodes alone, and per document.
const (
	aliasBudget = 32 << 20
	nodeCost    = 32
)

type parser struct {
	documents []document
	aliased   int
}

// parse returns the documents that are not empty.
func parse(text []byte) []document {
	var p parser
	start, linesBefore := 0, 0
	for _, cut := range append(separator.FindAllIndex(text, -1), []int{len(text), len(text)}) {
		if part := text[start:cut[0]]; isJSON(part) {
			p.parseJSON(part, linesBefore)
		} else {
			p.parseYAML(part, linesBefore)
		}
		linesBefore += bytes.Count(text[start:cut[1]], newline)
		start = cut[1]
	}
	return p.documents
}

// isJSON leaves to YAML what only YAML can read, such as JSON with a comment.
func isJSON(text []byte) bool {
	if !jsonStart.Match(text) {
		return false
	}
	if json.Valid(text) {
		return true
	}
	_, err := yamlTree(text)
	return err != nil
}

func (p *parser) fail(line int, err error) {
	p.documents = append(p.documents, document{tree: &yaml.Node{Line: line}, err: err})
}

// parseYAML parses twice: for positions, and with kubectl's library for values,
// since that one reads YAML 1.1, in which `yes` is a boolean.
func (p *parser) parseYAML(text []byte, linesBefore int) {
	tree, err := yamlTree(text)
	if err != nil {
		p.fail(linesBefore+failingLine(text, err), yamlError(err))
		return
	}
	if tree == nil || tree.Tag == "!!null" {
		return
	}
	doc := document{tree: tree, linesBefore: linesBefore - 1}
	aliased := p.aliased + aliasedSize(tree, map[*yaml.Node]int{})
	if aliased > aliasBudget {
		p.fail(doc.line(""), fmt.Errorf("its aliases expand past the limit of %d MiB for a file", aliasBudget>>20))
		return
	}
	p.aliased = aliased
	if key := collectionKey(tree); key != nil {
		p.fail(doc.linesBefore+key.Line, errors.New("invalid YAML: a key must be text; quote a value that starts with {{"))
		return
	}
	if doc.json, err = kubeyaml.YAMLToJSON(text); err != nil {
		p.fail(doc.line(""), yamlError(err))
		return
	}
	p.documents = append(p.documents, doc)
}

// yamlTree returns nil for an empty document. Its line numbers are one too high:
// it adds a first line, since the library words errors on that line differently.
func yamlTree(text []byte) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(io.MultiReader(bytes.NewReader(newline), bytes.NewReader(text)))
	var root yaml.Node
	if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if err := decoder.Decode(new(yaml.Node)); !errors.Is(err, io.EOF) {
		return nil, errors.New("text follows the end of the document; check the indentation, or add ---")
	}
	return root.Content[0], nil
}

// failingLine finds the line that completes an error. The library's own number
// is absent for some errors, and for others is where the enclosing block starts.
func failingLine(text []byte, err error) int {
	var ends []int
	end := 0
	for line := range bytes.Lines(text) {
		end += len(line)
		ends = append(ends, end)
	}
	return 1 + sort.Search(len(ends)-1, func(i int) bool {
		_, partial := yamlTree(text[:ends[i]])
		return partial != nil && partial.Error() == err.Error()
	})
}

func yamlError(err error) error {
	return errors.New("invalid YAML: " + yamlPrefix.ReplaceAllString(err.Error(), ""))
}

// collectionKey finds a key that JSON cannot hold, which is what YAML makes of
// an unquoted template.
func collectionKey(node *yaml.Node) *yaml.Node {
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && resolve(child).Kind != yaml.ScalarNode {
			return child
		}
		if key := collectionKey(child); key != nil {
			return key
		}
	}
	return nil
}

// aliasedSize is what the aliases below a node add to it.
func aliasedSize(node *yaml.Node, sizes map[*yaml.Node]int) int {
	if node.Kind == yaml.AliasNode {
		return expandedSize(node, sizes)
	}
	size := 0
	for _, child := range node.Content {
		size = min(size+aliasedSize(child, sizes), aliasBudget+1)
	}
	return size
}

func expandedSize(node *yaml.Node, sizes map[*yaml.Node]int) int {
	node = resolve(node)
	if size, ok := sizes[node]; ok {
		return size
	}
	sizes[node] = aliasBudget + 1 // What an alias inside its own anchor finds.
	size := nodeCost + len(node.Value)
	for _, child := range node.Content {
		size = min(size+expandedSize(child, sizes), aliasBudget+1)
	}
	sizes[node] = size
	return size
}

// parseJSON reads values that follow one another. YAML cannot stand in for it,
// as it refuses some of JSON's escapes and white space.
func (p *parser) parseJSON(text []byte, linesBefore int) {
	for len(bytes.TrimSpace(text)) > 0 {
		decoder := json.NewDecoder(bytes.NewReader(text))
		var value json.RawMessage
		err := decoder.Decode(&value)
		end := int(decoder.InputOffset())
		if err == nil {
			p.documents = append(p.documents, document{tree: jsonTree(text[:end]), json: value, linesBefore: linesBefore})
		} else {
			end = endOfBrokenJSON(text)
			at := len(bytes.TrimRight(text[:end], " \t\r\n"))
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				at = min(at, int(syntax.Offset)-1)
			}
			p.fail(linesBefore+1+bytes.Count(text[:at], newline), errors.New("invalid JSON: "+err.Error()))
		}
		linesBefore += bytes.Count(text[:end], newline)
		text = text[end:]
	}
}

// endOfBrokenJSON takes the next brace that starts a line for the next value.
func endOfBrokenJSON(text []byte) int {
	rest := bytes.TrimLeft(text, " \t\r\n")
	if next := bytes.Index(rest, []byte("\n{")); next >= 0 {
		return len(text) - len(rest) + next
	}
	return len(text)
}

// jsonTree gives valid JSON the keys and lines that a YAML document has.
func jsonTree(text []byte) *yaml.Node {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	line, counted := 1, int64(0)
	var next func() *yaml.Node
	next = func() *yaml.Node {
		token, _ := decoder.Token()
		line += bytes.Count(text[counted:decoder.InputOffset()], newline)
		counted = decoder.InputOffset()
		node := &yaml.Node{Line: line}
		switch token {
		case json.Delim('{'):
			node.Kind = yaml.MappingNode
		case json.Delim('['):
			node.Kind = yaml.SequenceNode
		default:
			node.Kind = yaml.ScalarNode
			node.Value, _ = token.(string)
			return node
		}
		for decoder.More() {
			node.Content = append(node.Content, next())
		}
		_, _ = decoder.Token()
		return node
	}
	return next()
}
