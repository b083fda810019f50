package template

import (
	"sort"
	"strconv"
	"strings"
)

// A placeholder is a value's index between two Unicode noncharacters, which
// are reserved for such internal use and mean nothing to YAML or JSON.
const (
	opening = "\uFDD0"
	closing = "\uFDD1"

	reserved = "the characters U+FDD0 and U+FDD1 are reserved"
)

// Output is one rendered text.
type Output struct {
	// Text has numbers and booleans as they print, and a placeholder for each
	// substituted string.
	Text string

	template *Template
	values   []string
	spans    []span
}

// span says which piece produced the text from start on.
type span struct{ start, piece int32 }

// Cut slices s, some part of Text, around its first placeholder, and returns
// the value that this stands for. Without one it returns s, "", "", false.
func (o *Output) Cut(s string) (before, value, after string, found bool) {
	before, rest, found := strings.Cut(s, opening)
	if !found {
		return s, "", "", false
	}
	digits, after, closed := strings.Cut(rest, closing)
	i, err := strconv.ParseUint(digits, 10, 31)
	if !closed || err != nil || int(i) >= len(o.values) {
		return s, "", "", false
	}
	return before, o.values[i], after, true
}

// Line returns the line of the template that produced a byte of Text.
func (o *Output) Line(offset int) int {
	i := sort.Search(len(o.spans), func(i int) bool { return int(o.spans[i].start) > offset }) - 1
	if i < 0 {
		return 1
	}
	p := o.template.pieces[o.spans[i].piece]
	line := o.template.line(p.at)
	if p.literal != "" && strings.HasPrefix(o.template.texts[p.at.part][p.at.offset:], p.literal) {
		line += strings.Count(p.literal[:min(offset-int(o.spans[i].start), len(p.literal))], "\n")
	}
	return line
}
