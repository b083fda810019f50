package rawconfig

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// Error is a fault in a document.
type Error struct {
	Line   int    // from 1; 0 if the document has no lines of its author's
	Field  string // such as filter_chains[0].filters; empty for the whole document
	Reason string
}

// Error returns the line, the field and the reason.
func (e *Error) Error() string {
	s := oneLine(e.Reason)
	if e.Field != "" {
		s = e.Field + ": " + s
	}
	if e.Line > 0 {
		s = "line " + strconv.Itoa(e.Line) + ": " + s
	}
	return s
}

// fault is an Error on its way up the document. The path grows as it travels,
// so a sound document pays nothing for it.
type fault struct {
	node   *yaml.Node
	path   string
	reason string
}

func faultAt(node *yaml.Node, reason string) *fault { return &fault{node: node, reason: reason} }

func (f *fault) underKey(key string) *fault {
	f.path = keyPath(key) + f.path
	return f
}

func (f *fault) underIndex(i int) *fault {
	f.path = indexPath(i) + f.path
	return f
}

func keyPath(key string) string { return "." + shown(key) }

func indexPath(i int) string { return "[" + strconv.Itoa(i) + "]" }

var (
	nameLike   = regexp.MustCompile(`^[\w@./:<-]{1,200}$`)
	base64Like = regexp.MustCompile(`[A-Za-z0-9+/=]{40,}`)
)

// shown returns a key or a type name if it looks like one. A slip in
// indentation can put a line of a private key in its place.
func shown(name string) string {
	if !nameLike.MatchString(name) || base64Like.MatchString(name) {
		return "(text)"
	}
	return name
}

// oneLine bounds a reason that came from a library, and keeps it on one line.
func oneLine(s string) string {
	const most = 400
	if len(s) > most {
		s = s[:most] + "..."
	}
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, s)
}
