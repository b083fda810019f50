package rawconfig

import (
	"fmt"
	"regexp"
	"strings"

	xdsmatcherv3 "github.com/cncf/xds/go/xds/type/matcher/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	matcherv3 "github.com/envoyproxy/go-control-plane/envoy/type/matcher/v3"
	"google.golang.org/protobuf/proto"
)

// The limits of a Budget, and of nesting.
const (
	maxItems = 300_000
	maxText  = 16 << 20
	maxDepth = 100

	documentItems = 8 // what starting a document costs
)

var (
	errParsed  = fmt.Errorf("the text exceeds the limit of %d keys and list items", maxItems)
	errDecoded = fmt.Errorf("with aliases expanded, the configuration exceeds the limit of %d values", maxItems)
	errChecks  = fmt.Errorf("checking so many regular expressions or filter chains exceeds the limit of %d values", maxItems)
	errText    = fmt.Errorf("with aliases expanded, the configuration exceeds the limit of %d MiB", maxText>>20)
	errDepth   = fmt.Errorf("exceeds the nesting limit of %d", maxDepth)
)

// Budget counts the work of reading any number of documents against one set of
// limits. The zero value is a full budget. It is not safe for concurrent use.
type Budget struct{ parsed, decoded, text int }

// countItems measures a text before the parser allocates its nodes. Each
// indicator starts at most two, so counting them bounds the parser's memory.
func countItems(text string) int {
	items := documentItems
	for i := range len(text) {
		switch text[i] {
		case ':', ',', '[', '{', '?':
			items++
		case '-':
			// An item's dash is followed by a space or a line break, maybe a Unicode one.
			if i+1 == len(text) || text[i+1] <= ' ' || text[i+1] >= 0x80 {
				items++
			}
		}
	}
	// Each "..." can end a document of its own.
	return items + strings.Count(text, "...")
}

func (b *Budget) decode(items, text int) error {
	if b.decoded += items; b.decoded > maxItems {
		return errDecoded
	}
	if b.text += text; b.text > maxText {
		return errText
	}
	return nil
}

// check charges for those checks of snapshot.NewResource that cost far more
// than the size of m suggests.
func (b *Budget) check(m proto.Message) error {
	switch m := m.(type) {
	case *matcherv3.RegexMatcher:
		b.decoded += regexItems(m.GetRegex())
	case *xdsmatcherv3.RegexMatcher:
		b.decoded += regexItems(m.GetRegex())
	case *listenerv3.Listener:
		// At worst, each criterion of each chain is compared with all others.
		var n int64
		for _, chain := range m.GetFilterChains() {
			c := chain.GetFilterChainMatch()
			n += int64(max(1, len(c.GetServerNames()))) * int64(1+len(c.GetPrefixRanges())+len(c.GetSourcePrefixRanges())+
				len(c.GetDirectSourcePrefixRanges())+len(c.GetSourcePorts())+len(c.GetApplicationProtocols()))
		}
		n = min(n, maxItems)
		b.decoded += int(n * n / 200)
	}
	if b.decoded > maxItems {
		return errChecks
	}
	return nil
}

var (
	ignoresCase = regexp.MustCompile(`\(\?[a-zA-Z]*i`)
	wideRange   = regexp.MustCompile(`-(\\x\{|[^\x00-\x7f])`)
)

// regexItems weighs the parsing of a regular expression. A Unicode class
// copies a table, and a range that ignores case is folded rune by rune.
func regexItems(regex string) int {
	items := len(regex)/4 + 100*(strings.Count(regex, `\p`)+strings.Count(regex, `\P`))
	if ignoresCase.MatchString(regex) {
		items += 4000 * len(wideRange.FindAllStringIndex(regex, maxItems))
	}
	return items
}
