package envoy

import (
	"fmt"
	"regexp"
	"strings"
)

const (
	headerOperand = `\(:?[\w-]+(?:\?:?[\w-]+)?\)(?::\d{1,9})?`
	variables     = `HOSTNAME|PROTOCOL|UPSTREAM_REMOTE_ADDRESS|RESPONSE_FLAGS|RESPONSE_CODE_DETAILS|TLS_JA[34]_FINGERPRINT|` +
		`DOWNSTREAM_(?:(?:REMOTE|LOCAL)_ADDRESS(?:_WITHOUT_PORT)?|LOCAL_(?:PORT|URI_SAN|SUBJECT)|TLS_(?:SESSION_ID|CIPHER|VERSION))|` +
		`DOWNSTREAM_PEER_(?:URI_SAN|SUBJECT|ISSUER|SERIAL|FINGERPRINT_256|FINGERPRINT_1|CERT|CERT_V_START|CERT_V_END)|REQ` + headerOperand
	operators = variables + `|(?:RESP|TRAILER)` + headerOperand + `|START_TIME(?:\((?:[^()%\n]|%[A-DF-MP-Za-mo-z]|%[1-9]f|%E[1-9*]?[Sfz])*\))?|` +
		`BYTES_(?:RECEIVED|SENT)|(?:REQUEST_|REQUEST_TX_|RESPONSE_|RESPONSE_TX_|ROUNDTRIP_)?DURATION|RESPONSE_CODE|RESPONSE_FLAGS_LONG|` +
		`GRPC_STATUS(?:_NUMBER)?|CONNECTION_(?:ID|TERMINATION_DETAILS)|(?:ROUTE|FILTER_CHAIN|REQUESTED_SERVER|VIRTUAL_CLUSTER)_NAME|` +
		`STREAM_ID|TRACE_ID|LOCAL_REPLY_BODY|(?:REQUEST_HEADERS|RESPONSE_HEADERS|RESPONSE_TRAILERS)_BYTES|` +
		`(?:UP|DOWN)STREAM_(?:(?:HEADER|WIRE)_BYTES_(?:SENT|RECEIVED)|TRANSPORT_FAILURE_REASON|REMOTE_PORT)|` +
		`DOWNSTREAM_DIRECT_REMOTE_(?:ADDRESS(?:_WITHOUT_PORT)?|PORT)|` +
		`UPSTREAM_(?:HOST|CLUSTER(?:_RAW)?|PROTOCOL|REQUEST_ATTEMPT_COUNT|LOCAL_(?:ADDRESS(?:_WITHOUT_PORT)?|PORT)|REMOTE_ADDRESS_WITHOUT_PORT|` +
		`TLS_(?:SESSION_ID|CIPHER|VERSION)|PEER_(?:SUBJECT|ISSUER|CERT|CERT_V_START|CERT_V_END))`
)

var (
	percentInHeader = regexp.MustCompile(`%(?:(?:` + variables + `)%)?`)
	percentInLog    = regexp.MustCompile(`%(?:(?:` + operators + `)?%)?`)
)

// headerFormat returns a format that Envoy reads as a value itself, but for any variables that it may have.
func headerFormat(value string, hasVariables bool) string {
	if !hasVariables {
		return strings.ReplaceAll(value, "%", "%%")
	}
	return percentInHeader.ReplaceAllStringFunc(value, func(found string) string {
		if found == "%" {
			return "%%"
		}
		return found
	})
}

// CheckLogFormat returns nil only if Envoy knows each operator of a format. It would reject the listener otherwise.
func CheckLogFormat(format string) error {
	for _, found := range percentInLog.FindAllStringIndex(format, -1) {
		if found[1]-found[0] == 1 {
			return fmt.Errorf("no known operator starts at %.40q; write %%%% for a percent sign", format[found[0]:])
		}
	}
	return nil
}
