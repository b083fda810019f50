package replica

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"
)

type accepting struct{}

func (accepting) RoundTrip(*http.Request) (*http.Response, error) {
	return httptest.NewRecorder().Result(), nil
}

func TestALapsedTermReadsButDoesNotWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		held := &tenure{length: 10 * time.Second}
		held.renew(time.Now())
		term, end := held.bound(t.Context())
		defer end()
		// As after a pause, when a writer runs before the term's context has ended.
		late := context.WithoutCancel(term)
		expect := func(ctx context.Context, method string, want error) {
			t.Helper()
			response, err := Fence(accepting{}).RoundTrip(httptest.NewRequestWithContext(ctx, method, "/", nil))
			if err == nil {
				_ = response.Body.Close()
			}
			if !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", method, err, want)
			}
		}

		time.Sleep(9 * time.Second)
		held.renew(time.Now())
		time.Sleep(9 * time.Second)
		expect(late, http.MethodPatch, nil)

		<-term.Done()
		expect(late, http.MethodPatch, errLapsed)
		expect(late, http.MethodGet, nil)
		expect(t.Context(), http.MethodPut, nil) // the lease's own writes belong to no term
		held.renew(time.Now())
		expect(late, http.MethodPatch, errLapsed)
	})
}
