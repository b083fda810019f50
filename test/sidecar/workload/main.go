// Workload is an application that knows nothing of a mesh.
//
//	workload         serve HTTP, TCP and gRPC
//	workload call    make a call for each line of standard input, and print its answer
package main

import (
	"log"
	"os"
)

// answer is what a server says of a call, or why it said nothing.
type answer struct {
	Pod string
	// Source is the address that the server saw, and Caller the header x-forwarded-client-cert.
	Source, Caller string
	Error          string
}

func main() {
	run := serve
	if len(os.Args) == 2 && os.Args[1] == "call" {
		run = call
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}
