package dev

import (
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/process"
)

var (
	web     = fleet.ID{Kind: "loadbalancer", Namespace: "default", Name: "web"}
	dns     = fleet.ID{Kind: "loadbalancer", Namespace: "default", Name: "dns"}
	discard = slog.New(slog.DiscardHandler)
)

func open(t *testing.T, path string) *ports {
	t.Helper()
	p, err := openPorts(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.close)
	return p
}

func local(t *testing.T, p *ports, id fleet.ID, protocol model.Protocol) int {
	t.Helper()
	port, err := p.local(id, protocol, 53)
	if err != nil {
		t.Fatal(err)
	}
	return int(port)
}

func TestOnlyATakenPortMoves(t *testing.T) {
	path := filepath.Join(t.TempDir(), portsFile)
	p := open(t, path)
	taken, kept := local(t, p, dns, model.TCP), local(t, p, dns, model.UDP)
	if taken == kept || local(t, p, dns, model.TCP) != taken {
		t.Fatalf("TCP has %d and then %d, and UDP %d", taken, local(t, p, dns, model.TCP), kept)
	}
	intruder, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", taken))
	if err != nil {
		t.Fatal(err)
	}
	p.close()

	p = open(t, path)
	moved := local(t, p, dns, model.TCP)
	if moved == taken || local(t, p, dns, model.UDP) != kept {
		t.Errorf("TCP went from %d to %d, and UDP from %d to %d", taken, moved, kept, local(t, p, dns, model.UDP))
	}
	_ = intruder.Close()
	p.close()
	if again := local(t, open(t, path), dns, model.TCP); again != moved {
		t.Errorf("TCP moved again, from %d to %d", moved, again)
	}
}

func TestPortsGoWithTheirFleet(t *testing.T) {
	for name, end := range map[string]func(t *testing.T, p *ports){
		"while running": func(_ *testing.T, p *ports) { p.follow(discard)(dns, false) },
		"while stopped": func(t *testing.T, p *ports) {
			p.close()
			p = open(t, p.path)
			p.follow(discard)(web, true) // on hold, so it asks for no port
			p.dropUnclaimed(discard)
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, filepath.Join(t.TempDir(), portsFile))
			local(t, p, web, model.TCP)
			freed := local(t, p, dns, model.TCP)
			end(t, p)

			port, err := process.ReservePort(freed)
			if err != nil || port.Number != freed {
				t.Fatalf("port %d is still reserved (%v)", freed, err)
			}
			port.Release()
			if text, _ := os.ReadFile(p.path); strings.Contains(string(text), "default/dns") || !strings.Contains(string(text), "default/web") {
				t.Errorf("want only web's ports, got %s", text)
			}
		})
	}
}

func TestAFileThatCannotBeUsedIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		`{"format": 2, "ports": [1]}`: "it has format 2",
		`{"ports": {}}`:               "it has format 0",
		`{"format": 1, "ports": [1]}`: "mend it",
		`{"format": 1, "po`:           "mend it",
	} {
		path := filepath.Join(t.TempDir(), portsFile)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := openPorts(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want the path and %q", content, err, want)
		}
	}
}
