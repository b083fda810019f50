package template

import (
	"fmt"
	"regexp"
	"strconv"
)

// Error is a fault in a template.
type Error struct {
	Part   int // the index of the text
	Line   int // in that text, from 1; 0 if unknown
	Reason string
}

// Error returns the line and the reason.
func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Reason
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Reason)
}

// text/template reports faults only as text.
var (
	parseFault   = regexp.MustCompile(`(?s)^template: part \d+:(\d+): (.*)`)
	execPrefix   = regexp.MustCompile(`(?s)^template: .*? at <.*?>: (error calling _\w+: )?`)
	unknownField = regexp.MustCompile(`^can't evaluate field (\S+) in type .*`)
	startedAt    = regexp.MustCompile(`started at part \d+:`)

	// A long constant could be a key.
	longConstant = regexp.MustCompile("(?s)\"(?:[^\"\\\\]|\\\\.){41,}\"|`.*`|[A-Za-z0-9+/=]{41,}")
)

func parseError(part int, err error) *Error {
	e := &Error{Part: part, Reason: err.Error()}
	if m := parseFault.FindStringSubmatch(e.Reason); m != nil {
		e.Line, _ = strconv.Atoi(m[1])
		e.Reason = startedAt.ReplaceAllString(m[2], "started at line ")
	}
	e.Reason = longConstant.ReplaceAllString(e.Reason, "(text)")
	return e
}

func (t *Template) execError(at position, err error) *Error {
	reason := execPrefix.ReplaceAllString(err.Error(), "")
	reason = unknownField.ReplaceAllString(reason, "there is no .$1 here")
	return t.errorAt(at, longConstant.ReplaceAllString(reason, "(text)"))
}

func (t *Template) errorAt(at position, reason string) *Error {
	return &Error{Part: at.part, Line: t.line(at), Reason: reason}
}
