package process_test

import (
	"fmt"
	"io"
	"net"
	"testing"

	"github.com/pennant/pennant/internal/process"
)

func reserve(t *testing.T, preferred int) *process.Port {
	t.Helper()
	port, err := process.ReservePort(preferred)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(port.Release)
	return port
}

func TestAReservedPortIsNotHandedOutAgain(t *testing.T) {
	first := reserve(t, 0)
	if first.Number < 1024 || first.Number >= 32768 {
		t.Errorf("port %d is privileged or ephemeral", first.Number)
	}
	if second := reserve(t, first.Number); second.Number == first.Number {
		t.Errorf("got port %d twice", first.Number)
	}
	first.Release()
	if again := reserve(t, first.Number); again.Number != first.Number {
		t.Errorf("after its release: got port %d, want %d", again.Number, first.Number)
	}
}

func TestAPortInUseIsPassedOver(t *testing.T) {
	for network, listen := range map[string]func(address string) (io.Closer, error){
		"tcp": func(address string) (io.Closer, error) { return net.Listen("tcp", address) },
		"udp": func(address string) (io.Closer, error) { return net.ListenPacket("udp", address) },
	} {
		t.Run(network, func(t *testing.T) {
			used := reserve(t, 0)
			socket, err := listen(fmt.Sprintf("127.0.0.1:%d", used.Number))
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = socket.Close() }()
			used.Release()
			if got := reserve(t, used.Number); got.Number == used.Number {
				t.Errorf("got port %d, which is in use", got.Number)
			}
		})
	}
}
