package xds

import (
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"unicode"

	annotations "github.com/cncf/xds/go/udpa/annotations"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/pennant/pennant/snapshot"
)

const (
	maxMessage = 1024
	maxName    = 256
	// maxFailure bounds the text that is searched for secrets.
	maxFailure = 64 << 10

	redacted = "[redacted]"
)

var (
	// Envoy prints a whole resource that fails validation, from a marker that
	// differs between processes up to the reason or to the end. Other prints
	// are known by the fields that hold secrets.
	printedResource = regexp.MustCompile(`(?s)(?:goo\.gle/\w*|\\?"?(?:inline_?(?i:bytes|string)|private_?[kK]ey|generic_?[sS]ecret)\\?"?\s*[:{])` +
		`(?:.*(: Proto constraint validation failed)|.*)`)
	pemBlock = regexp.MustCompile(`(?s)-----BEGIN.*?(?:-----END[A-Z0-9 ]*-*|$)|(?:[A-Za-z0-9+/=]+(?:\s|\\+[rn])*)-----END[A-Z0-9 ]*-*`)
	escaped  = regexp.MustCompile(`(?s)\S*\\(?:[0-3][0-7]{2}|x[[:xdigit:]]{2})(?:.*\\(?:[0-3][0-7]{2}|x[[:xdigit:]]{2}))?\S*`)
	encoded  = regexp.MustCompile(`[A-Za-z0-9+/]{16,}=*`)
)

// redact makes a proxy's error fit for logs and status. It removes what has the
// shape of a secret, and whatever it shares with the secrets in sources. Equal
// failures give equal text, whichever process they come from.
func redact(failure string, sources []*snapshot.Resource) string {
	if len(failure) > maxFailure {
		// The last word goes too: it could be too little of a secret to know it by.
		failure = strings.TrimRightFunc(failure[:maxFailure], func(r rune) bool { return !unicode.IsSpace(r) }) + "…"
	}
	failure = printedResource.ReplaceAllString(failure, redacted+"$1")
	failure = pemBlock.ReplaceAllString(failure, redacted)
	failure = escaped.ReplaceAllString(failure, redacted)
	failure = encoded.ReplaceAllStringFunc(failure, func(word string) string {
		if looksRandom(word) {
			return redacted
		}
		return word
	})
	var secrets []string
	for _, r := range sources {
		secrets = appendSecrets(secrets, r)
	}
	if failure = printable(mask(failure, secrets), maxMessage); failure == "" {
		return "no reason given"
	}
	return failure
}

// looksRandom tells base64 from a path or a CamelCase name: half of its letters
// are capitals, and few of theirs.
func looksRandom(word string) bool {
	upper, lower := 0, 0
	for _, r := range word {
		if unicode.IsUpper(r) {
			upper++
		} else if unicode.IsLower(r) {
			lower++
		}
	}
	return upper*3 > lower
}

// appendSecrets adds the values in r that Envoy's API marks as sensitive.
func appendSecrets(secrets []string, r *snapshot.Resource) []string {
	m, err := r.Message()
	if err != nil {
		return secrets
	}
	// The callback returns no error, so neither does Range.
	_ = protorange.Range(m.ProtoReflect(), func(p protopath.Values) error {
		last := p.Index(-1)
		var value string
		switch v := last.Value.Interface().(type) {
		case string:
			value = v
		case []byte:
			value = string(v)
		}
		if value != "" && !isFileName(last.Step.FieldDescriptor()) && slices.ContainsFunc(p.Path, isSensitive) {
			secrets = append(secrets, value)
		}
		return nil
	})
	return secrets
}

func isFileName(field protoreflect.FieldDescriptor) bool {
	return field != nil && field.Name() == "filename"
}

func isSensitive(step protopath.Step) bool {
	field := step.FieldDescriptor()
	if field == nil {
		return false
	}
	sensitive, _ := proto.GetExtension(field.Options(), annotations.E_Sensitive).(bool)
	return sensitive
}

// mask replaces every stretch of text that also occurs in a secret, as it is or
// in base64 or hexadecimal. Stretches shorter than window are chance, unless
// they are a whole secret.
func mask(text string, secrets []string) string {
	if len(secrets) == 0 {
		return text
	}
	const window = 8
	starts := map[string][]int{}
	for i := 0; i+window <= len(text); i++ {
		starts[text[i:i+window]] = append(starts[text[i:i+window]], i)
	}
	hidden := make([]bool, len(text))
	var short []string
	for _, secret := range secrets {
		for _, form := range forms(secret) {
			if len(form) < window {
				short = append(short, form, redacted)
			}
			for i := 0; i+window <= len(form); i++ {
				for _, start := range starts[form[i:i+window]] {
					copy(hidden[start:], slices.Repeat([]bool{true}, window))
				}
				delete(starts, form[i:i+window])
			}
		}
	}
	var out strings.Builder
	for i := range len(text) {
		if !hidden[i] {
			out.WriteByte(text[i])
		} else if i == 0 || !hidden[i-1] {
			out.WriteString(redacted)
		}
	}
	return strings.NewReplacer(short...).Replace(out.String())
}

func forms(secret string) []string {
	out := []string{secret, hex.EncodeToString([]byte(secret))}
	// Within other data, a secret can start at any of three places in a group.
	for skip := 0; skip == 0 || skip < 3 && len(secret) > 8; skip++ {
		out = append(out, base64.RawStdEncoding.EncodeToString([]byte(secret[skip:])))
	}
	return out
}

// printable returns text as one line of valid UTF-8 of at most limit bytes.
func printable(text string, limit int) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, " "), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	if text = strings.Join(words, " "); len(text) > limit {
		return strings.ToValidUTF8(text[:limit-len("…")], "") + "…"
	}
	return text
}
