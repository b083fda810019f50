package model

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// VirtualHost is the routes of one host.
type VirtualHost struct {
	// Host is a lower-case name, a wildcard such as *.example.com, or [AnyHost].
	// A request goes to the one that fits it most closely, and to no other.
	Host string
	// Routes are tried in order. A request that none takes is answered 404.
	Routes   []Route
	Policies *Policies
}

// Route says what is done with some requests. It has exactly one of Forward,
// Redirect and Respond.
type Route struct {
	// Source names the object that asked for it, in access logs.
	Source string
	Match  Match

	Forward  *Forward
	Redirect *Redirect
	Respond  *Respond

	RequestHeaders, ResponseHeaders *HeaderEdits
	Policies                        *Policies
}

// Match selects requests. All its parts must hold.
type Match struct {
	Path  Path
	Depth Depth
	// Share, unless zero, holds for so many in a million requests. One draw serves
	// all routes, so a smaller share is always within a larger.
	Share   uint32
	Headers []Condition // the method is the header :method
	Query   []Condition
}

// TakesAll says whether every request matches.
func (m Match) TakesAll() bool {
	return m.Path == Path{Kind: SegmentPrefix} && m.Depth == AnyDepth && m.Share == 0 && len(m.Headers)+len(m.Query) == 0
}

// Million is the whole of which shares are counted.
const Million = 1_000_000

// Path tests a request's path, without its query.
type Path struct {
	Kind  PathKind
	Value string
}

// PathKind is a way to compare a path.
type PathKind uint8

// The values of PathKind.
const (
	ExactPath     PathKind = iota
	RegexPath              // RE2, over the whole path
	SegmentPrefix          // whole segments; Value does not end in a slash
	StringPrefix
)

// Depth says how many labels the * of a wildcard host may stand for.
type Depth uint8

// The values of Depth.
const (
	AnyDepth Depth = iota
	OneLabel
	SeveralLabels
)

// Condition tests a header or a query parameter.
type Condition struct {
	Name    string
	Kind    ConditionKind
	Value   string
	AnyCase bool
	// These are for headers. A missing one fails even an inverted test of its value, unless it counts as empty.
	Invert, MissingIsEmpty bool
}

// ConditionKind is a way to compare a value.
type ConditionKind uint8

// The values of ConditionKind.
const (
	Equals  ConditionKind = iota
	Matches               // RE2, over the whole value
	Present
	Contains
	HasPrefix
	HasSuffix
)

// Forward sends requests to backends.
type Forward struct {
	Backends  []Backend // at least one
	Timeout   Timeout   // for the whole response
	Retry     *Retry
	Extras    *Extras
	WebSocket bool
}

// Extras are the parts of a [Forward] that few routes have.
type Extras struct {
	Host     string // in place of the request's, if set
	HostFrom string // or else the value of this header
	Path     *PathRewrite
	Mirrors  []Mirror
	Idle     Timeout // of a request and its response
	Hashes   []Hash
	Follow   *Follow
}

// Follow has the proxy follow a backend's redirects itself.
type Follow struct {
	Most     uint32   // zero is one
	Statuses []uint32 // none is 302
	// These let a redirect change the scheme. ToHTTPS lets it go either way.
	ToHTTP, ToHTTPS bool
	// NoRepeats follows none to a route with a Source that has been followed to.
	NoRepeats bool
}

// Mirror is a cluster that gets copies of requests.
type Mirror struct {
	Cluster string
	Share   uint32 // of a million; zero is all
	Marked  bool   // by -shadow after the host
}

// PathRewrite gives a request another path, and keeps its query.
type PathRewrite struct {
	// Prefix replaces only what a prefix matched. A slash at the end of Value
	// then makes no difference: none is doubled or lost.
	Prefix bool
	// Verbatim, with Prefix, puts Value in place of whatever was matched, just as it is.
	Verbatim bool
	Value    string // plain text; empty is the root
}

// Backend is a cluster and its share of the traffic. A weight of zero gets
// none, but the weight of an only backend does not count.
type Backend struct {
	Cluster string
	Weight  uint32
	Edits   *BackendEdits // HTTP only
}

// NoCluster is a cluster that never exists. Its share of requests is answered
// 500, and that of connections and datagrams is dropped.
const NoCluster = "no-backend"

// UnavailableCluster is [NoCluster] with the answer 503, which gRPC calls UNAVAILABLE.
const UnavailableCluster = "unavailable-backend"

// BackendEdits apply to one backend's requests, after those of the route.
type BackendEdits struct {
	RequestHeaders, ResponseHeaders *HeaderEdits
	Host                            string          // in place of the request's, if set
	Cookies                         []CookieRewrite // in place of the route's, if set
}

// Timeout is a positive duration, [NoTimeout], or zero for the proxy's default.
type Timeout time.Duration

// NoTimeout waits for ever.
const NoTimeout Timeout = -1

// Retry says when a request is tried again.
type Retry struct {
	On      []string // Envoy's names for the conditions, such as 5xx
	Retries uint32   // zero is none
	PerTry  Timeout
	// Statuses are tried again if On has retriable-status-codes.
	Statuses []uint32
	Backoff  time.Duration // zero is the proxy's default
}

// RetryConnect tries another backend after a failed connect, which is safe for any request.
var RetryConnect = &Retry{On: []string{"connect-failure"}, Retries: 2}

// Redirect answers with the request's URL, changed in the other parts that are set.
type Redirect struct {
	Scheme string
	Host   string
	// Port is left out of the URL if it is the scheme's own. Zero keeps the
	// request's port, unless Host is set.
	Port   uint16
	Path   *PathRewrite
	Status int // 301, 302, 303, 307 or 308
}

// DefaultPort returns the port of a URL that names none. The scheme is http or https.
func DefaultPort(scheme string) uint16 {
	if scheme == "https" {
		return 443
	}
	return 80
}

// Respond answers without a backend.
type Respond struct {
	Status int
	Body   string
}

// HeaderEdits change the headers of a request or a response: Remove first, then Set, then Add.
type HeaderEdits struct {
	Set    []Header // in place of any that has the name
	Add    []Header // after any that has the name
	Remove []string
}

// InTurn returns edits that do what two do, one after the other.
func InTurn(first, then *HeaderEdits) *HeaderEdits {
	if first == nil || then == nil {
		return cmp.Or(first, then)
	}
	undone := map[string]bool{}
	for _, h := range then.Set {
		undone[strings.ToLower(h.Name)] = true
	}
	for _, name := range then.Remove {
		undone[strings.ToLower(name)] = true
	}
	lasting := func(headers []Header) []Header {
		return slices.DeleteFunc(slices.Clone(headers), func(h Header) bool { return undone[strings.ToLower(h.Name)] })
	}
	return &HeaderEdits{
		Set: append(lasting(first.Set), then.Set...), Add: append(lasting(first.Add), then.Add...), Remove: slices.Concat(first.Remove, then.Remove),
	}
}

// Header is a name and a value, both plain text.
type Header struct {
	Name, Value string
	// Variables lets Value have those of Envoy that tell of the request and its connection, such as %HOSTNAME%.
	Variables bool
}
