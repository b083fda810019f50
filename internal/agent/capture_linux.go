package agent

import (
	"encoding/binary"
	"fmt"
	"net"
	"net/netip"
	"slices"

	"github.com/google/nftables"
	"github.com/google/nftables/expr"
	"golang.org/x/sys/unix"
)

// dnsPort is left alone as UDP is, or a long answer could not be fetched under REGISTRY_ONLY.
const dnsPort = 53

type rule = []expr.Any

// Apply puts the rules into this network namespace, in one transaction, in place of any that it has put there before.
func (c Capture) Apply() error {
	conn, err := nftables.New()
	if err != nil {
		return err
	}
	table := &nftables.Table{Name: "pennant", Family: nftables.TableFamilyINet}
	conn.DelTable(conn.AddTable(table)) // deleting one that is absent would fail
	conn.AddTable(table)
	add := func(name string, hook *nftables.ChainHook, rules []rule) {
		chain := conn.AddChain(&nftables.Chain{Name: name, Table: table, Type: nftables.ChainTypeNAT, Hooknum: hook, Priority: nftables.ChainPriorityNATDest})
		for _, r := range rules {
			conn.AddRule(&nftables.Rule{Table: table, Chain: chain, Exprs: slices.Concat(meta(expr.MetaKeyL4PROTO, unix.IPPROTO_TCP), r)})
		}
	}
	add("inbound", nftables.ChainHookPrerouting, c.inbound(nil))
	add("outbound", nftables.ChainHookOutput, c.outbound())
	if err := conn.Flush(); err != nil {
		return fmt.Errorf("set up nftables, which needs NET_ADMIN: %w", err)
	}
	return nil
}

// inbound returns the rules for the connections to this Pod that pass a test.
func (c Capture) inbound(test rule) (rules []rule) {
	for _, port := range append([]uint16{StatusPort, MetricsPort}, c.BareInbound...) {
		rules = append(rules, slices.Concat(test, toPort(port), leave))
	}
	return append(rules, slices.Concat(test, redirect(InboundPort)))
}

func (c Capture) outbound() []rule {
	local := meta(expr.MetaKeyOIFNAME, []byte("lo\x00")...)
	ofSidecar := meta(expr.MetaKeySKUID, binary.NativeEndian.AppendUint32(nil, SidecarUser)...)
	var rules []rule
	for _, loopback := range []netip.Prefix{netip.PrefixFrom(LocalSource4, 8), netip.PrefixFrom(LocalSource6, 128)} {
		rules = append(rules, slices.Concat(from(loopback), leave))
	}
	rules = append(rules, c.inbound(slices.Concat(local, ofSidecar))...)
	rules = append(rules, slices.Concat(local, leave), slices.Concat(ofSidecar, leave))
	for _, port := range append([]uint16{dnsPort}, c.BareOutbound...) {
		rules = append(rules, slices.Concat(toPort(port), leave))
	}
	for _, prefix := range c.Exclude {
		rules = append(rules, slices.Concat(to(prefix), leave))
	}
	for _, prefix := range c.Include {
		rules = append(rules, slices.Concat(to(prefix), redirect(OutboundPort)))
	}
	return rules
}

var leave = rule{&expr.Verdict{Kind: expr.VerdictAccept}}

func redirect(port uint16) rule {
	return rule{&expr.Immediate{Register: 1, Data: binary.BigEndian.AppendUint16(nil, port)}, &expr.Redir{RegisterProtoMin: 1}}
}

func equals(value []byte) expr.Any { return &expr.Cmp{Op: expr.CmpOpEq, Register: 1, Data: value} }

func meta(key expr.MetaKey, value ...byte) rule {
	return rule{&expr.Meta{Key: key, Register: 1}, equals(value)}
}

func toPort(port uint16) rule {
	return rule{&expr.Payload{DestRegister: 1, Base: expr.PayloadBaseTransportHeader, Offset: 2, Len: 2}, equals(binary.BigEndian.AppendUint16(nil, port))}
}

func from(prefix netip.Prefix) rule { return within(prefix, 0) }
func to(prefix netip.Prefix) rule   { return within(prefix, 1) }

// within tests the first or the second address of the IP header: the source or the destination.
func within(prefix netip.Prefix, nth uint32) rule {
	family, first, size := byte(unix.NFPROTO_IPV4), uint32(12), uint32(net.IPv4len)
	if prefix.Addr().Is6() {
		family, first, size = unix.NFPROTO_IPV6, 8, net.IPv6len
	}
	return append(meta(expr.MetaKeyNFPROTO, family),
		&expr.Payload{DestRegister: 1, Base: expr.PayloadBaseNetworkHeader, Offset: first + nth*size, Len: size},
		&expr.Bitwise{SourceRegister: 1, DestRegister: 1, Len: size, Mask: net.CIDRMask(prefix.Bits(), prefix.Addr().BitLen()), Xor: make([]byte, size)},
		equals(prefix.Masked().Addr().AsSlice()))
}
