package dev

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"strconv"
	"sync"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/process"
)

// portsFormat is the version of storedPorts. Raise it with any change that an
// older Pennant would misread.
const portsFormat = 1

// The control plane's own port is stored like a fleet's. No fleet has this ID.
const (
	xdsOwner    = "pennant"
	xdsListener = "xds"
)

type storedPorts struct {
	Format int `json:"format"`
	// Ports maps a fleet's ID, and then a listener such as 80/TCP, to a local port.
	Ports map[string]map[string]int `json:"ports"`
}

// ports gives each listener a port on 127.0.0.1 that it keeps across restarts.
// A port is part of a snapshot, so one that moves raises its fleet's counter.
type ports struct {
	path string

	mu        sync.Mutex
	stored    storedPorts
	reserved  map[listener]*process.Port
	unclaimed map[string]struct{} // stored owners that this run has yet to hear of
}

type listener struct{ owner, name string }

// openPorts reserves the stored ports that are still free. It writes nothing,
// so the data directory need not be locked yet.
func openPorts(path string) (*ports, error) {
	stored, err := readPorts(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	p := &ports{path: path, stored: stored, reserved: map[listener]*process.Port{}, unclaimed: map[string]struct{}{}}
	for owner, numbers := range stored.Ports {
		p.unclaimed[owner] = struct{}{}
		for name, number := range numbers {
			port, err := process.ReservePort(number)
			switch {
			case err != nil:
				p.close()
				return nil, err
			case port.Number == number:
				p.reserved[listener{owner, name}] = port
			default:
				port.Release() // It may be that of a listener still to come.
			}
		}
	}
	return p, nil
}

func readPorts(path string) (stored storedPorts, _ error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return storedPorts{Format: portsFormat, Ports: map[string]map[string]int{}}, nil
	}
	if err != nil {
		return stored, err
	}
	// Another format may not fit these fields, which is then not the fault to report.
	err = json.Unmarshal(text, &stored)
	if stored.Format != portsFormat && (err == nil || stored.Format != 0) {
		return stored, fmt.Errorf("it has format %d and this Pennant reads format %d; use the Pennant that wrote it or choose another directory", stored.Format, portsFormat)
	}
	if err != nil {
		return stored, fmt.Errorf("%w; mend it, or delete it and the folder %s to get new ports", err, proxiesDir)
	}
	if stored.Ports == nil {
		stored.Ports = map[string]map[string]int{}
	}
	return stored, nil
}

// local is the frontend.Settings.LocalPort.
func (p *ports) local(id fleet.ID, protocol model.Protocol, port uint16) (uint16, error) {
	number, err := p.get(listener{id.String(), fmt.Sprintf("%d/%s", port, protocol)})
	return uint16(number), err
}

func (p *ports) xdsAddress() (string, error) {
	number, err := p.get(listener{xdsOwner, xdsListener})
	return net.JoinHostPort(loopback, strconv.Itoa(number)), err
}

func (p *ports) get(l listener) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.unclaimed, l.owner)
	if port := p.reserved[l]; port != nil {
		return port.Number, nil
	}
	port, err := process.ReservePort(p.stored.Ports[l.owner][l.name])
	if err != nil {
		return 0, err
	}
	if p.stored.Ports[l.owner] == nil {
		p.stored.Ports[l.owner] = map[string]int{}
	}
	p.stored.Ports[l.owner][l.name] = port.Number
	if err := p.save(); err != nil {
		port.Release()
		return 0, err
	}
	p.reserved[l] = port
	return port.Number, nil
}

// follow returns the controlplane.Config.OnFleet. It frees ports in the graph's
// own pass, since a later one may give the same name to a new fleet.
func (p *ports) follow(log *slog.Logger) func(fleet.ID, bool) {
	return func(id fleet.ID, exists bool) {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.unclaimed, id.String())
		if !exists {
			p.free(log, id.String())
		}
	}
}

// dropUnclaimed frees the ports of fleets that went while nothing was running.
// Call it once every fleet has been published.
func (p *ports) dropUnclaimed(log *slog.Logger) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for owner := range p.unclaimed {
		p.free(log, owner)
	}
	clear(p.unclaimed)
}

func (p *ports) free(log *slog.Logger, owner string) {
	for name := range p.stored.Ports[owner] {
		if port := p.reserved[listener{owner, name}]; port != nil {
			port.Release()
			delete(p.reserved, listener{owner, name})
		}
	}
	delete(p.stored.Ports, owner)
	if err := p.save(); err != nil {
		log.Warn("the ports of a deleted fleet stay stored until the next start", "fleet", owner, "error", err)
	}
}

func (p *ports) save() error {
	text, err := json.MarshalIndent(p.stored, "", "  ")
	if err != nil {
		return err
	}
	temporary := p.path + ".incomplete"
	if err := os.WriteFile(temporary, append(text, '\n'), 0o600); err != nil {
		return err
	}
	return os.Rename(temporary, p.path)
}

func (p *ports) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, port := range p.reserved {
		port.Release()
	}
	clear(p.reserved)
}
