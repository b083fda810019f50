package model

import (
	"iter"
	"strings"
)

// AnyHost takes the requests that no other host does.
const AnyHost = "*"

// IsWildcard says whether a host is one such as *.example.com. [AnyHost] is not.
func IsWildcard(host string) bool { return strings.HasPrefix(host, "*.") }

// Covers says whether every request for narrow is also one for broad.
func Covers(broad, narrow string) bool {
	return broad == AnyHost || broad == narrow || IsWildcard(broad) && strings.HasSuffix(narrow, broad[1:])
}

// Narrower returns the host that has just the requests that are for both, if there are any.
func Narrower(a, b string) (string, bool) {
	if Covers(a, b) {
		return b, true
	}
	return a, Covers(b, a)
}

// Covering yields a host, and then each broader one up to [AnyHost].
func Covering(host string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(host) && host != AnyHost {
			if _, parent, found := strings.Cut(strings.TrimPrefix(host, "*."), "."); found {
				host = "*." + parent
			} else {
				host = AnyHost
			}
		}
	}
}
