package lbtemplate_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// hostile generates values that would mean something to YAML, JSON, HTML, Go
// templates, Envoy's formats or the placeholders themselves.
func hostile() *rapid.Generator[string] {
	fragment := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"\n", "\r\n", "\n---\n", "\ntransparent: true\n", ": ", " #", `"`, "'", `\`, `\n`, "{", "}", "[", "]", ",", "*a", "&a ", "!!int ", "<<", "- ", "|", " ", "\t", "\x00",
		"<", "+", "%", "%REQ(a)%", "{{.Port}}", "\uFDD00\uFDD1", "\u2028", "\uFEFF", "null", "~", "yes", "12",
	}))
	return rapid.Map(rapid.SliceOfN(fragment, 0, 5), func(parts []string) string { return strings.Join(parts, "") })
}

func quote(s string) string {
	encoded, _ := json.Marshal(s) // A string always encodes.
	return string(encoded)
}

func TestAValueStaysAValue(t *testing.T) {
	actions := []string{
		`{{.PureLBServiceName}}`, `{{printf "%s" .PureLBServiceName}}`, `{{.PureLBServiceName | print}}`, `{{DerefStr .PureLBServiceName}}`,
		`{{$v := .PureLBServiceName}}{{$v}}`, `{{or .PureLBServiceName ""}}`, `{{slice .PureLBServiceName 0}}`, `{{index .Clusters 0}}`,
		`{{range .Clusters}}{{.}}{{end}}`, `{{template "t" .PureLBServiceName}}`,
	}
	const define = `{{define "t"}}{{.}}{{end}}`
	rapid.Check(t, func(t *rapid.T) {
		value, action := hostile().Draw(t, "value"), rapid.SampledFrom(actions).Draw(t, "action")
		m := member(value)
		m.DisplayName = value
		fill := strings.NewReplacer("$V", action, "$Q", quote(action), "$D", quote(define+"a"))
		for _, s := range []*spec{
			listenerSpec(define + fill.Replace(`
name: a # $V
stat_prefix: $V
metadata:
  filter_metadata:
    plain:
      $V: &anchor $V
    alias: {"$V": *anchor}
    quoted: {'$V': '$V', 
      }
    block:
      ? |-
        $V
      : >-
        $V
    list:
      items: [$V, a $V b]
`)),
			listenerSpec(define + fill.Replace(`{"name": "a", "stat_prefix": "$V", "metadata": {"filter_metadata": {
"plain": {"$V": "$V"}, "alias": {"$V": "$V"}, "quoted": {"$V": "$V"}, "block": {"$V": "$V"}, "list": {"items": ["$V", "a $V b"]}}}}`)),
			specOf(t, fill.Replace(`resources: [{type: listener, value: {name: $D, stat_prefix: $Q, metadata: {filter_metadata: {
plain: &p {$Q: $Q}, alias: *p, quoted: *p, block: *p, list: {items: [$Q, `+quote("a "+action+" b")+`]}}}}}]`)),
		} {
			expect(t, config(t, s, m)[0], strings.NewReplacer("$V", quote(value), "$W", quote("a "+value+" b")).Replace(
				`{"name": "a", "statPrefix": $V, "metadata": {"filterMetadata": {
				"plain": {$V: $V}, "alias": {$V: $V}, "quoted": {$V: $V}, "block": {$V: $V}, "list": {"items": [$V, $W]}}}}`))
		}
	})
}

const fileLog = "type.googleapis.com/envoy.extensions.access_loggers.file.v3.FileAccessLog"

func logSpec(format string) *spec {
	return listenerSpec("name: a\naccess_log:\n- typed_config:\n    '@type': " + fileLog + "\n    path: /{{.PureLBServiceName}}\n    log_format:\n      " + format)
}

func TestAValueIsNoFormatCommand(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := member("east")
		m.DisplayName = hostile().Draw(t, "value")
		escaped := strings.ReplaceAll(m.DisplayName, "%", "%%")
		for format, want := range map[string]string{
			"text_format_source: {inline_string: '%START_TIME(%s)% 5%% {{.PureLBServiceName}}'}": `"textFormatSource": {"inlineString": ` + quote("%START_TIME(%s)% 5%% "+escaped) + "}",
			"json_format: { {{.PureLBServiceName}}: [ {{.PureLBServiceName}} ]}":                 `"jsonFormat": {` + quote(m.DisplayName) + ": [" + quote(escaped) + "]}",
			"text_format: '%REQ(x-{{.ServiceName}})%'":                                           `"textFormat": "%REQ(x-web)%"`,
		} {
			expect(t, config(t, logSpec(format), m)[0],
				`{"name": "a", "accessLog": [{"typedConfig": {"@type": "`+fileLog+`", "path": `+quote("/"+m.DisplayName)+`, "logFormat": {`+want+`}}}]}`)
		}
	})
}

func TestAValueIsRefusedWhereItWouldBeConfiguration(t *testing.T) {
	for _, c := range []struct {
		spec        *spec
		value, want string
	}{
		{listenerSpec("name: a\n{{.PureLBServiceName}}: true"), "transparent", "cannot be the name of a field"},
		{listenerSpec("name: a\naddress: {{.PureLBServiceName}}"), "{pipe: {path: /a}}", "address: must be a mapping"},
		{listenerSpec("name: a\naccess_log: [{typed_config: {'@type': {{.PureLBServiceName}} }}]"), fileLog, "cannot be the name of a type"},
		{listenerSpec("name: {{slice .PureLBServiceName 1}}"), "é", "name: must be a string of UTF-8"},
		{logSpec("text_format: '%{{.PureLBServiceName}}%'"), "HOSTNAME", "cannot be the name of a format command"},
		{logSpec("text_format: '%REQ({{.PureLBServiceName}})%'"), "a)%REQ(authorization", "cannot hold %, ( or )"},
		{logSpec("text_format_source: {inline_bytes: {{.PureLBServiceName}} }"), "JUhPU1ROQU1FJQ==", "format string in base64"},
	} {
		m := member("east")
		m.DisplayName = c.value
		if _, err := render(c.spec, m); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.value, err, c.want)
		}
	}
}

func TestADamagedTemplateGivesOneStableLine(t *testing.T) {
	sound := agedSpec(t).EnvoyResources.Listeners[0].Value
	rapid.Check(t, func(t *rapid.T) {
		// rapid favours small numbers, and the damage should fall anywhere.
		from := int(rapid.Uint32().Draw(t, "from") * 2654435761 % uint32(len(sound)))
		to := min(len(sound), from+rapid.IntRange(0, 40).Draw(t, "length"))
		s := listenerSpec(sound[:from] + hostile().Draw(t, "damage") + sound[to:])
		first, err := render(s, member("east"))
		second, again := render(s, member("east"))
		if fmt.Sprint(first, err) != fmt.Sprint(second, again) {
			t.Fatalf("first %v, %v; then %v, %v", first, err, second, again)
		}
		if err != nil && (strings.ContainsAny(err.Error(), "\r\n") || !strings.Contains(err.Error(), ": line ")) {
			t.Fatalf("got %q", err)
		}
	})
}

func TestAnObjectsStringThatRendersNothingLeavesItsFieldUnset(t *testing.T) {
	s := specOf(t, `
resources:
- type: cluster
  value:
    name: "{{.ClusterName}}"
    lb_policy: '{{if eq .ClusterName "east"}}MAGLEV{{end}}'
    connect_timeout: '{{if eq .ClusterName "east"}}2s{{end}}'
    per_connection_buffer_limit_bytes: '{{if eq .ClusterName "east"}}1024{{end}}'
`)
	clusters := config(t, s, member("east", "west"))
	expect(t, clusters[0], `{"name": "east", "lbPolicy": "MAGLEV", "connectTimeout": "2s", "perConnectionBufferLimitBytes": 1024}`)
	expect(t, clusters[1], `{"name": "west"}`)
}
