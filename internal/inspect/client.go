package inspect

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	callTimeout  = 2 * time.Minute
	maxErrorText = 64 << 10
)

// Client calls one replica.
type Client struct {
	name      string
	transport *http.Transport
}

func newClient(name string, dial func(context.Context) (net.Conn, error)) *Client {
	return &Client{name, &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return dial(ctx) }}}
}

func (c *Client) close() { c.transport.CloseIdleConnections() }

// Call makes a request of a replica.
func Call[Request, Response any](ctx context.Context, c *Client, route Route[Request, Response], request Request) (response Response, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	body, err := json.Marshal(request)
	if err != nil {
		return response, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, (&url.URL{Scheme: "http", Host: "localhost", Path: string(route)}).String(), bytes.NewReader(body))
	if err != nil {
		return response, err
	}
	post.Header.Set("Content-Type", "application/json")
	answer, err := c.transport.RoundTrip(post)
	if err != nil {
		return response, fmt.Errorf("%s: %w", c.name, err)
	}
	defer func() { _ = answer.Body.Close() }()
	if answer.StatusCode != http.StatusOK {
		return response, c.refusal(answer)
	}
	if err := json.NewDecoder(answer.Body).Decode(&response); err != nil {
		return response, fmt.Errorf("%s: read the answer: %w", c.name, err)
	}
	_, _ = io.Copy(io.Discard, answer.Body) // so that the connection is kept
	return response, nil
}

func (c *Client) refusal(answer *http.Response) error {
	body, _ := io.ReadAll(io.LimitReader(answer.Body, maxErrorText))
	text := Printable(strings.TrimSpace(string(body)))
	switch answer.StatusCode {
	case http.StatusUnprocessableEntity:
		return errors.New(text)
	case http.StatusNotFound:
		return fmt.Errorf("%s does not know this command: it is of another release, or no replica", c.name)
	default:
		return fmt.Errorf("%s: %s", c.name, text)
	}
}
