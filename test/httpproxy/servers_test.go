//go:build linux

package httpproxy_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	authv3 "github.com/envoyproxy/go-control-plane/envoy/service/auth/v3"
	limitv3 "github.com/envoyproxy/go-control-plane/envoy/service/ratelimit/v3"
	typev3 "github.com/envoyproxy/go-control-plane/envoy/type/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pennant/pennant/test/webtest"
)

// grpcServers returns an authorization server and a rate limit service in one.
func grpcServers(name string) *webtest.Backend {
	server := grpc.NewServer()
	authv3.RegisterAuthorizationServer(server, authorizer{name})
	limitv3.RegisterRateLimitServiceServer(server, limiter{})
	return &webtest.Backend{Name: name, Handler: server}
}

// extension makes an ExtensionService for some new [grpcServers]. It is patient, since the machine may be busy.
func (x *tenant) extension(name string) {
	x.Helper()
	x.serve(grpcServers(name))
	x.apply("ExtensionService", name, `to: `+name+`, protocol: h2c, timeoutPolicy: {response: 30s}`)
}

// What a client can say to an authorization server.
const (
	allowed = " | Authorization: good"
	breaks  = " | Authorization: break"
	hangs   = " | Authorization: hang"
)

// authorizer tells the backend, in headers, what it was asked. It also allows a URL that ends in "pass=yes".
type authorizer struct{ name string }

func (a authorizer) Check(ctx context.Context, request *authv3.CheckRequest) (*authv3.CheckResponse, error) {
	asked := request.GetAttributes().GetRequest().GetHttp()
	password := asked.GetHeaders()["authorization"]
	if strings.HasSuffix(asked.GetPath(), "pass=yes") {
		password = "good"
	}
	switch password {
	case "good":
		ok := &authv3.OkHttpResponse{}
		for name, value := range map[string]string{
			"x-server": a.name, "x-context": fmt.Sprint(request.GetAttributes().GetContextExtensions()), "x-body": asked.GetBody() + "/" + string(asked.GetRawBody()),
		} {
			ok.Headers = append(ok.Headers, &corev3.HeaderValueOption{Header: &corev3.HeaderValue{Key: name, Value: value}})
		}
		return &authv3.CheckResponse{Status: status.New(codes.OK, "").Proto(), HttpResponse: &authv3.CheckResponse_OkResponse{OkResponse: ok}}, nil
	case "hang":
		<-ctx.Done()
		fallthrough
	case "break":
		return nil, status.Error(codes.Internal, "broken")
	}
	return &authv3.CheckResponse{Status: status.New(codes.PermissionDenied, "").Proto(), HttpResponse: &authv3.CheckResponse_DeniedResponse{
		DeniedResponse: &authv3.DeniedHttpResponse{Status: &typev3.HttpStatus{Code: typev3.StatusCode_Unauthorized}},
	}}, nil
}

// authorizeByHTTP answers with the path that it was asked, and with each header X-NAME as X-Saw-NAME.
func authorizeByHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Path", r.URL.Path)
	for name, values := range r.Header {
		w.Header()["X-Saw-"+strings.TrimPrefix(name, "X-")] = values
	}
	if r.Header.Get("Authorization") != "good" {
		w.WriteHeader(http.StatusUnauthorized)
	}
}

// limiter tells the client, in X-Asked, what it was asked. An entry's value "over" is over the limit, and "break" fails.
type limiter struct{}

func (limiter) ShouldRateLimit(_ context.Context, request *limitv3.RateLimitRequest) (*limitv3.RateLimitResponse, error) {
	response, asked := &limitv3.RateLimitResponse{OverallCode: limitv3.RateLimitResponse_OK}, request.GetDomain()
	for _, descriptor := range request.GetDescriptors() {
		asked += ";"
		for _, entry := range descriptor.GetEntries() {
			switch asked += " " + entry.GetKey() + "=" + entry.GetValue(); entry.GetValue() {
			case "over":
				response.OverallCode = limitv3.RateLimitResponse_OVER_LIMIT
			case "break":
				return nil, status.Error(codes.Internal, "broken")
			}
		}
		response.Statuses = append(response.Statuses, &limitv3.RateLimitResponse_DescriptorStatus{
			Code: response.GetOverallCode(), LimitRemaining: 7, CurrentLimit: &limitv3.RateLimitResponse_RateLimit{RequestsPerUnit: 9, Unit: limitv3.RateLimitResponse_RateLimit_HOUR},
		})
	}
	response.ResponseHeadersToAdd = []*corev3.HeaderValue{{Key: "x-asked", Value: asked}}
	return response, nil
}
