// App is what the end-to-end test runs in Pods: a backend, and the clients,
// which must be where Service addresses can be reached.
//
//	app                wait, as a client Pod or as the sealed node's sandbox
//	app serve          answer HTTP on port 8080
//	app get URL        print a response's body
//	app pipe ADDRESS   join standard input and output to a TCP connection
//	app load FLAG...   send POSTs until standard input ends
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 0:
		awaitSignal()
		return nil
	case args[0] == "serve":
		return serve()
	case args[0] == "get" && len(args) == 2:
		return get(args[1])
	case args[0] == "pipe" && len(args) == 2:
		return pipe(args[1])
	case args[0] == "load":
		return load(args[1:])
	}
	return fmt.Errorf("unknown command %q", args)
}

func awaitSignal() {
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGINT, syscall.SIGTERM)
	<-stop
}

// serve answers with the request's body. It gives no grace of its own, so a
// request that is still sent to it after its preStop sleep fails.
func serve() error {
	server := &http.Server{Addr: ":8080", ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, _ = fmt.Fprintf(w, "backend %s", body)
	})}
	go func() {
		if err := server.ListenAndServe(); !errors.Is(err, http.ErrServerClosed) {
			log.Fatal(err)
		}
	}()
	awaitSignal()
	return server.Shutdown(context.Background())
}

func get(url string) error {
	response, err := (&http.Client{Timeout: patience}).Get(url)
	if err != nil {
		return err
	}
	_, err = io.Copy(os.Stdout, response.Body)
	return errors.Join(err, response.Body.Close())
}

func pipe(address string) error {
	conn, err := net.DialTimeout("tcp", address, patience)
	if err != nil {
		return err
	}
	ended := make(chan error, 2)
	forward := func(to io.Writer, from io.Reader) {
		_, err := io.Copy(to, from)
		ended <- err
	}
	go forward(conn, os.Stdin)
	go forward(os.Stdout, conn)
	return errors.Join(<-ended, conn.Close())
}
