package model

import (
	"strings"
	"time"
)

// VirtualHost is the routes of one host.
type VirtualHost struct {
	// Host is a lower-case name, a wildcard such as *.example.com, or [AnyHost].
	// A request goes to the one that fits it most closely, and to no other.
	Host string
	// Routes are tried in order. A request that none takes is answered 404.
	Routes []Route
}

// AnyHost takes the requests that no other host does.
const AnyHost = "*"

// IsWildcard says whether a host is one such as *.example.com. [AnyHost] is not.
func IsWildcard(host string) bool { return strings.HasPrefix(host, "*.") }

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
}

// Match selects requests. All its parts must hold.
type Match struct {
	Path    Path
	Depth   Depth
	Headers []Condition // the method is the header :method
	Query   []Condition
}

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
	Name  string
	Kind  ConditionKind
	Value string
}

// ConditionKind is a way to compare a value.
type ConditionKind uint8

// The values of ConditionKind.
const (
	Equals  ConditionKind = iota
	Matches               // RE2, over the whole value
	Present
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
	Host    string // in place of the request's, if set
	Path    *PathRewrite
	Mirrors []string // clusters that get a copy of each request
}

// PathRewrite gives a request another path, and keeps its query.
type PathRewrite struct {
	// Prefix replaces only the segments that a [SegmentPrefix] matched.
	// A slash at the end of Value then makes no difference.
	Prefix bool
	Value  string // plain text; empty is the root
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

// BackendEdits apply to one backend's requests, after those of the route.
type BackendEdits struct {
	RequestHeaders, ResponseHeaders *HeaderEdits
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
}

// Redirect answers with the request's URL under a scheme, changed in the other parts that are set.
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
}

// HeaderEdits change the headers of a request or a response: Remove first, then Set, then Add.
type HeaderEdits struct {
	Set    []Header // in place of any that has the name
	Add    []Header // after any that has the name
	Remove []string
}

// Header is a name and a value, both plain text.
type Header struct {
	Name, Value string
}
