package metrics_test

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// scrape has each series as Prometheus is sent it, such as a_total{type="route"}.
type scrape map[string]float64

// target is a replica or relay with its metrics address.
type target struct {
	*testenv.Replica
	metrics string
}

func get(t *testing.T, address, path string) (status int, body string) {
	t.Helper()
	testkit.Eventually(t, func() error {
		response, err := (&http.Client{Timeout: time.Minute}).Get("http://" + address + path)
		if err != nil {
			return err
		}
		defer func() { _ = response.Body.Close() }()
		text, err := io.ReadAll(response.Body)
		status, body = response.StatusCode, string(text)
		return err
	})
	return status, body
}

func (p target) scrape(t *testing.T) scrape {
	t.Helper()
	status, text := get(t, p.metrics, "/metrics")
	if status != http.StatusOK {
		t.Fatalf("/metrics answers %d: %s", status, text)
	}
	all := scrape{}
	for line := range strings.Lines(text) {
		if i := strings.LastIndexByte(line, ' '); !strings.HasPrefix(line, "#") {
			value, err := strconv.ParseFloat(strings.TrimSpace(line[i:]), 64)
			must(t, err)
			all[line[:i]] = value
		}
	}
	return all
}

// await returns the first scrape in which a series exists and is acceptable.
func (p target) await(t *testing.T, series string, acceptable func(float64) bool) (s scrape) {
	t.Helper()
	testkit.Eventually(t, func() error {
		s = p.scrape(t)
		if value, exists := s[series]; !exists || !acceptable(value) {
			return fmt.Errorf("%s is %v (exists: %v)", series, value, exists)
		}
		return nil
	})
	return s
}

func is(want float64) func(float64) bool     { return func(v float64) bool { return v == want } }
func above(least float64) func(float64) bool { return func(v float64) bool { return v > least } }

func (s scrape) want(t *testing.T, series string, acceptable func(float64) bool) {
	t.Helper()
	if value, exists := s[series]; !exists || !acceptable(value) {
		t.Errorf("%s is %v (exists: %v)", series, value, exists)
	}
}

// own returns the names of Pennant's series, with their labels.
func (s scrape) own() map[string]bool {
	all := map[string]bool{}
	for series := range s {
		if strings.HasPrefix(series, "pennant_") {
			all[series] = true
		}
	}
	return all
}
