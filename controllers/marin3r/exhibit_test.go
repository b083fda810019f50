package marin3r

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/pennant/pennant/internal/endpoints"
)

func TestTheOlderFormIsShownAsResources(t *testing.T) {
	big := `name: runtime\nlayer: {a: &a ` + strings.Repeat("x", 400<<10) + `, b: *a}`
	for name, c := range map[string]struct{ lists, want string }{
		"the schema decides what a word is": {
			`{"clusters":[{"name":"label","value":"respect_dns_ttl: yes\nname: no"}]}`,
			`{"resources":[{"type":"cluster","value":{"name":"no","respect_dns_ttl":true}}]}`,
		},
		"what does not decode stays text": {`{"routes":[{"value":"nam: x"}]}`, `{"resources":[{"type":"route","value":"nam: x"}]}`},
		"a certificate under another name": {
			`{"secrets":[{"name":"a"},{"name":"b","ref":{"name":"c"}}]}`,
			`{"resources":[{"type":"secret","generateFromTlsSecret":"a"}],"envoyResources":{"secrets":[{"name":"b","ref":{"name":"c"}}]}}`,
		},
		"aliases that would outgrow an object": {`{"runtimes":[{"value":"` + big + `"}]}`, `{"envoyResources":{"runtimes":[{"value":"` + strings.Replace(big, "&", `\u0026`, 1) + `"}]}}`},
	} {
		got, err := json.Marshal(exhibitOf("default", `{"envoyResources":`+c.lists+`}`, endpoints.Policy{}).spec)
		if err != nil || string(got) != c.want {
			t.Errorf("%s: got %.300s (%v), want %.300s", name, got, err, c.want)
		}
	}
}
