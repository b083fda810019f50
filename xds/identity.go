package xds

import (
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// Identity is what a client certificate may read: one fleet, and only while the
// fleet has this UID.
type Identity struct {
	Fleet, UID string
}

var errExpired = status.Error(codes.Unauthenticated, "the client certificate has expired")

// grant is a stream's right to read a fleet.
type grant struct {
	name    string
	fleet   *fleet
	expires time.Time // zero in plain text
}

func (s *Server) grantByCertificate(p connection) (grant, error) {
	if len(p.State.VerifiedChains) == 0 {
		return grant{}, status.Error(codes.Unauthenticated, "a verified client certificate is required")
	}
	leaf := p.State.VerifiedChains[0][0]
	if time.Now().After(leaf.NotAfter) {
		return grant{}, errExpired
	}
	id, err := s.options.Identify(leaf)
	if err != nil {
		return grant{}, status.Errorf(codes.PermissionDenied, "the client certificate names no fleet: %v", err)
	}
	g, err := s.grantByName(id.Fleet)
	if err != nil {
		return grant{}, err
	}
	if g.fleet.uid != id.UID {
		return grant{}, errReplaced(id.Fleet)
	}
	g.expires = leaf.NotAfter
	return g, nil
}

func (s *Server) grantByName(name string) (grant, error) {
	f := s.cache.find(name)
	if f == nil {
		return grant{}, errUnknown(name)
	}
	return grant{name: name, fleet: f}, nil
}
