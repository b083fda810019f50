package xds

import (
	"context"
	"net"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
)

// Identity is what a client certificate may read: one fleet, and only while the
// fleet has this UID.
type Identity struct {
	Fleet, UID string
}

var errExpired = status.Error(codes.Unauthenticated, "the client certificate has expired")

// peerCredentials is TLS that lets a stream reach its connection.
type peerCredentials struct {
	credentials.TransportCredentials
}

type peerInfo struct {
	credentials.TLSInfo
	conn net.Conn
}

func (c peerCredentials) ServerHandshake(raw net.Conn) (net.Conn, credentials.AuthInfo, error) {
	conn, info, err := c.TransportCredentials.ServerHandshake(raw)
	tlsInfo, _ := info.(credentials.TLSInfo)
	return conn, peerInfo{tlsInfo, raw}, err
}

func peerOf(ctx context.Context) (info peerInfo) {
	if p, ok := peer.FromContext(ctx); ok {
		info, _ = p.AuthInfo.(peerInfo)
	}
	return info
}

// hangUp closes the connection once the stream's status has had time to leave.
// A certificate belongs to a connection, and Envoy retries on the one that it
// has, so it would otherwise never present its renewed certificate.
func (p peerInfo) hangUp() {
	if p.conn != nil {
		time.AfterFunc(time.Second, func() { _ = p.conn.Close() })
	}
}

// grant is a stream's right to read a fleet.
type grant struct {
	name    string
	fleet   *fleet
	expires time.Time // zero in plain text
}

func (s *Server) grantByCertificate(p peerInfo) (grant, error) {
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
