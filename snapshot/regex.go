package snapshot

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// MaxRegexProgramSize bounds the RE2 program of every regular expression that
// [NewResource] accepts. Envoy's own limit is 100, which everyday expressions
// pass: set re2.max_program_size.error_level to this in its runtime.
const MaxRegexProgramSize = 1 << 20

// maxInstructions is lower: RE2 gives up on a program that outgrows its 8 MiB of memory.
const maxInstructions = 690_000

var wideEscape = regexp.MustCompile(`(^|[^\\])(\\\\)*\\(x\{0*[1-9a-fA-F][[:xdigit:]]{2}|[4-7][0-7]{2})`)

// classEscape matches every escape, so as to keep in step, and captures the name of a Unicode class.
var classEscape = regexp.MustCompile(`(?s)\\(?:Q.*?(?:\\E|$)|[pP](?:\{\^?([^}]*)\}|(.))|.)`)

// isRE2Class is stricter than Go, which takes aliases, other spellings and a few more classes.
func isRE2Class(name string) bool {
	return name == "Any" || unicode.Scripts[name] != nil || unicode.Categories[name] != nil && name != "Cn" && name != "LC"
}

func checkRegex(regex string) *FieldError {
	if wideEscape.MatchString(regex) {
		return fieldError(`has an escape above \xFF, but Envoy matches bytes`, "regex")
	}
	for _, escape := range classEscape.FindAllStringSubmatch(regex, -1) {
		if name := escape[1] + escape[2]; name != "" && !isRE2Class(name) {
			return fieldError(fmt.Sprintf("Envoy knows no Unicode class %q", name), "regex")
		}
	}
	// Envoy reads each byte as a character. Older releases and gRPC read UTF-8.
	bytewise := make([]rune, len(regex))
	for i := range len(regex) {
		bytewise[i] = rune(regex[i])
	}
	for _, reading := range slices.Compact([]string{regex, string(bytewise)}) {
		parsed, err := syntax.Parse(reading, syntax.Perl)
		if err != nil {
			return fieldError(err.Error(), "regex")
		}
		if programSize(parsed) > maxInstructions {
			return fieldError(fmt.Sprintf("may compile to more than the limit of %d instructions", maxInstructions), "regex")
		}
	}
	return nil
}

// programSize overestimates RE2's count of instructions. Go's own count will
// not do, since it matches characters where RE2 matches their UTF-8 bytes.
func programSize(re *syntax.Regexp) int {
	const (
		overhead   = 4  // of any operator, and of the program itself
		asciiRange = 2  // a test and a branch
		otherRange = 24 // up to seven sequences of up to four bytes, with shared tails
	)
	size := overhead
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			if size += utf8.RuneLen(r); re.Flags&syntax.FoldCase != 0 {
				size += 4 * utf8.UTFMax // its other cases
			}
		}
	case syntax.OpCharClass:
		for i := 1; i < len(re.Rune); i += 2 {
			switch low, high := re.Rune[i-1], re.Rune[i]; {
			case high < utf8.RuneSelf:
				size += asciiRange
			case high-low < 64:
				size += 2 * utf8.UTFMax
			default:
				size += otherRange
			}
		}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		size += otherRange
	}
	for _, sub := range re.Sub {
		size += programSize(sub)
	}
	if re.Op == syntax.OpRepeat {
		size *= max(re.Min, re.Max) + 1
	}
	return min(size, maxInstructions+1)
}
