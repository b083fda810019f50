package xds

import (
	"cmp"
	"context"
	"slices"
	"strings"

	adminv3 "github.com/envoyproxy/go-control-plane/envoy/admin/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	statusv3 "github.com/envoyproxy/go-control-plane/envoy/service/status/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/snapshot"
)

// describeStatus returns the client status discovery service. On the wire a
// fetch is a stream of one message each way, and it is served as one.
func (s *service) describeStatus() *grpc.ServiceDesc {
	generated := &statusv3.ClientStatusDiscoveryService_ServiceDesc
	return &grpc.ServiceDesc{ServiceName: generated.ServiceName, Metadata: generated.Metadata, Streams: []grpc.StreamDesc{
		{StreamName: "FetchClientStatus", Handler: s.handler((*call).answerStatus)},
		{StreamName: "StreamClientStatus", ClientStreams: true, ServerStreams: true, Handler: s.handler(func(c *call) error {
			for {
				if err := c.answerStatus(); err != nil {
					return err
				}
			}
		})},
	}}
}

type statusRequest struct {
	statusv3.ClientStatusRequest
	err error
}

func (r *statusRequest) receive(b []byte) {
	if len(b) > maxStatusRequest {
		r.err = errLimit("bytes in a CSDS request", maxStatusRequest)
	} else if err := proto.Unmarshal(b, &r.ClientStatusRequest); err != nil {
		r.err = malformed(err)
	}
}

// answerStatus answers one request about the proxies of the caller's fleet.
func (c *call) answerStatus() error {
	var r statusRequest
	if err := c.transport.RecvMsg(&r); err != nil || r.err != nil {
		return cmp.Or(err, r.err)
	}
	if err := c.authorizeByName(r.GetNode().GetCluster()); err != nil {
		return err
	}
	t, err := c.admission.wait(c.ctx, c.grant.fleet, false)
	if err != nil {
		return err
	}
	response, err := c.fleetStatus(&r.ClientStatusRequest)
	t.lease()
	defer t.endLease()
	if err != nil {
		return err
	}
	return c.send(response)
}

func (c *call) fleetStatus(r *statusv3.ClientStatusRequest) (*statusv3.ClientStatusResponse, error) {
	matches, err := matchNodes(r.GetNodeMatchers())
	if err != nil {
		return nil, status.Errorf(codes.InvalidArgument, "node_matchers: %v", err)
	}
	var proxies []*stream
	for _, member := range c.roster.of(c.grant.fleet) {
		if st := member.proxy.Load(); st != nil && st.ctx.Err() == nil && matches(st.node) {
			proxies = append(proxies, st)
		}
	}
	slices.SortFunc(proxies, func(a, b *stream) int {
		return cmp.Or(strings.Compare(a.node.id, b.node.id), cmp.Compare(a.id, b.id))
	})
	response, total := &statusv3.ClientStatusResponse{}, 0
	for _, st := range proxies {
		entries := st.entries()
		if total += len(entries); total > c.options.limits.StatusEntries {
			return nil, errLimit("resources in a CSDS response: choose fewer proxies with node_matchers", c.options.limits.StatusEntries)
		}
		if c.ctx.Err() != nil {
			return nil, context.Cause(c.ctx)
		}
		slices.SortFunc(entries, func(a, b entry) int {
			return cmp.Or(cmp.Compare(a.ref.Type, b.ref.Type), strings.Compare(a.ref.Name, b.ref.Name))
		})
		config := &statusv3.ClientConfig{Node: &corev3.Node{Id: st.node.id, Cluster: c.grant.name}}
		for _, e := range entries {
			config.GenericXdsConfigs = append(config.GenericXdsConfigs, e.status())
		}
		response.Config = append(response.Config, config)
	}
	return response, nil
}

func (st *stream) entries() []entry {
	st.mu.Lock()
	defer st.mu.Unlock()
	if st.session == nil {
		return nil
	}
	return slices.Collect(st.session.entries())
}

// status leaves out the resource's content. Any extension can hold a key, also
// where no annotation says so, as in a TypedStruct.
func (e entry) status() *statusv3.ClientConfig_GenericXdsConfig {
	var none snapshot.Hash
	c := &statusv3.ClientConfig_GenericXdsConfig{TypeUrl: e.ref.Type.URL(), Name: e.ref.Name}
	if e.accepted != none {
		c.VersionInfo = e.accepted.String()
	}
	switch {
	case e.rejection != "":
		c.ConfigStatus, c.ClientStatus = statusv3.ConfigStatus_ERROR, adminv3.ClientResourceStatus_NACKED
		c.ErrorState = &adminv3.UpdateFailureState{Details: e.rejection}
		if e.version != none {
			c.ErrorState.VersionInfo = e.version.String()
		}
	case e.version != e.accepted:
		c.ConfigStatus, c.ClientStatus = statusv3.ConfigStatus_STALE, adminv3.ClientResourceStatus_REQUESTED
	case e.version == none:
		c.ConfigStatus, c.ClientStatus = statusv3.ConfigStatus_NOT_SENT, adminv3.ClientResourceStatus_DOES_NOT_EXIST
	default:
		c.ConfigStatus, c.ClientStatus = statusv3.ConfigStatus_SYNCED, adminv3.ClientResourceStatus_ACKED
	}
	return c
}
