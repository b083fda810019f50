package ingress

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pennant/pennant/controllers/contour/internal/annotation"
	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/status"
)

const (
	minVersionAnnotation = annotation.Prefix + "tls-minimum-protocol-version"
	maxVersionAnnotation = annotation.Prefix + "tls-maximum-protocol-version"
	retryOnAnnotation    = annotation.Prefix + "retry-on"
)

var retryConditions = []string{
	"5xx", "gateway-error", "reset", "reset-before-request", "connect-failure", "envoy-ratelimited", "retriable-4xx",
	"refused-stream", "retriable-status-codes", "retriable-headers", "http3-post-connect-failure",
	"cancelled", "deadline-exceeded", "internal", "resource-exhausted", "unavailable",
}

// options are what an Ingress's annotations ask for.
type options struct {
	plain                  claims.Plain
	timeout                model.Timeout
	retry                  *model.Retry
	webSockets             []string
	minVersion, maxVersion model.TLSVersion
	secretNamespace        string
	warnings               []status.Fault
}

// annotations are those that have yet to be read. One that cannot be read has
// its default, and a warning.
type annotations struct {
	unread   map[string]string
	warnings []status.Fault
}

func readOptions(all map[string]string) options {
	a := annotations{unread: maps.Clone(all)}
	a.take(claims.ClassAnnotation)
	response, older := a.timeout("response-timeout"), a.timeout("request-timeout")
	o := options{
		timeout:         cmp.Or(response, older),
		retry:           a.retry(),
		webSockets:      annotation.SplitList(a.take(annotation.Prefix + "websocket-routes")),
		minVersion:      a.tlsVersion(minVersionAnnotation, model.TLS12),
		maxVersion:      a.tlsVersion(maxVersionAnnotation, model.TLS13),
		secretNamespace: a.take(annotation.Prefix + "tls-cert-namespace"),
	}
	if a.take("ingress.kubernetes.io/force-ssl-redirect") == "true" {
		o.plain = claims.RedirectToHTTPS
	} else if a.take("kubernetes.io/ingress.allow-http") == "false" {
		o.plain = claims.Omit
	}
	a.warnOfUnread()
	o.warnings = a.warnings
	return o
}

func (a *annotations) take(name string) string {
	defer delete(a.unread, name)
	return strings.TrimSpace(a.unread[name])
}

func (a *annotations) warn(name, value, expected string) {
	a.warnings = append(a.warnings, status.Faultf("InvalidAnnotation", "metadata.annotations[%s]: %q is ignored: it is not %s", name, value, expected))
}

func (a *annotations) timeout(name string) model.Timeout {
	name = annotation.Prefix + name
	value := a.take(name)
	timeout, err := annotation.Timeout(value)
	if err != nil {
		a.warn(name, value, "a duration such as 30s, or infinity")
	}
	return timeout
}

// retry leaves the other two annotations unread where there is no condition.
func (a *annotations) retry() *model.Retry {
	retry := model.Retry{Retries: 1}
	for _, condition := range annotation.SplitList(a.take(retryOnAnnotation)) {
		if slices.Contains(retryConditions, condition) {
			retry.On = append(retry.On, condition)
		} else {
			a.warn(retryOnAnnotation, condition, "a condition such as 5xx or connect-failure")
		}
	}
	if len(retry.On) == 0 {
		return nil
	}
	retry.PerTry = a.timeout("per-try-timeout")
	const name = annotation.Prefix + "num-retries"
	value := a.take(name)
	switch count, err := strconv.ParseUint(value, 10, 31); {
	case value == "-1":
		retry.Retries = 0
	case err == nil:
		retry.Retries = max(uint32(count), 1)
	case value != "":
		a.warn(name, value, "a number, or -1 for none")
	}
	return &retry
}

func (a *annotations) tlsVersion(name string, otherwise model.TLSVersion) model.TLSVersion {
	switch value := a.take(name); value {
	case "1.2":
		return model.TLS12
	case "1.3":
		return model.TLS13
	case "":
	default:
		a.warn(name, value, "1.2 or 1.3")
	}
	return otherwise
}

// warnOfUnread names what the author must have expected to take effect.
func (a *annotations) warnOfUnread() {
	var idle []string
	for name := range a.unread {
		if (strings.HasPrefix(name, annotation.Prefix) || strings.HasPrefix(name, nginxPrefix)) && !concernsAccess(name) {
			idle = append(idle, name)
		}
	}
	if len(idle) > 0 {
		slices.Sort(idle)
		a.warnings = append(a.warnings, status.Faultf("UnsupportedAnnotation", "metadata.annotations: these have no effect: %s", strings.Join(idle, ", ")))
	}
}
