package dns

import (
	"cmp"
	"fmt"
	"net/netip"
	"reflect"
	"regexp"
	"slices"
	"strings"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/internal/template"
)

const (
	reasonInvalid = "InvalidDNSRecord"
	maxName       = 253
)

// A name may be a wildcard, have the underscores of service records, and end in the root's dot.
var namePattern = regexp.MustCompile(`^(\*\.)?(\w([-\w]{0,61}\w)?\.)*\w([-\w]{0,61}\w)?\.?$`)

// variables are what a template may name, for either kind of member.
type variables struct {
	LBName, LBSGName, IPAddress           string
	PureLBServiceName, ClusterServiceName string
	ClusterServiceNS, Account             string
}

func (s Subject) records() Result {
	for i, record := range s.Given {
		if err := checkName(record.DNSName); err != nil {
			return Result{Fault: status.Faultf(reasonInvalid, "spec.endpoints[%d].dnsName: %v", i, err)}
		}
	}
	// An empty template is how a group declines the default one.
	if len(s.Given) > 0 || s.Template == nil || reflect.ValueOf(*s.Template).IsZero() {
		return Result{Records: s.Given}
	}
	fault := func(field string, err error) Result {
		return Result{Fault: status.Faultf(reasonInvalid, "LBServiceGroup %s: spec.endpoint-template.%s: %v", s.Group, field, err)}
	}
	name, err := s.render()
	if err != nil {
		return fault("dnsName", err)
	}
	if s.Address == "" {
		return Result{}
	}
	if err := checkName(name); err != nil {
		return fault("dnsName", err)
	}

	record := s.Template.DeepCopy()
	record.DNSName = strings.ToLower(name)
	if slices.Contains([]string{"", "A", "AAAA", "CNAME"}, strings.ToUpper(record.RecordType)) {
		record.RecordType = typeFor(s.Address)
		for i, target := range record.Targets {
			if typeFor(target) != record.RecordType {
				return fault(fmt.Sprintf("targets[%d]", i), fmt.Errorf("%q cannot be in the %s record of %s", target, record.RecordType, s.Address))
			}
		}
	}
	if !slices.Contains(record.Targets, s.Address) {
		record.Targets = append(record.Targets, s.Address)
	}
	return Result{Records: []epicv1.DNSEndpoint{*record}}
}

var dashes = strings.NewReplacer(".", "-", ":", "-")

func (s Subject) render() (string, error) {
	parsed, err := template.Parse(template.Funcs{}, s.Template.DNSName)
	if err != nil || s.Address == "" {
		return "", err
	}
	// An IPv6 address that starts or ends in "::" would leave a hyphen where no label may have one.
	address := s.Address
	if strings.HasPrefix(address, ":") {
		address = "0" + address
	}
	if strings.HasSuffix(address, ":") {
		address += "0"
	}
	display := cmp.Or(s.DisplayName, s.Owner.Name)
	outputs, err := parsed.Render(variables{
		LBName: s.Owner.Name, LBSGName: s.Group, IPAddress: dashes.Replace(address),
		PureLBServiceName: display, ClusterServiceName: display,
		ClusterServiceNS: cmp.Or(s.ClientNamespace, s.Owner.Namespace), Account: s.Account,
	}, &template.Budget{})
	if err != nil {
		return "", err
	}
	var name strings.Builder
	for rest := outputs[0].Text; rest != ""; {
		before, value, after, _ := outputs[0].Cut(rest)
		name.WriteString(before + value)
		rest = after
	}
	return strings.TrimSpace(name.String()), nil
}

func checkName(name string) error {
	if len(strings.TrimSuffix(name, ".")) > maxName {
		return fmt.Errorf("the name has %d characters, and DNS allows %d", len(name), maxName)
	}
	if !namePattern.MatchString(name) {
		return fmt.Errorf("%q is not a DNS name", name)
	}
	return nil
}

func typeFor(target string) string {
	switch address, err := netip.ParseAddr(target); {
	case err != nil:
		return "CNAME"
	case address.Is4():
		return "A"
	default:
		return "AAAA"
	}
}
