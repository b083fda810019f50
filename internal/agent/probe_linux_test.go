package agent

import (
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
)

func portOf(l net.Listener) uint16 { return netip.MustParseAddrPort(l.Addr().String()).Port() }

func application(w http.ResponseWriter, r *http.Request) {
	switch r.URL.RequestURI() {
	case "/well?deep=1":
	case "/named":
		if r.Host != "shop" || r.Header.Get("X-Probe") != "yes" || !strings.HasPrefix(r.RemoteAddr, "127.0.0.6:") {
			w.WriteHeader(http.StatusBadRequest)
		}
	case "/moved":
		http.Redirect(w, r, "/ill", http.StatusFound)
	case "/away":
		http.Redirect(w, r, "http://127.0.0.2:1/", http.StatusFound)
	case "/loop":
		http.Redirect(w, r, "/loop", http.StatusFound)
	default:
		http.Error(w, "a secret", http.StatusInternalServerError)
	}
}

// Only Linux has all of 127.0.0.0/8 to dial from.
func TestProbesGiveTheApplicationsVerdict(t *testing.T) {
	plain, secure := httptest.NewServer(http.HandlerFunc(application)), httptest.NewTLSServer(http.HandlerFunc(application))
	t.Cleanup(plain.Close)
	t.Cleanup(secure.Close)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	checks, server, long := health.NewServer(), grpc.NewServer(), strings.Repeat("n", 200)
	checks.SetServingStatus(long, healthv1.HealthCheckResponse_SERVING)
	checks.SetServingStatus("ill", healthv1.HealthCheckResponse_NOT_SERVING)
	healthv1.RegisterHealthServer(server, checks)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	web, rpc := portOf(plain.Listener), portOf(listener)
	const closed = 0 // nothing can listen there

	for name, c := range map[string]struct {
		probe  Probe
		passes bool
	}{
		"a path with a query":        {Probe{Scheme: "http", Port: web, Path: "well?deep=1"}, true},
		"headers":                    {Probe{Scheme: "http", Port: web, Path: "/named", Headers: http.Header{"Host": {"shop"}, "X-Probe": {"yes"}}}, true},
		"an error":                   {Probe{Scheme: "http", Port: web, Path: "/ill"}, false},
		"a redirect to an error":     {Probe{Scheme: "http", Port: web, Path: "/moved"}, false},
		"a redirect to another host": {Probe{Scheme: "http", Port: web, Path: "/away"}, true},
		"endless redirects":          {Probe{Scheme: "http", Port: web, Path: "/loop"}, false},
		"an unknown certificate":     {Probe{Scheme: "https", Port: portOf(secure.Listener), Path: "/well?deep=1"}, true},
		"an open port":               {Probe{Scheme: "tcp", Port: web}, true},
		"a closed port":              {Probe{Scheme: "tcp", Port: closed}, false},
		"a gRPC server":              {Probe{Scheme: "grpc", Port: rpc}, true},
		"a service with a long name": {Probe{Scheme: "grpc", Port: rpc, Path: long}, true},
		"a service that is ill":      {Probe{Scheme: "grpc", Port: rpc, Path: "ill"}, false},
		"an unknown service":         {Probe{Scheme: "grpc", Port: rpc, Path: "absent"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			companion := httptest.NewServer(Companion{Probes: []Probe{{}, c.probe}}.handler(nil))
			defer companion.Close()
			request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, companion.URL+"/app-health/1", http.NoBody)
			if err != nil {
				t.Fatal(err)
			}
			if body, err := answer(companion.Client(), request); (err == nil) != c.passes || strings.Contains(string(body), "secret") {
				t.Errorf("got %q, %v; want it to pass: %t, and nothing of the application's answer", body, err, c.passes)
			}
		})
	}
}
