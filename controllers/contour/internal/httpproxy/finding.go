package httpproxy

import (
	"cmp"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/pennant/pennant/internal/status"
)

// The parts of an object that a finding can concern. These and the reasons are Contour's.
const (
	inSpec       = "SpecError"
	inHost       = "VirtualHostError"
	inNamespace  = "RootNamespaceError"
	inTLS        = "TLSError"
	inAuth       = "AuthError"
	inCORS       = "CORSError"
	inJWT        = "JWTVerificationError"
	inIPFilter   = "IPFilterError"
	inRoute      = "RouteError"
	inRewrite    = "PrefixReplaceError"
	inService    = "ServiceError"
	inInclude    = "IncludeError"
	inTCP        = "TCPProxyError"
	inTCPInclude = "TCPProxyIncludeError"
)

// The reasons that several files give.
const (
	reasonIgnored      = "IgnoredField"
	reasonUnresolved   = "ServiceUnresolvedReference"
	reasonNoDelegation = "DelegationNotPermitted"
	reasonNoExtension  = "ExtensionServiceNotFound"
	reasonAuthBarred   = "AuthNotPermitted"
	reasonIncompatible = "TLSIncompatibleFeatures"
	reasonNoInclude    = "IncludeNotFound"
	reasonIncludesRoot = "RootIncludesRoot"
	reasonCycle        = "IncludeCreatesCycle"
	reasonIncludeLimit = "IncludeLimitExceeded"
	reasonBadPath      = "PathMatchConditionsNotValid"
	reasonBadHeaders   = "HeaderMatchConditionsNotValid"
	reasonBadQuery     = "QueryParameterMatchConditionsNotValid"
	reasonBadTimeout   = "TimeoutPolicyNotValid"
)

// finding is an error or a warning. Its message starts with the field.
type finding struct {
	part string
	status.Fault
	warning bool
}

func (f finding) compare(other finding) int {
	return cmp.Or(f.Compare(other.Fault), cmp.Compare(f.part, other.part))
}

// findings are those of one object.
type findings struct {
	found []finding
	// faults counts the errors after which a route, or a host, cannot be served as written.
	faults int
}

// fail notes an error that spoils what is being read.
func (all *findings) fail(part, reason string, at *field.Path, problem string) {
	all.faults++
	all.note(part, reason, at, problem)
}

// check is fail for an error that may be nil, and says whether it was.
func (all *findings) check(part, reason string, at *field.Path, err error) bool {
	if err != nil {
		all.fail(part, reason, at, err.Error())
	}
	return err == nil
}

// note notes an error that the rest can do without.
func (all *findings) note(part, reason string, at *field.Path, problem string) {
	all.found = append(all.found, finding{part: part, Fault: status.Fault{Reason: reason, Message: problem}.At(at.String())})
}

func (all *findings) warn(part, reason string, at *field.Path, problem string) {
	all.note(part, reason, at, problem)
	all.found[len(all.found)-1].warning = true
}

// ignore warns of a field that is set and has no effect.
func (all *findings) ignore(isSet bool, part string, at *field.Path, why string) {
	if isSet {
		all.warn(part, reasonIgnored, at, "it has no effect: "+why)
	}
}

var (
	specPath   = field.NewPath("spec")
	hostPath   = specPath.Child("virtualhost")
	routesPath = specPath.Child("routes")
	tunnelPath = specPath.Child("tcpproxy")
)
