package main

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"os"
	"strings"
	"sync"
	"time"
)

const (
	patience = 20 * time.Second
	pace     = 40 * time.Millisecond
	// longestLoad ends a load whose test has died.
	longestLoad = 30 * time.Minute
)

// tally counts requests since the last report.
type tally struct {
	New, Reused, Failed int
	Errors              []string // the first few
}

type target struct {
	url, host string

	mu    sync.Mutex
	tally tally
}

// load waits for a first answer, and then keeps four clients busy. For each
// line of standard input it prints a tally as JSON, and starts a new one.
func load(args []string) error {
	var t target
	flags := flag.NewFlagSet("load", flag.ExitOnError)
	flags.StringVar(&t.url, "url", "", "where to send requests")
	flags.StringVar(&t.host, "host", "", "the Host header and server name")
	authority := flags.String("ca", "", "the PEM certificate to trust")
	keepAlive := flags.Bool("keep-alive", true, "whether half of the clients keep their connections")
	if err := flags.Parse(args); err != nil {
		return err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(*authority))
	newClient := func(keepAlive, http2 bool) *http.Client {
		return &http.Client{Timeout: patience, Transport: &http.Transport{
			DisableKeepAlives: !keepAlive, ForceAttemptHTTP2: http2,
			TLSClientConfig: &tls.Config{RootCAs: roots, ServerName: t.host},
		}}
	}
	if err := t.await(newClient(false, false)); err != nil {
		return err
	}
	for i := range 4 {
		go t.keepPosting(newClient(*keepAlive && i < 2, i%2 == 0))
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if err := json.NewEncoder(os.Stdout).Encode(t.take()); err != nil {
			return err
		}
	}
	return nil
}

// await allows for kube-proxy, which follows a new Service in its own time.
func (t *target) await(client *http.Client) error {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * pace) {
		if _, err := t.post(client); err == nil || time.Now().After(deadline) {
			return err
		}
	}
}

func (t *target) keepPosting(client *http.Client) {
	end := time.Now().Add(longestLoad)
	for tick := time.Tick(pace); time.Now().Before(end); <-tick {
		t.count(t.post(client))
	}
}

// post uses a method that Go's client does not retry, which would hide a failure.
func (t *target) post(client *http.Client) (reused bool, err error) {
	trace := &httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) { reused = info.Reused }}
	request, err := http.NewRequestWithContext(httptrace.WithClientTrace(context.Background(), trace), http.MethodPost, t.url, strings.NewReader("hello"))
	if err != nil {
		return false, err
	}
	request.Host = t.host
	response, err := client.Do(request)
	if err != nil {
		return reused, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err == nil && (response.StatusCode != http.StatusOK || string(body) != "backend hello") {
		err = fmt.Errorf("%s: %q", response.Status, body)
	}
	return reused, err
}

func (t *target) count(reused bool, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case err != nil:
		if t.tally.Failed++; t.tally.Failed <= 5 {
			t.tally.Errors = append(t.tally.Errors, fmt.Sprintf("%s, reused %t: %v", time.Now().Format(time.StampMilli), reused, err))
		}
	case reused:
		t.tally.Reused++
	default:
		t.tally.New++
	}
}

func (t *target) take() (taken tally) {
	t.mu.Lock()
	defer t.mu.Unlock()
	taken, t.tally = t.tally, tally{}
	return taken
}
