package cli

import (
	"net/http"
	"net/http/pprof"
)

// profiles serves Go's profiles. They have a listener of their own, since
// whoever can scrape metrics should not thereby be able to start a trace.
func profiles() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}
