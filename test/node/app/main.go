// App is the node test's backend. Without an address it only waits, which makes
// it the node's sandbox image too.
package main

import (
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	address := flag.String("listen", "", "the `address` at which to answer HTTP")
	flag.Parse()
	if *address != "" {
		http.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "backend") })
		go func() { log.Fatal(http.ListenAndServe(*address, nil)) }()
	}
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGINT, syscall.SIGTERM)
	<-stop
}
