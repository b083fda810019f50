package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	xdscredentials "google.golang.org/grpc/credentials/xds"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	_ "google.golang.org/grpc/xds" // the resolver
)

const patience = 10 * time.Second

// caller keeps connections and channels by the line that first asked for them.
type caller struct {
	held     map[string]net.Conn
	channels map[string]*grpc.ClientConn
}

// call reads lines of these forms:
//
//	http URL [HOST]    a GET on a new connection
//	tcp ADDRESS        a line on a new connection
//	listen ADDRESS     a new connection, on which the server speaks first
//	held ADDRESS       a line on a connection that is never replaced
//	grpc TARGET        a call on a channel in plain text
//	grpc-xds TARGET    a call on a channel with the credentials that xDS names
func call() error {
	c := caller{map[string]net.Conn{}, map[string]*grpc.ClientConn{}}
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		a, err := c.do(lines.Text())
		if err != nil {
			a.Error = err.Error()
		}
		if err := json.NewEncoder(os.Stdout).Encode(a); err != nil {
			return err
		}
	}
	return lines.Err()
}

func (c caller) do(line string) (a answer, err error) {
	switch kind, target, _ := strings.Cut(line, " "); kind {
	case "http":
		url, host, _ := strings.Cut(target, " ")
		return get(url, host)
	case "tcp", "listen":
		conn, err := net.DialTimeout("tcp", target, patience)
		if err != nil {
			return a, err
		}
		defer func() { _ = conn.Close() }()
		return converse(conn, kind == "tcp")
	case "held":
		if c.held[line] == nil {
			if c.held[line], err = net.DialTimeout("tcp", target, patience); err != nil {
				return a, err
			}
		}
		return converse(c.held[line], true)
	case "grpc", "grpc-xds":
		if c.channels[line] == nil {
			if c.channels[line], err = newChannel(target, kind == "grpc-xds"); err != nil {
				return a, err
			}
		}
		return check(c.channels[line])
	}
	panic("unknown call: " + line) // an error would pass for a refusal
}

func get(url, host string) (a answer, _ error) {
	request, err := http.NewRequest(http.MethodGet, url, http.NoBody)
	if err != nil {
		return a, err
	}
	request.Host, request.Close = host, true
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return a, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return a, err
	}
	if response.StatusCode != http.StatusOK {
		return a, fmt.Errorf("%s: %s", response.Status, body)
	}
	err = json.Unmarshal(body, &a)
	return a, err
}

func converse(conn net.Conn, speak bool) (a answer, err error) {
	if err = conn.SetDeadline(time.Now().Add(patience)); err == nil && speak {
		_, err = fmt.Fprintln(conn, "who are you?")
	}
	if err == nil {
		err = json.NewDecoder(conn).Decode(&a)
	}
	return a, err
}

func newChannel(target string, fromXDS bool) (_ *grpc.ClientConn, err error) {
	credentials := insecure.NewCredentials()
	if fromXDS {
		if credentials, err = xdscredentials.NewClientCredentials(xdscredentials.ClientOptions{FallbackCreds: credentials}); err != nil {
			return nil, err
		}
	}
	return grpc.NewClient(target, grpc.WithTransportCredentials(credentials))
}

func check(channel *grpc.ClientConn) (answer, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var header metadata.MD
	_, err := healthv1.NewHealthClient(channel).Check(ctx, &healthv1.HealthCheckRequest{}, grpc.Header(&header))
	return answer{Pod: strings.Join(header[podHeader], "")}, err
}
