package envoy

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	jwtv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/jwt_authn/v3"
	"github.com/go-jose/go-jose/v4"

	"github.com/pennant/pennant/internal/model"
)

// verifyTokens has a requirement for each provider, under its name, for routes to choose from.
func verifyTokens(providers []model.TokenProvider) *jwtv3.JwtAuthentication {
	filter := &jwtv3.JwtAuthentication{Providers: map[string]*jwtv3.JwtProvider{}, RequirementMap: map[string]*jwtv3.JwtRequirement{}}
	for _, p := range providers {
		provider := &jwtv3.JwtProvider{
			Issuer: p.Issuer, Audiences: p.Audiences, Forward: p.Forward,
			JwksSourceSpecifier: &jwtv3.JwtProvider_LocalJwks{LocalJwks: inline(p.Keys)},
		}
		if remote := p.Remote; remote != nil {
			provider.JwksSourceSpecifier = &jwtv3.JwtProvider_RemoteJwks{RemoteJwks: &jwtv3.RemoteJwks{
				CacheDuration: timeout(model.Timeout(remote.Keep)),
				HttpUri: &corev3.HttpUri{
					Uri: remote.URL, HttpUpstreamType: &corev3.HttpUri_Cluster{Cluster: remote.Cluster}, Timeout: timeout(model.Timeout(remote.Timeout)),
				},
			}}
		}
		filter.Providers[p.Name] = provider
		filter.RequirementMap[p.Name] = &jwtv3.JwtRequirement{RequiresType: &jwtv3.JwtRequirement_ProviderName{ProviderName: p.Name}}
	}
	return filter
}

func requireToken(token *model.Token) *jwtv3.PerRouteConfig {
	if token.Provider == "" {
		return &jwtv3.PerRouteConfig{RequirementSpecifier: &jwtv3.PerRouteConfig_Disabled{Disabled: true}}
	}
	return &jwtv3.PerRouteConfig{RequirementSpecifier: &jwtv3.PerRouteConfig_RequirementName{RequirementName: token.Provider}}
}

// CleanKeySet returns the keys of a JSON web key set with which Envoy can verify, less
// their private parts. Given none, Envoy would reject the listener of every host.
// No error quotes the input.
func CleanKeySet(text []byte) ([]byte, error) {
	var given struct{ Keys []json.RawMessage }
	if json.Unmarshal(withoutByteOrderMarks(text), &given) != nil {
		return nil, errors.New(`it is not a JSON object with a list "keys"`)
	}
	var usable jose.JSONWebKeySet
	for _, raw := range given.Keys {
		var key jose.JSONWebKey
		if key.UnmarshalJSON(raw) != nil {
			continue // a set may have keys of kinds that its reader does not know
		}
		if _, shared := key.Key.([]byte); !shared {
			key = key.Public()
		}
		if algorithms := algorithmsOf(key); len(algorithms) > 0 && (key.Algorithm == "" || slices.Contains(algorithms, key.Algorithm)) {
			usable.Keys = append(usable.Keys, jose.JSONWebKey{Key: key.Key, KeyID: key.KeyID, Algorithm: key.Algorithm})
		}
	}
	if len(usable.Keys) == 0 {
		return nil, fmt.Errorf("none of its %d keys is a valid RSA, EC, Ed25519 or HMAC key for signatures", len(given.Keys))
	}
	return json.Marshal(usable)
}

func algorithmsOf(key jose.JSONWebKey) []string {
	switch k := key.Key.(type) {
	case *rsa.PublicKey:
		// BoringSSL, as Envoy calls it, takes no other.
		if (k.E == 3 || k.E == 65537) && k.N.Bit(0) == 1 && k.N.BitLen() >= 512 && k.N.BitLen() <= 8192 {
			return strings.Fields("RS256 RS384 RS512 PS256 PS384 PS512")
		}
	case *ecdsa.PublicKey:
		return []string{fmt.Sprintf("ES%d", min(k.Params().BitSize, 512))}
	case ed25519.PublicKey:
		return []string{"EdDSA"}
	case []byte:
		if len(k) > 0 {
			return strings.Fields("HS256 HS384 HS512")
		}
	}
	return nil
}
