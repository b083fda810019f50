package model

import "time"

// LocalLimit is a bucket of tokens in each proxy.
type LocalLimit struct {
	Requests, Burst uint32
	Per             time.Duration
	Status          int // of a refusal; zero is 429
	Headers         []Header
}

// GlobalLimit is what a listener's [LimitService] is asked. With no descriptors it is not asked.
type GlobalLimit struct {
	Descriptors [][]DescriptorEntry
}

// DescriptorEntry gives a descriptor one key and value.
type DescriptorEntry struct {
	Kind       EntryKind
	Key, Value string
	Headers    []Condition
}

// EntryKind says where an entry's value comes from.
type EntryKind uint8

// The values of EntryKind.
const (
	FixedEntry       EntryKind = iota
	HeaderEntry                // Value names the header
	MatchingEntry              // applies where Headers hold
	NotMatchingEntry           // applies where they do not
	AddressEntry
)

// LimitService counts requests for all the proxies. The zero value is none.
type LimitService struct {
	Cluster, Authority, Domain string
	Timeout                    Timeout
	FailOpen                   bool
	QuotaHeaders               bool // X-RateLimit-*
	Exhausted                  bool // gRPC's RESOURCE_EXHAUSTED, and not UNAVAILABLE
}
