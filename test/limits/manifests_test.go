package limits_test

import (
	"fmt"
	"strings"
)

const (
	onePort = "upstream-clusters: [east], public-ports: [{port: 80}]"
	forever = "{{range 1000000000}}"
	layer   = "name: a\nmetadata:\n filter_metadata:\n  a:\n"
)

// overreach is an entry that passes one limit, and the words that must name it.
type overreach struct{ name, text, limit string }

// overreaches has one for each limit on a template. lbtemplate's tests have more ways to each.
var overreaches = []overreach{
	{"size", "#" + strings.Repeat("x", 128<<10), "the limit is 131072 (128 KB)"},
	{"steps", forever + "{{end}}", "limit of 2000000 steps"},
	{"recursion", `{{define "a"}}{{template "a"}}{{end}}{{template "a"}}`, "nesting limit of 500"},
	{"blocks", strings.Repeat("{{if 1}}", 8000) + strings.Repeat("{{end}}", 8000), "nesting limit of 500"},
	{"output", forever + strings.Repeat("#", 1000) + "{{end}}", "output exceeds the limit of 8 MiB"},
	{"strings", `{{$a := "a"}}` + forever + "{{$a = print $a $a}}{{end}}", "functions exceed the limit of 8 MiB"},
	{"items", "[{{range 400000}}a,{{end}}]", "limit of 300000 keys and list items"},
	{"values", doubling("[a]"), "limit of 300000 values"},
	{"text", doubling(strings.Repeat("x", 10000)), "limit of 16 MiB"},
	{"messages", layer + "   a: &a [*a]", "nesting limit of 100"},
}

// doubling returns anchors in which each refers twice to the one before.
func doubling(first string) string {
	text := layer + "   a0: &a0 " + first + "\n"
	for i := range 40 {
		text += fmt.Sprintf("   a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	return text
}

func epicObject(kind, metadata, spec string) string {
	return fmt.Sprintf("apiVersion: epic.acnodal.io/v1\nkind: %s\nmetadata: {%s}\nspec: {%s}", kind, metadata, spec)
}

func group(namespace, name, spec string) string {
	return epicObject("LBServiceGroup", fmt.Sprintf("namespace: %s, name: %s", namespace, name), spec)
}

func member(kind, namespace, name, group, spec string) string {
	return epicObject(kind, fmt.Sprintf("namespace: %s, name: %s, labels: {epic.acnodal.io/owning-lbservicegroup: %s}", namespace, name, group), spec)
}

func backend(namespace, member, address string) string {
	return epicObject("RemoteEndpoint", fmt.Sprintf("namespace: %s, name: %s, labels: {epic.acnodal.io/owning-loadbalancer: %[2]s}", namespace, member),
		"cluster: east, port: {port: 80}, address: "+address)
}

func template(entryType, text string) string {
	return fmt.Sprintf("envoy-template: {resources: [{type: %s, value: %q}]}", entryType, text)
}

// neighbour is a tenant whose backends go through a template, as the hostile entries do.
var neighbour = []string{
	group("quiet", "edge", fmt.Sprintf("envoy-template: {resources: [{type: cluster, value: %q}, {type: endpoint, value: %q}]}",
		`{name: "{{.ClusterName}}", type: EDS, eds_cluster_config: {eds_config: {ads: {} } } }`,
		`{cluster_name: "{{.ClusterName}}", endpoints: [{lb_endpoints: [{{range .Endpoints}}`+
			`{endpoint: {address: {socket_address: {address: "{{.Spec.Address}}", port_value: 80} } } },{{end}}]}]}`)),
	member("LoadBalancer", "quiet", "web", "edge", onePort),
	backend("quiet", "web", "10.0.0.1"),
}

const neighbourFleet = "loadbalancer/quiet/web"

const edgeFleet = "contour/default/edge"

const edgeContour = "apiVersion: operator.projectcontour.io/v1alpha1\nkind: Contour\nmetadata: {name: edge}"

// ingress sends a host to the Service web, and is charged one resource more for each secured host and one for their Secret.
func ingress(namespace, name, host string, securedHosts int) string {
	var tls strings.Builder
	if securedHosts > 0 {
		tls.WriteString("tls: [{secretName: cert, hosts: [")
		for i := range securedHosts {
			fmt.Fprintf(&tls, "h%d,", i)
		}
		tls.WriteString("]}], ")
	}
	return fmt.Sprintf(`apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {namespace: %s, name: %s}
spec: {%srules: [{host: %s, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}`, namespace, name, &tls, host)
}

func service(namespace string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: Service\nmetadata: {namespace: %s, name: web}\nspec: {ports: [{port: 80}]}", namespace)
}
