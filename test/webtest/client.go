package webtest

import (
	"bufio"
	"cmp"
	"crypto/tls"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pennant/pennant/test/testkit"
)

// Closed is the outcome of a request whose connection or handshake was refused.
const Closed = "closed"

// Client reaches a proxy's two listeners, whatever host a request names.
type Client struct {
	HTTP, HTTPS string
	// Preface is written first on each connection: a PROXY header.
	Preface string
	// TLS overrides the default, whose server name is the request's host.
	TLS *tls.Config
}

// Answer is a response, or the reason that there was none.
type Answer struct {
	Err    error
	Status int
	Header http.Header
	Body   string
	Seen   Seen
	// Last says that the server asked for the connection to be closed.
	Last bool
}

// Outcome is the backend's name if the status is 200, or else the status or [Closed].
func (a Answer) Outcome() string {
	switch {
	case errors.Is(a.Err, os.ErrDeadlineExceeded):
		return "no answer"
	case a.Err != nil:
		return Closed
	case a.Status == http.StatusOK:
		return cmp.Or(a.Header.Get("X-Backend"), "200")
	}
	return strconv.Itoa(a.Status)
}

// Get requests a URL, spelled as it is, on a new connection. Headers are whole lines.
func (c Client) Get(url string, headers ...string) Answer {
	conn, err := c.Dial(url)
	if err != nil {
		return Answer{Err: err}
	}
	defer func() { _ = conn.Close() }()
	return conn.Get(url, headers...)
}

// Await waits until, in one round, every URL has its [Answer.Outcome].
func (c Client) Await(t testing.TB, want map[string]string) {
	t.Helper()
	testkit.Eventually(t, func() error { return c.Check(want) })
}

// Check returns an error for each URL that has another [Answer.Outcome].
func (c Client) Check(want map[string]string) (err error) {
	for url, outcome := range want {
		if got := c.Get(url); got.Outcome() != outcome {
			err = errors.Join(err, fmt.Errorf("%s: got %s (%s), want %s", url, got.Outcome(), fmt.Sprint(got.Err), outcome))
		}
	}
	return err
}

// Conn is one connection that speaks HTTP/1.
type Conn struct {
	net.Conn
	// Certificate is the server's leaf as PEM, if there was a handshake.
	Certificate string
	reader      *bufio.Reader
}

// Dial opens the connection that a URL needs.
func (c Client) Dial(url string) (*Conn, error) {
	secure, address := strings.HasPrefix(url, "https://"), c.HTTP
	if secure {
		address = c.HTTPS
	}
	raw, err := net.Dial("tcp", address)
	if err != nil {
		return nil, err
	}
	_ = raw.SetDeadline(time.Now().Add(time.Minute))
	conn := &Conn{Conn: raw}
	if _, err = io.WriteString(raw, c.Preface); err == nil && secure {
		host, _ := split(url)
		name, _, _ := strings.Cut(host, ":")
		config := cmp.Or(c.TLS, &tls.Config{ServerName: name}).Clone()
		config.InsecureSkipVerify = true // Tests compare the certificate itself.
		secured := tls.Client(raw, config)
		if conn.Conn, err = secured, secured.Handshake(); err == nil {
			conn.Certificate = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secured.ConnectionState().PeerCertificates[0].Raw}))
		}
	}
	if err != nil {
		_ = raw.Close()
		return nil, err
	}
	conn.reader = bufio.NewReader(conn.Conn)
	return conn, nil
}

// Get requests a URL, spelled as it is. Headers are whole lines.
func (c *Conn) Get(url string, headers ...string) Answer {
	host, target := split(url)
	lines := append([]string{"GET " + target + " HTTP/1.1", "Host: " + host}, headers...)
	return c.Send(strings.Join(lines, "\r\n") + "\r\n\r\n")
}

// Send writes a whole request and reads its answer.
func (c *Conn) Send(request string) Answer {
	_ = c.SetDeadline(time.Now().Add(time.Minute))
	if _, err := io.WriteString(c, request); err != nil {
		return Answer{Err: err}
	}
	response, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		return Answer{Err: err}
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	answer := Answer{Err: err, Status: response.StatusCode, Header: response.Header, Body: string(body), Last: response.Close}
	_ = json.Unmarshal(body, &answer.Seen) // Envoy's own answers have none.
	return answer
}

func split(url string) (host, target string) {
	_, rest, _ := strings.Cut(url, "://")
	host, target, _ = strings.Cut(rest, "/")
	return host, "/" + target
}
