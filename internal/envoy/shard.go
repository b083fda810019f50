package envoy

import (
	"fmt"
	"strconv"
	"strings"

	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	luav3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/lua/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// Envoy rebuilds a route table whole, so a large one is cut into shards. Scoped
// routes choose among tables, but only by the exact value of a header. One script
// therefore sets that header from a hash of the host, and a second, which runs only
// if no route has matched, sets it to the shard that has all the wildcards.

const (
	shards      = 64
	hashFactor  = 31
	hashModulus = 65521 // keeps the products exact in Lua's numbers

	shardPrefix   = "shard/"
	wildcardShard = "wildcards"
	shardHeader   = "x-pennant-shard"
	broadenFilter = "wildcards"
)

// ShardName returns the name of the part of a table that has a host. A request
// that no route of its own host takes goes on to the closest wildcard.
func ShardName(table, host string) string {
	if host == model.AnyHost || model.IsWildcard(host) {
		return shardPrefix + table + "/" + wildcardShard
	}
	hash := 0
	for _, b := range []byte(host) {
		hash = (hash*hashFactor + int(b)) % hashModulus
	}
	return shardPrefix + table + "/" + strconv.Itoa(hash%shards)
}

// IsShard says whether a name is one that [ShardName] returns.
func IsShard(name string) bool { return strings.HasPrefix(name, shardPrefix) }

// ResourcesOfShards is the most that the shards of one table add to a snapshot.
const ResourcesOfShards = 2 * (shards + 1)

// Shard returns the table that holds some [VirtualHost]s, and the scope that leads to it.
func Shard(name string, hosts *snapshot.Parts) (table, scope *snapshot.Resource, err error) {
	var p packer
	base := emptyTable(name)
	base.RequestHeadersToRemove = []string{shardHeader}
	base.TypedPerFilterConfig = map[string]*anypb.Any{
		broadenFilter: p.pack(&luav3.LuaPerRoute{Override: &luav3.LuaPerRoute_Disabled{Disabled: true}}),
	}
	scope, err = p.resource(&routev3.ScopedRouteConfiguration{
		Name: name, RouteConfigurationName: name,
		Key: &routev3.ScopedRouteConfiguration_Key{Fragments: []*routev3.ScopedRouteConfiguration_Key_Fragment{
			{Type: &routev3.ScopedRouteConfiguration_Key_Fragment_StringKey{StringKey: name}},
		}},
	})
	if err != nil {
		return nil, nil, err
	}
	table, err = snapshot.Compose(base, hosts)
	return table, scope, err
}

// byShardHeader is the same for every table, since Envoy shows each listener all the scopes.
var byShardHeader = &hcmv3.HttpConnectionManager_ScopedRoutes{ScopedRoutes: &hcmv3.ScopedRoutes{
	Name: "shards", RdsConfigSource: untilAnswered,
	ConfigSpecifier: &hcmv3.ScopedRoutes_ScopedRds{ScopedRds: &hcmv3.ScopedRds{ScopedRdsConfigSource: untilAnswered}},
	ScopeKeyBuilder: &hcmv3.ScopedRoutes_ScopeKeyBuilder{Fragments: []*hcmv3.ScopedRoutes_ScopeKeyBuilder_FragmentBuilder{{
		Type: &hcmv3.ScopedRoutes_ScopeKeyBuilder_FragmentBuilder_HeaderValueExtractor_{
			HeaderValueExtractor: &hcmv3.ScopedRoutes_ScopeKeyBuilder_FragmentBuilder_HeaderValueExtractor{
				Name: shardHeader, ExtractType: &hcmv3.ScopedRoutes_ScopeKeyBuilder_FragmentBuilder_HeaderValueExtractor_Index{},
			},
		},
	}}},
}}

// shardFilters replace whatever the client says in the header. Like Envoy, they
// pass over the case of the host and anything after a colon.
func shardFilters(table string) []httpFilter {
	prefix := shardPrefix + table + "/"
	return []httpFilter{
		{"shard", &luav3.Lua{DefaultSourceCode: inline(fmt.Sprintf(`function envoy_on_request(r)
  local headers, hash = r:headers(), 0
  local host = (headers:get(":authority") or ""):lower()
  for i = 1, (host:find(":", 1, true) or #host + 1) - 1 do
    hash = (hash * %d + host:byte(i)) %% %d
  end
  headers:replace(%q, %q .. hash %% %d)
end`, hashFactor, hashModulus, shardHeader, prefix, shards))}},
		{broadenFilter, &luav3.Lua{DefaultSourceCode: inline(fmt.Sprintf(`function envoy_on_request(r)
  r:headers():replace(%q, %q)
end`, shardHeader, prefix+wildcardShard))}},
	}
}
