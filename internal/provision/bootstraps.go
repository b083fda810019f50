package provision

import (
	"net/netip"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
)

// maxBootstraps bounds the memo, whose keys include a limit that users choose.
const maxBootstraps = 64

// podBootstrap is the content of a ConfigMap. It names no fleet, which Envoy
// learns from its command line, so that fleets without relays can share it.
type podBootstrap struct {
	files map[string]string
	stamp string
}

// bootstraps remembers those that were built. Building one is most of the cost
// of a plan, and an edit of a group makes a plan for each member in one pass.
type bootstraps map[bootstrap.Options]*podBootstrap

func (known bootstraps) get(p *plan) (*podBootstrap, error) {
	w, everywhere := p.Workload, netip.IPv4Unspecified()
	if w.IPv6 {
		everywhere = netip.IPv6Unspecified()
	}
	options := bootstrap.Options{
		XDSAddress:     p.options.XDSAddress,
		ConfigDir:      configDir,
		CredentialsDir: credentialsDir,
		AdminSocket:    adminSocket,
		HealthAddress:  netip.AddrPortFrom(everywhere, w.healthPort()).String(),
		AdminPort:      w.AdminPort,
		HeapLimit:      w.heapLimit(),
	}
	relays := p.borrowedRelays()
	if p.relayed() {
		relays = p.Site.RelaysOf(p.Owner)
	}
	if relays != (RelayRef{}) {
		options.XDSAddress, options.ServerName = relays.Address, relays.ServerName
	}
	if b, ok := known[options]; ok {
		return b, nil
	}
	files, err := bootstrap.Files(options)
	if err != nil {
		return nil, err
	}
	b := &podBootstrap{files: map[string]string{}, stamp: stamp(files)}
	for name, content := range files {
		b.files[name] = string(content)
	}
	if len(known) == maxBootstraps {
		clear(known)
	}
	known[options] = b
	return b, nil
}
