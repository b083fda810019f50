// Package limits_test holds docs/limits.md true. The cases that need the tag e2e run in make test-limits.
package limits_test

import (
	"go/constant"
	"go/token"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pennant/pennant/test/testkit"
)

const root = "../../"

// definition finds a constant expression in a source file. Most are not exported.
type definition struct{ file, pattern string }

func named(file, name string) definition { return definition{file, `\b` + name + ` *[=:] ([^,/\n]+)`} }

const (
	templateBudget = "internal/template/budget.go"
	yamlBudget     = "internal/rawconfig/budget.go"
	routeSearch    = "controllers/epic/internal/gwroute/fit.go"
	peerLimits     = "internal/peer/limits.go"
	xdsLimits      = "xds/limits.go"
	gateways       = "controllers/contour/internal/gateway/"
	proxies        = "controllers/contour/internal/httpproxy/"
	meshSettings   = "controllers/maistra/internal/settings/"
	webhooks       = "internal/webhook/server.go"
)

var (
	fleetResources  = named("internal/frontend/publishable.go", "MaxResources")
	objectResources = named("controllers/contour/internal/claims/room.go", "MaxResources")
	listenerRoom    = named(gateways+"room.go", "listenerRoom")
	// operands are the constants from which others are computed.
	operands = map[string]definition{"frontend.MaxResources": fleetResources, "listenerRoom": listenerRoom}
)

// definitions has, for each row, where its numbers come from.
var definitions = map[string][]definition{
	"Members of a group":             {named("controllers/epic/internal/tenancy/members.go", "maxMembers")},
	"Characters in a member's name":  {{"apis/epic/v1/loadbalancer.go", `name.size\(\) <= (\d+)`}},
	"Listeners of a GWProxy":         {{"apis/epic/v1/gwproxy.go", `MaxItems=(\d+)\n(?:\t//.*\n)*\tListeners `}},
	"Resources of a fleet":           {fleetResources},
	"Resources of an Ingress":        {objectResources},
	"Backends of a GWProxy's routes": {named("controllers/epic/internal/gwroute/room.go", "MaxBackends")},

	"Includes in a chain":                 {named(proxies+"survey.go", "maxDepth")},
	"Routes and includes under a root":    {named(proxies+"survey.go", "maxRoutes"), named(proxies+"survey.go", "maxBytes")},
	"Resources under a root":              {objectResources},
	"Body of a direct response, in bytes": {named("internal/envoy/route_check.go", "maxBody")},
	"Timeout of a health check":           {named(proxies+"balancing.go", "maxHealthTimeout")},
	"Errors in a status, and warnings":    {named(proxies+"status.go", "maxListed")},

	"Resources of a Gateway's listeners":                        {listenerRoom},
	"Resources of its routes' backends":                         {named(gateways+"admit.go", "routeRoom")},
	"A route's rules, over all its hosts":                       {named(gateways+"rules.go", "maxRouteBytes")},
	"Rules of broader hosts that a wildcard host falls back on": {named(gateways+"hosts.go", "maxCopiedRules"), named(gateways+"hosts.go", "maxCopiedBytes")},
	"HTTPS and TLS listeners on a port that tell 404 from 421":  {named(gateways+"hosts.go", "maxListedSections")},

	"A peer's checkpoint, compressed":                  {named("internal/remote/checkpoint.go", "maxCheckpoint")},
	"Time between two checkpoints of a peer, at least": {named("internal/remote/checkpoint.go", "checkpointInterval")},
	"Time for a peer to answer a probe":                {named("internal/remote/link.go", "probeTimeout")},
	"Virtual addresses of a Mesh":                      {named("controllers/mesh/addresses.go", "maxAddresses")},
	"Entries in a Service's `pennant.dev/allow`":       {named("internal/identity/policy.go", "MaxCallers")},

	"Profiles of a control plane, each time that one is named":       {named(meshSettings+"profiles.go", "maxLayers")},
	"Values in its `status.unsupported`":                             {named(meshSettings+"settings.go", "maxUnsupported")},
	"Names in a member roll":                                         {{"apis/maistra/v1/membership.go", `MaxItems=(\d+)\n(?:\t//.*\n)*\tMembers `}},
	"Selectors in a member roll":                                     {{"apis/maistra/v1/membership.go", `MaxItems=(\d+)\n(?:\t//.*\n)*\tMemberSelectors `}},
	"A request to a webhook":                                         {named(webhooks, "maxReviewBytes")},
	"Token exchanges at once on a replica, and checks of membership": {named(webhooks, "turns")},
	"Time for one of those, with its wait":                           {named(webhooks, "callTimeout")},

	"A template, as JSON":                       {named("controllers/epic/internal/lbtemplate/template.go", "maxSize")},
	"Rendering steps":                           {named(templateBudget, "maxSteps")},
	"Nesting of blocks and template calls":      {named(templateBudget, "maxDepth")},
	"Output":                                    {named(templateBudget, "maxOutput")},
	"Strings built by functions":                {named(templateBudget, "maxBuilt")},
	"Renderings in search of a failing GWRoute": {named(routeSearch, "maxTrialsApart"), named(routeSearch, "maxTrialsTogether")},

	"Keys and list items":          {named(yamlBudget, "maxItems")},
	"Values with aliases expanded": {named(yamlBudget, "maxItems"), named(yamlBudget, "maxText")},
	"Nesting of messages":          {named(yamlBudget, "maxDepth")},
	"An EnvoyConfig's spec":        {named("internal/revision/revision.go", "MaxSize")},
	"What aliases add to a file":   {named("internal/manifest/parse.go", "aliasBudget")},

	"A Contour's `replicas`":                         {{"apis/contouroperator/v1alpha1/contour.go", `Maximum=(\d+)\n(?:\t//.*\n)*\tReplicas `}},
	"Relays, silent ones included":                   {named(peerLimits, "maxRelays")},
	"Their proxies":                                  {named(peerLimits, "MaxStreams")},
	"Their ended streams that still count in status": {named(peerLimits, "MaxStreams")},
	"Time to take one update":                        {named(peerLimits, "answerTime")},

	"A request": {named(xdsLimits, "maxRequestSize")},
	"Its node and other fields, without names and error text": {named(xdsLimits, "maxRequestHead")},
	"A resource name":                                    {named(xdsLimits, "maxNameLength")},
	"Names on a stream, over all types":                  {named(xdsLimits, "maxNames"), named(xdsLimits, "NameBytes")},
	"Streams of one fleet on one replica, CSDS included": {named(xdsLimits, "FleetStreams")},
	"A CSDS request":                                     {named(xdsLimits, "maxStatusRequest")},
	"Resources in a CSDS response":                       {named(xdsLimits, "StatusEntries")},
	"Turns at once":                                      {named(xdsLimits, "Turns"), named(xdsLimits, "FleetTurns")},
	"A response":                                         {named("xds/respond.go", "maxResponseSize")},
	"Time between a client's HTTP/2 pings, at least":     {named(xdsLimits, "ClientPingInterval")},
	"A peer's silence":                                   {named(xdsLimits, "PingInterval"), named(xdsLimits, "PingTimeout")},
}

func (d definition) value(t *testing.T) int {
	t.Helper()
	text, err := os.ReadFile(root + d.file)
	testkit.Must(t, err)
	match := regexp.MustCompile(d.pattern).FindSubmatch(text)
	if match == nil {
		t.Fatalf("%s has no %s", d.file, d.pattern)
	}
	expression := strings.ReplaceAll(string(match[1]), "time.Second", "1")
	for name, operand := range operands {
		if strings.Contains(expression, name) {
			expression = strings.ReplaceAll(expression, name, strconv.Itoa(operand.value(t)))
		}
	}
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, expression)
	testkit.Must(t, err)
	value, _ := constant.Int64Val(result.Value)
	return int(value)
}

var (
	row      = regexp.MustCompile(`(?m)^\| ([^|]+) \| (\d[^|]*) \|`)
	quantity = regexp.MustCompile(`(\d[\d,]*)(?: (KB|KiB|MiB))?`)
	units    = map[string]int{"": 1, "KB": 1 << 10, "KiB": 1 << 10, "MiB": 1 << 20}
)

// stated returns the numbers in each row of the table.
func stated(t *testing.T) map[string][]int {
	t.Helper()
	text, err := os.ReadFile(root + "docs/limits.md")
	testkit.Must(t, err)
	numbers := map[string][]int{}
	for _, cells := range row.FindAllStringSubmatch(string(text), -1) {
		for _, q := range quantity.FindAllStringSubmatch(cells[2], -1) {
			n, err := strconv.Atoi(strings.ReplaceAll(q[1], ",", ""))
			testkit.Must(t, err)
			numbers[cells[1]] = append(numbers[cells[1]], n*units[q[2]])
		}
	}
	return numbers
}

func TestTheTableHasTheNumbersOfTheCode(t *testing.T) {
	table := stated(t)
	for what, sources := range definitions {
		var want []int
		for _, d := range sources {
			want = append(want, d.value(t))
		}
		if !slices.Equal(table[what], want) {
			t.Errorf("%s: the table has %v, and the code %v", what, table[what], want)
		}
		delete(table, what)
	}
	for what := range table {
		t.Errorf("%s: nothing compares this row with the code", what)
	}
}
