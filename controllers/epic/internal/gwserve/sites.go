package gwserve

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
)

// secretRef is a Secret, and the field that names it.
type secretRef struct {
	field  string
	secret frontend.Name
}

// misdirected tells a browser that has reused one site's connection for another's host to connect again.
var misdirected = routing.Host{Routes: []model.Route{{
	Source:  "misdirected",
	Match:   model.Match{Path: model.Path{Kind: model.SegmentPrefix}},
	Respond: &model.Respond{Status: http.StatusMisdirectedRequest},
}}}

func (r *renderer) renderSite(p *port, s *section) {
	key, site := routing.HostKey{Listener: p.name, Host: s.hostname}, routing.Site{Mode: s.mode}
	if s.mode != model.Passthrough {
		for i, l := range s.listeners {
			for _, secret := range r.secretsOf(s.indexes[i], l) {
				if !slices.Contains(site.Secrets, secret) {
					site.Secrets = append(site.Secrets, secret)
				}
			}
		}
	}
	if s.mode == model.ServeHTTPS {
		for _, other := range p.sections {
			r.hosts[key.Within(other.hostname)] = misdirected
		}
		for name, routes := range r.hostsOf(p, s, "https") { // which has the site's own hostname
			r.hosts[key.Within(name)] = routing.Host{Routes: routes}
		}
	} else {
		site.Backends = r.streamBackends(s, gwroute.OverTCP)
	}
	r.sites[key] = site
}

// secretsOf returns the Secrets that a listener may decrypt with.
func (r *renderer) secretsOf(i int, l epicv1.Listener) (secrets []frontend.Name) {
	switch {
	case passesThrough(l):
		r.refuse(i, "tls.mode", reasonInvalidListener, "an HTTPS listener must decrypt; for Passthrough its protocol is TLS")
		return nil
	case l.TLS == nil || len(l.TLS.CertificateRefs) == 0:
		r.refuse(i, "tls.certificateRefs", reasonInvalidCertificate, "the listener is closed, since it names no certificate")
		return nil
	}
	for j, ref := range l.TLS.CertificateRefs {
		switch field := fmt.Sprintf("tls.certificateRefs[%d]", j); {
		case ref.Group != "" && ref.Group != "core" || cmp.Or(ref.Kind, "Secret") != "Secret":
			r.refuse(i, field, reasonInvalidCertificate, "only a Secret can hold a certificate")
		case cmp.Or(ref.Namespace, r.Namespace) != r.Namespace:
			r.refuse(i, field, reasonInvalidCertificate, "the Secret must be in the proxy's namespace, %s, and not in %s", r.Namespace, ref.Namespace)
		default:
			secret := frontend.Name{Namespace: r.Namespace, Name: ref.Name}
			secrets, r.secrets = append(secrets, secret), append(r.secrets, secretRef{gwroute.ListenerField(i, field), secret})
		}
	}
	return secrets
}
