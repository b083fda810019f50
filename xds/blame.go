package xds

import (
	"iter"
	"slices"

	"github.com/pennant/pennant/snapshot"
)

// followSecrets puts a rejection down to the rejected secrets that its resources
// refer to, and sends those resources again once the secrets are accepted. Envoy
// keeps a secret that it rejects, and then rejects whatever is built on it.
func (s *session) followSecrets() {
	isRejected := func(name string) bool { return s.subs[snapshot.Secret].unacked[name].rejection != nil }
	for t := range s.subs {
		sub := &s.subs[t]
		if !sub.troubled || !isConfig(sub.typ) {
			continue
		}
		for r, secret := range s.secretsOfRejected(sub) {
			if isRejected(secret) && !slices.Contains(r.secrets, secret) {
				r.Type, r.secrets = snapshot.Secret, append(r.secrets, secret)
			}
		}
		for name, r := range sub.rejected() {
			if len(r.secrets) > 0 && !slices.ContainsFunc(r.secrets, isRejected) {
				sub.touch(name, s.sent(sub, name), true)
			}
		}
	}
}

// awaitsSecrets reports whether a rejection may yet be put down to a secret, as
// on a new stream, where listeners are answered first.
func (s *session) awaitsSecrets(sub *subscription) bool {
	if secrets := &s.subs[snapshot.Secret]; len(secrets.flights) > 0 {
		for _, secret := range s.secretsOfRejected(sub) {
			if _, unanswered := secrets.unacked[secret]; unanswered || secrets.folded() {
				return true
			}
		}
	}
	return false
}

// secretsOfRejected yields the secrets that rejected resources refer to, each with that rejection.
func (s *session) secretsOfRejected(sub *subscription) iter.Seq2[*rejection, string] {
	return func(yield func(*rejection, string) bool) {
		for name, r := range sub.rejected() {
			resource := s.lookup(sub, name)
			if resource == nil {
				continue
			}
			for _, ref := range resource.References() {
				if ref.Type == snapshot.Secret && !yield(r, ref.Name) {
					return
				}
			}
		}
	}
}

// rejected yields the names that have not been sent since they were rejected.
func (sub *subscription) rejected() iter.Seq2[string, *rejection] {
	return func(yield func(string, *rejection) bool) {
		for name, a := range sub.unacked {
			if a.rejection != nil && a.nonce <= a.rejection.nonce && name != wholeResponse && sub.covers(name) && !yield(name, a.rejection) {
				return
			}
		}
	}
}
