package rawconfig

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Rendering ties a text to the template that produced it.
type Rendering interface {
	// Cut slices a scalar around its first placeholder, and returns the value
	// that this stands for. Without one it returns scalar, "", "", false.
	Cut(scalar string) (before, value, after string, found bool)

	// Line returns the line of the template that produced a byte of the text.
	Line(offset int) int
}

// verbatim is the Rendering of a text that no template produced.
type verbatim string

func (verbatim) Cut(s string) (before, value, after string, found bool) { return s, "", "", false }

func (v verbatim) Line(offset int) int { return 1 + strings.Count(string(v[:offset]), "\n") }

// unnumbered is the Rendering of a text whose lines its author never saw.
type unnumbered struct{ verbatim }

func (unnumbered) Line(int) int { return 0 }

// Parse parses YAML or JSON. from is nil unless a template produced the text.
// The error is an [*Error].
func Parse(text string, from Rendering, budget *Budget) (*Document, error) {
	if from == nil {
		from = verbatim(text)
	}
	return parse(text, from, budget)
}

const byteOrderMark = "\uFEFF"

func parse(text string, from Rendering, budget *Budget) (*Document, error) {
	// A remembered text costs the same, so no verdict depends on history.
	items := countItems(text)
	if budget.parsed += items; budget.parsed > maxItems {
		return nil, &Error{Reason: errParsed.Error()}
	}
	d := &Document{source: text, from: from}
	var err error
	if d.root, err = remembered(text, items, d.parseSource); err != nil {
		return nil, err
	}
	return d, nil
}

func (d *Document) parseSource() (root *yaml.Node, err error) {
	// The YAML parser refuses some JSON, such as escaped surrogate pairs.
	body := strings.TrimPrefix(d.source, byteOrderMark)
	if strings.HasPrefix(strings.TrimSpace(body), "{") && json.Valid([]byte(body)) {
		decoder := json.NewDecoder(strings.NewReader(body))
		decoder.UseNumber()
		return parseJSON(decoder, len(d.source)-len(body))
	}

	roots, err := parseYAML(d.source)
	switch {
	case err != nil:
		return nil, d.syntaxError(err)
	case len(roots) > 1:
		return nil, d.errorFor(faultAt(roots[1], "a second YAML document starts here, but an entry holds one resource"))
	case len(roots) == 1:
		root = roots[0]
	}
	return root, nil
}

// parseYAML returns the first two documents that are not empty.
func parseYAML(text string) ([]*yaml.Node, error) {
	var roots []*yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); len(roots) < 2; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(document.Content) > 0 && !isNull(document.Content[0]) {
			roots = append(roots, document.Content[0])
		}
	}
	return roots, nil
}

// parseJSON builds the nodes of one valid JSON value. They have no Line, and
// their Column is the offset of their first token's last byte.
func parseJSON(decoder *json.Decoder, base int) (*yaml.Node, error) {
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{Kind: yaml.ScalarNode, Column: base + int(decoder.InputOffset()) - 1}
	switch token := token.(type) {
	case nil:
		node.Value = "null"
	case string:
		node.Value, node.Style = token, yaml.DoubleQuotedStyle
	case json.Delim:
		if node.Kind = yaml.SequenceNode; token == '{' {
			node.Kind = yaml.MappingNode
		}
		for decoder.More() {
			child, err := parseJSON(decoder, base)
			if err != nil {
				return nil, err
			}
			node.Content = append(node.Content, child)
		}
		_, err = decoder.Token()
	default:
		node.Value = fmt.Sprint(token)
	}
	return node, err
}

var (
	yamlFault = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)
	lineBreak = regexp.MustCompile("\r\n|[\r\n\u0085\u2028\u2029]")
)

// offset returns where a node starts in the text.
func (d *Document) offset(line, column int) int {
	if line == 0 {
		return column
	}
	start := len(d.source) - len(strings.TrimPrefix(d.source, byteOrderMark))
	offset, previous := start, rune(0)
	for i, r := range d.source[start:] {
		offset = start + i
		switch {
		case r == '\n' && previous == '\r':
		case line > 1:
			if strings.ContainsRune("\r\n\u0085\u2028\u2029", r) {
				line--
			}
		case column > 1:
			column--
		default:
			return offset
		}
		previous = r
	}
	return offset
}

// syntaxError finds the line at fault. The parser often names the start of the
// enclosing block instead, so this looks for the fewest lines that fail alike.
func (d *Document) syntaxError(err error) *Error {
	line, reason := 1, err.Error()
	if m := yamlFault.FindStringSubmatch(reason); m != nil {
		line, _ = strconv.Atoi(m[1])
		reason = m[2]
	}
	const searched = 64 << 10 // bounds the cost of parsing again and again
	head := d.source[:min(len(d.source), searched)]
	ends := append(lineBreak.FindAllStringIndex(head, -1), []int{len(head), len(head)})
	first := sort.Search(len(ends), func(i int) bool {
		_, again := parseYAML(head[:ends[i][1]])
		return again != nil && again.Error() == err.Error()
	})
	if first < len(ends) {
		line = first + 1
	}
	offset := d.offset(max(line, 1), 1)
	offset += len(d.source[offset:]) - len(strings.TrimLeft(d.source[offset:], " \t"))
	return &Error{Line: d.from.Line(offset), Reason: "invalid YAML: " + base64Like.ReplaceAllString(reason, "(text)")}
}
