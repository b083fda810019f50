// Command echo is a backend for the examples. It answers HTTP requests and UDP
// datagrams with its name, and first prints the two ports that it listens on.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"
)

func main() {
	name := flag.String("name", "echo", "name to answer with")
	httpAddress := flag.String("http", "127.0.0.1:0", "address for HTTP")
	udpAddress := flag.String("udp", "127.0.0.1:0", "address for UDP")
	flag.Parse()

	listener, err := net.Listen("tcp", *httpAddress)
	if err != nil {
		log.Fatal(err)
	}
	socket, err := net.ListenPacket("udp", *udpAddress)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(listener.Addr().(*net.TCPAddr).Port, socket.LocalAddr().(*net.UDPAddr).Port)

	go func() { log.Fatal(serveUDP(socket, *name)) }()
	log.Fatal(serveHTTP(listener, *name))
}

func serveHTTP(listener net.Listener, name string) error {
	server := &http.Server{
		ReadHeaderTimeout: 10 * time.Second,
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = fmt.Fprintf(w, "%s: %s %s\n", name, r.Method, r.RequestURI)
		}),
	}
	return server.Serve(listener)
}

func serveUDP(socket net.PacketConn, name string) error {
	datagram := make([]byte, 64<<10)
	for {
		size, client, err := socket.ReadFrom(datagram)
		if err != nil {
			return err
		}
		_, _ = socket.WriteTo(fmt.Appendf(nil, "%s: %s", name, datagram[:size]), client)
	}
}
