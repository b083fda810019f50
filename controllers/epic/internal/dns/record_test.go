package dns

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/fleet"
)

type record = epicv1.DNSEndpoint

func subject(address, display string, template record) Subject {
	return Subject{
		Owner: fleet.Owner{Namespace: "shop", Name: "web"}, Group: "public", Account: "acme",
		DisplayName: display, Address: address, Template: &template,
	}
}

func TestRecords(t *testing.T) {
	const all = "{{.LBName}}.{{.LBSGName}}.{{.IPAddress}}.{{.PureLBServiceName}}.{{.ClusterServiceName}}.{{.ClusterServiceNS}}.{{.Account}}"
	given := subject("192.0.2.1", "", record{DNSName: "{{"})
	given.Given = []record{{DNSName: "*._own.example.", Targets: []string{"203.0.113.1"}}}
	for name, c := range map[string]struct {
		Subject
		want []record
	}{
		"IPv4": {
			subject("192.0.2.1", "Front", record{DNSName: all, RecordTTL: 60, SetIdentifier: "eu", Targets: []string{"192.0.2.9"}}),
			[]record{{DNSName: "web.public.192-0-2-1.front.front.shop.acme", RecordType: "A", RecordTTL: 60, SetIdentifier: "eu", Targets: []string{"192.0.2.9", "192.0.2.1"}}},
		},
		"IPv6": {
			subject("2001:db8::", "", record{DNSName: all + "\n", RecordType: "A"}),
			[]record{{DNSName: "web.public.2001-db8--0.web.web.shop.acme", RecordType: "AAAA", Targets: []string{"2001:db8::"}}},
		},
		"a host name":       {subject("lb.example", "", record{DNSName: "a", RecordType: "A"}), []record{{DNSName: "a", RecordType: "CNAME", Targets: []string{"lb.example"}}}},
		"another type":      {subject("192.0.2.1", "", record{DNSName: "a", RecordType: "TXT"}), []record{{DNSName: "a", RecordType: "TXT", Targets: []string{"192.0.2.1"}}}},
		"no address yet":    {subject("", "", record{DNSName: all}), nil},
		"an empty template": {subject("192.0.2.1", "", record{}), nil},
		"given":             {given, given.Given},
	} {
		if diff := cmp.Diff(Result{Records: c.want}, c.records()); diff != "" {
			t.Errorf("%s (-want +got)\n%s", name, diff)
		}
	}
}

func TestFaultsNameTheirField(t *testing.T) {
	given := subject("", "", record{})
	given.Given = []record{{DNSName: "a"}, {}}
	for want, s := range map[string]Subject{
		"endpoint-template.dnsName: line 1: unclosed action":        subject("", "", record{DNSName: "{{.LBName"}),
		"endpoint-template.dnsName: line 1: there is no .Nope here": subject("192.0.2.1", "", record{DNSName: "{{.Nope}}"}),
		"rendering exceeds the limit":                               subject("192.0.2.1", "", record{DNSName: "{{range 100000000}}{{end}}"}),
		`dnsName: "{{.LBName}} x.example" is not a DNS name`:        subject("192.0.2.1", "{{.LBName}} x", record{DNSName: "{{.PureLBServiceName}}.example"}),
		`dnsName: "" is not a DNS name`:                             subject("192.0.2.1", "", record{RecordTTL: 60}),
		`aaaa" is not a DNS name`:                                   subject("192.0.2.1", "", record{DNSName: strings.Repeat("a", 64)}),
		"dnsName: the name has 255 characters":                      subject("192.0.2.1", "", record{DNSName: strings.Repeat("a.", 127) + "a"}),
		`targets[0]: "192.0.2.9" cannot be in the AAAA record`:      subject("2001:db8::1", "", record{DNSName: "a", Targets: []string{"192.0.2.9"}}),
		"spec.endpoints[1].dnsName":                                 given,
	} {
		if got := s.records(); !strings.Contains(got.Fault.Message, want) || got.Records != nil {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}
