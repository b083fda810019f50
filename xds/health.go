package xds

import (
	"context"

	"google.golang.org/grpc/codes"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
)

// health speaks for the server as a whole, whose service name is empty. gRPC's
// own implementation cannot end a watch, which would hold up every stop.
type health struct {
	healthv1.UnimplementedHealthServer
	*service
}

func (h health) status(name string) *healthv1.HealthCheckResponse {
	switch {
	case name != "":
		return &healthv1.HealthCheckResponse{Status: healthv1.HealthCheckResponse_SERVICE_UNKNOWN}
	case h.serving.Err() != nil:
		return &healthv1.HealthCheckResponse{Status: healthv1.HealthCheckResponse_NOT_SERVING}
	}
	return &healthv1.HealthCheckResponse{Status: healthv1.HealthCheckResponse_SERVING}
}

func (h health) Check(ctx context.Context, r *healthv1.HealthCheckRequest) (*healthv1.HealthCheckResponse, error) {
	connectionOf(ctx)
	if r.GetService() != "" {
		return nil, status.Error(codes.NotFound, "only the empty service name has a status")
	}
	return h.status(""), nil
}

func (h health) Watch(r *healthv1.HealthCheckRequest, stream healthv1.Health_WatchServer) error {
	ctx := stream.Context()
	connectionOf(ctx)
	first := h.status(r.GetService())
	if err := stream.Send(first); err != nil {
		return err
	}
	select {
	case <-h.serving.Done():
	case <-ctx.Done():
		return ctx.Err()
	}
	if last := h.status(r.GetService()); last.GetStatus() != first.GetStatus() {
		if err := stream.Send(last); err != nil {
			return err
		}
	}
	return errStopping
}
