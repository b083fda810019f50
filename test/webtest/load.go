package webtest

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// KeepPosting sends one POST after another, with a pause between, until ctx
// ends or one fails. It never tries again, as an HTTP client would. keep reuses
// a connection for as long as the server allows.
func (c Client) KeepPosting(ctx context.Context, url string, keep bool, pause time.Duration) (sent int64, err error) {
	host, target := split(url)
	var conn *Conn
	for ; ctx.Err() == nil; sent++ {
		if conn == nil {
			if conn, err = c.Dial(url); err != nil {
				return sent, err
			}
		}
		answer := conn.Send("POST " + target + " HTTP/1.1\r\nHost: " + host + "\r\nContent-Length: 5\r\n\r\norder")
		if answer.Status != 200 || answer.Seen.Body != "order" {
			err = errors.Join(fmt.Errorf("%s %q", answer.Outcome(), answer.Body), answer.Err)
		}
		if !keep || answer.Last || err != nil {
			_, conn = conn.Close(), nil
		}
		if err != nil {
			return sent, err
		}
		time.Sleep(pause)
	}
	if conn != nil {
		_ = conn.Close()
	}
	return sent, nil
}
