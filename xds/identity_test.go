package xds_test

import (
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"io"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/xds"
)

// secured is a server with mutual TLS, whose certificates name a fleet in their
// common name and its UID in their serial number attribute.
type secured struct {
	*server
	authority *xdstest.Authority
}

func serveTLS(t *testing.T, auth tls.ClientAuthType) secured {
	authority := xdstest.NewAuthority(t)
	own := authority.Issue(t, pkix.Name{}, time.Hour)
	s := serve(t, xds.Options{
		TLS: &tls.Config{GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) {
			return &tls.Config{Certificates: []tls.Certificate{own}, ClientCAs: authority.Pool, ClientAuth: auth}, nil
		}},
		Identify: func(c *x509.Certificate) (xds.Identity, error) {
			if c.Subject.CommonName == "" {
				return xds.Identity{}, errors.New("no common name")
			}
			return xds.Identity{Fleet: c.Subject.CommonName, UID: c.Subject.SerialNumber}, nil
		},
	})
	s.Publish("edge", "1", clusterNamed(t, "edge"))
	s.Publish("other", "1", clusterNamed(t, "other"))
	return secured{s, authority}
}

func (s secured) presenting(certificate func() tls.Certificate) *tls.Config {
	return &tls.Config{RootCAs: s.authority.Pool, ServerName: "localhost", GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
		c := certificate()
		return &c, nil
	}}
}

func (s secured) connect(t *testing.T, c tls.Certificate) *grpc.ClientConn {
	return s.dial(t, s.presenting(func() tls.Certificate { return c }))
}

func subject(fleet, uid string) pkix.Name { return pkix.Name{CommonName: fleet, SerialNumber: uid} }

func TestTheCertificateAloneDecidesTheFleet(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s, claim := serveTLS(t, tls.RequireAndVerifyClientCert), xdstest.Options{Delta: delta, Fleet: "edge", Node: "edge"}
		as := func(name pkix.Name) *xdstest.Client {
			return subscribe(t, s.connect(t, s.authority.Issue(t, name, time.Hour)), claim, snapshot.Cluster)
		}
		receive(t, as(subject("other", "1")), "other")
		ended(t, as(subject("edge", "0")), codes.PermissionDenied)
		ended(t, as(subject("absent", "1")), codes.NotFound)
		ended(t, as(pkix.Name{}), codes.PermissionDenied)
	})
}

func TestAnUnverifiedClientReadsNothing(t *testing.T) {
	forged := xdstest.NewAuthority(t).Issue(t, subject("edge", "1"), time.Hour)
	inBothVariants(t, func(t *testing.T, delta bool) {
		for auth, certificate := range map[tls.ClientAuthType]tls.Certificate{
			tls.NoClientCert: {}, tls.VerifyClientCertIfGiven: {}, tls.RequestClientCert: forged, tls.RequireAnyClientCert: forged,
		} {
			s := serveTLS(t, auth)
			ended(t, subscribe(t, s.connect(t, certificate), xdstest.Options{Delta: delta, Fleet: "edge"}, snapshot.Cluster), codes.Unauthenticated)
			if reports := s.reports(); len(reports) > 0 {
				t.Errorf("%v: the stream was reported as %+v", auth, reports)
			}
		}
	})
}

// A client retries on the connection that it has, so its new certificate counts
// only if the server closes that.
func TestAStreamEndsWithItsCertificateAndTheNextOneWorks(t *testing.T) {
	for name, c := range map[string]struct {
		lifetime time.Duration
		uid      string
		code     codes.Code
	}{
		"expiry":  {5 * time.Second, "1", codes.Unauthenticated},
		"new UID": {time.Hour, "2", codes.PermissionDenied},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, o := serveTLS(t, tls.RequireAndVerifyClientCert), xdstest.Options{Delta: true}
			renewed := s.authority.Issue(t, subject("edge", c.uid), time.Hour)
			var handshakes atomic.Int32
			conn := s.dial(t, s.presenting(func() tls.Certificate {
				if handshakes.Add(1) == 1 {
					return s.authority.Issue(t, subject("edge", "1"), c.lifetime)
				}
				return renewed
			}))
			client := subscribe(t, conn, o, snapshot.Cluster)
			receive(t, client, "edge")
			s.Publish("edge", c.uid, clusterNamed(t, "edge"))
			ended(t, client, c.code)

			testkit.Eventually(t, func() error {
				client, err := xdstest.Open(streamContext(t), conn, o)
				if err == nil {
					err = client.Subscribe(snapshot.Cluster)
				}
				if err == nil || errors.Is(err, io.EOF) && client != nil {
					_, err = client.Recv()
				}
				return err
			})
			if handshakes.Load() < 2 {
				t.Error("the old certificate was admitted again")
			}
		})
	}
}
