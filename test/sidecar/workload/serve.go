package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
)

const podHeader = "pod"

var pod = os.Getenv("HOSTNAME")

func answerTo(remote, caller string) answer {
	source, _, _ := net.SplitHostPort(remote)
	return answer{Pod: pod, Source: source, Caller: caller}
}

func listen(port int) net.Listener {
	listener, err := net.Listen("tcp", fmt.Sprint(":", port))
	if err != nil {
		log.Fatal(err)
	}
	return listener
}

// serve gives no grace: it takes no connection once it is told to stop.
func serve() error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	for _, port := range []int{7000, 7003, 7004} {
		go answerLines(listen(port), false)
	}
	go answerLines(listen(7001), true)
	probed, checks := listen(7002), health.NewServer()
	go answerLines(probed, false)
	checks.SetServingStatus("probed", healthv1.HealthCheckResponse_SERVING)
	rpc := grpc.NewServer()
	healthv1.RegisterHealthServer(rpc, named{checks})
	go func() { log.Fatal(rpc.Serve(listen(9000))) }()

	healthy, sicken := context.WithCancel(context.Background())
	defer sicken()
	mux := http.NewServeMux()
	whoami := func(w http.ResponseWriter, r *http.Request) {
		_ = json.NewEncoder(w).Encode(answerTo(r.RemoteAddr, r.Header.Get("X-Forwarded-Client-Cert")))
	}
	mux.HandleFunc("GET /", whoami)
	mux.HandleFunc("GET /health", func(w http.ResponseWriter, _ *http.Request) {
		if healthy.Err() != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	})
	mux.HandleFunc("GET /sicken", func(w http.ResponseWriter, r *http.Request) {
		sicken()
		_ = probed.Close()
		checks.SetServingStatus("probed", healthv1.HealthCheckResponse_NOT_SERVING)
		whoami(w, r)
	})
	mux.HandleFunc("POST /", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, _ = fmt.Fprintf(w, "backend %s", body)
	})
	// As a Zipkin collector, it prints each batch on a line.
	mux.HandleFunc("POST /api/v2/spans", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Printf("%s\n", body)
		w.WriteHeader(http.StatusAccepted)
	})
	server := &http.Server{Handler: mux, ReadHeaderTimeout: patience}
	go func() { _ = server.Serve(listen(8080)) }() // until the shutdown
	<-ctx.Done()
	return server.Shutdown(context.Background())
}

// answerLines answers each line of a connection. A server that greets also speaks first.
func answerLines(listener net.Listener, greets bool) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer func() { _ = conn.Close() }()
			for lines, first := bufio.NewScanner(conn), greets; first || lines.Scan(); first = false {
				_ = json.NewEncoder(conn).Encode(answerTo(conn.RemoteAddr().String(), ""))
			}
		}()
	}
}

// named has a health check say which Pod has answered.
type named struct{ *health.Server }

func (n named) Check(ctx context.Context, request *healthv1.HealthCheckRequest) (*healthv1.HealthCheckResponse, error) {
	if err := grpc.SetHeader(ctx, metadata.Pairs(podHeader, pod)); err != nil {
		return nil, err
	}
	return n.Server.Check(ctx, request)
}
