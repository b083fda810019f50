package process

import (
	"fmt"
	"math/rand/v2"
	"net"
	"syscall"
)

// Ports come from below the ranges that Linux and macOS give to outgoing
// connections, and below Kubernetes' node ports. The portCount numbers that
// follow them serve as their locks.
const (
	firstPort = 20000
	portCount = 5000
)

var loopback = [4]byte{127, 0, 0, 1}

// Port is a port on 127.0.0.1 that was free for TCP and UDP when it was
// reserved. Nothing listens on it, yet no process can reserve it again until it
// is released or its holder ends. The lock is a UDP socket on a companion port,
// which works across users and leaves nothing behind.
type Port struct {
	Number int
	lock   *net.UDPConn
}

// ReservePort reserves a port: the preferred one if it came from here and is
// still free, else any. Zero prefers none.
func ReservePort(preferred int) (*Port, error) {
	start := preferred - firstPort
	if start < 0 || start >= portCount {
		start = rand.IntN(portCount)
	}
	var err error
	for i := range portCount {
		var port *Port
		if port, err = reserve(firstPort + (start+i)%portCount); err == nil {
			return port, nil
		}
	}
	return nil, fmt.Errorf("no free port from %d to %d on 127.0.0.1: %w", firstPort, firstPort+portCount-1, err)
}

// Release ends the reservation.
func (p *Port) Release() { _ = p.lock.Close() }

func reserve(number int) (*Port, error) {
	lock, err := net.ListenUDP("udp4", &net.UDPAddr{IP: loopback[:], Port: number + portCount})
	if err != nil {
		return nil, err
	}
	port := &Port{Number: number, lock: lock}
	for _, socketType := range []int{syscall.SOCK_STREAM, syscall.SOCK_DGRAM} {
		if err := probe(socketType, number); err != nil {
			port.Release()
			return nil, err
		}
	}
	return port, nil
}

// probe binds a port and lets it go. A child forked in between would keep the
// port bound until its exec, so forks wait. That rules out package net, which
// takes the same lock on some systems.
func probe(socketType, port int) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fd, err := syscall.Socket(syscall.AF_INET, socketType, 0)
	if err != nil {
		return err
	}
	defer func() { _ = syscall.Close(fd) }()
	if socketType == syscall.SOCK_STREAM {
		// Like any server, overlook an earlier one's connections in TIME_WAIT.
		if err := syscall.SetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1); err != nil {
			return err
		}
	}
	return syscall.Bind(fd, &syscall.SockaddrInet4{Addr: loopback, Port: port})
}
