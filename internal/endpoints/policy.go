package endpoints

import (
	"fmt"
	"net/netip"
	"strings"
)

// Policy decides which addresses may be backends. Those that it refuses would
// reach the proxy's own Pod, or services of its node such as cloud metadata.
type Policy struct {
	AllowLoopback bool
}

// Parse returns a backend's IP address, if it is one and is admitted.
func (p Policy) Parse(text string) (netip.Addr, error) {
	address, err := netip.ParseAddr(text)
	if err != nil || address.Zone() != "" {
		return netip.Addr{}, fmt.Errorf("%q is not an IP address", text)
	}
	return address.Unmap(), p.Check(address)
}

// Check returns why an address is refused.
func (p Policy) Check(address netip.Addr) error {
	switch address = address.Unmap().WithZone(""); {
	case address.IsLoopback() && !p.AllowLoopback:
		return fmt.Errorf("%s is a loopback address, which needs --allow-loopback-backends", address)
	case address.IsLinkLocalUnicast(), address.IsLinkLocalMulticast():
		return fmt.Errorf("%s is a link-local address", address)
	case address.IsUnspecified():
		return fmt.Errorf("%s is the unspecified address", address)
	}
	return nil
}

// CheckName returns why a host name or IP address is refused. It cannot know
// what a name resolves to, but for those that always mean loopback.
func (p Policy) CheckName(name string) error {
	name = strings.ToLower(strings.TrimSuffix(name, "."))
	if address, err := netip.ParseAddr(name); err == nil {
		return p.Check(address)
	}
	if name == "localhost.localdomain" || name == "local.projectcontour.io" || strings.HasSuffix("."+name, ".localhost") {
		return fmt.Errorf("%s is a name of the proxy's own Pod", name)
	}
	return nil
}
