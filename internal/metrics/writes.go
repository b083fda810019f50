package metrics

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/pennant/pennant/internal/status"
)

// StatusLag adds how long status takes to be stored, from each kind's writers.
func (r *Registry) StatusLag(kinds map[string][]*status.Lag) {
	stored := r.add.NewHistogram(prometheus.HistogramOpts{
		Name: "pennant_status_lag_seconds", Help: "Time from a change of status to the write that stored it.",
		Buckets: []float64{.01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30, 60, 300},
	})
	for _, lags := range kinds {
		for _, lag := range lags {
			lag.OnStored = func(after time.Duration) { stored.Observe(after.Seconds()) }
		}
	}
	oldest := describe("pennant_status_oldest_unwritten_seconds", "Age of the oldest change of status that the leader has yet to store.", "kind")
	r.onScrape(func(set setGauge) {
		for kind, lags := range kinds {
			var age time.Duration
			for _, lag := range lags {
				age = max(age, lag.Oldest())
			}
			set(oldest, age.Seconds(), kind)
		}
	}, oldest)
}

// Writes returns a wrapper of the API server's transport that counts all but reads.
func (r *Registry) Writes() func(http.RoundTripper) http.RoundTripper {
	results := r.add.NewCounterVec(prometheus.CounterOpts{Name: "pennant_api_writes_total", Help: "Writes to the API server, by result."}, []string{"result"})
	stored, outdated := results.WithLabelValues("stored"), results.WithLabelValues("outdated")
	refused, failed := results.WithLabelValues("refused"), results.WithLabelValues("failed")
	return func(next http.RoundTripper) http.RoundTripper {
		return &writeCounter{next, stored, outdated, refused, failed}
	}
}

type writeCounter struct {
	next                              http.RoundTripper
	stored, outdated, refused, failed prometheus.Counter
}

func (w *writeCounter) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := w.next.RoundTrip(request)
	switch {
	case request.Method == http.MethodGet:
	case err != nil, response.StatusCode >= http.StatusInternalServerError, response.StatusCode == http.StatusTooManyRequests:
		w.failed.Inc()
	case response.StatusCode == http.StatusConflict, response.StatusCode == http.StatusNotFound:
		w.outdated.Inc()
	case response.StatusCode >= http.StatusBadRequest:
		w.refused.Inc()
	default:
		w.stored.Inc()
	}
	return response, err
}

// WrappedRoundTripper lets client-go reach the transport, as to close idle connections.
func (w *writeCounter) WrappedRoundTripper() http.RoundTripper { return w.next }
