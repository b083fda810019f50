package v1

// MatchCondition selects requests. A list has at most one prefix, exact or regex, which starts
// with a slash.
type MatchCondition struct {
	// Prefix starts the path: /a takes /ab too.
	// +optional
	Prefix string `json:"prefix,omitempty"`

	// Exact is the whole path.
	// +optional
	Exact string `json:"exact,omitempty"`

	// Regex is an RE2 expression over the whole path.
	// +optional
	Regex string `json:"regex,omitempty"`

	// Header tests a header.
	// +optional
	Header *HeaderMatchCondition `json:"header,omitempty"`

	// QueryParameter tests a query parameter.
	// +optional
	QueryParameter *QueryParameterMatchCondition `json:"queryParameter,omitempty"`
}

// HeaderMatchCondition has a name and one test.
type HeaderMatchCondition struct {
	// Name names the header, in any case.
	Name string `json:"name"`

	// Present holds if there is such a header.
	// +optional
	Present bool `json:"present,omitempty"`

	// NotPresent holds if there is none.
	// +optional
	NotPresent bool `json:"notpresent,omitempty"`

	// Contains is part of the value.
	// +optional
	Contains string `json:"contains,omitempty"`

	// NotContains is not part of the value.
	// +optional
	NotContains string `json:"notcontains,omitempty"`

	// IgnoreCase applies to each test but regex.
	// +optional
	IgnoreCase bool `json:"ignoreCase,omitempty"`

	// Exact is the value.
	// +optional
	Exact string `json:"exact,omitempty"`

	// NotExact is not the value.
	// +optional
	NotExact string `json:"notexact,omitempty"`

	// Regex is an RE2 expression over the whole value.
	// +optional
	Regex string `json:"regex,omitempty"`

	// TreatMissingAsEmpty lets notcontains and notexact hold where there is no such header.
	// +optional
	TreatMissingAsEmpty bool `json:"treatMissingAsEmpty,omitempty"`
}

// QueryParameterMatchCondition has a name and one test.
type QueryParameterMatchCondition struct {
	// Name names the parameter.
	Name string `json:"name"`

	// Exact is the value.
	// +optional
	Exact string `json:"exact,omitempty"`

	// Prefix starts the value.
	// +optional
	Prefix string `json:"prefix,omitempty"`

	// Suffix ends the value.
	// +optional
	Suffix string `json:"suffix,omitempty"`

	// Regex is an RE2 expression over the whole value.
	// +optional
	Regex string `json:"regex,omitempty"`

	// Contains is part of the value.
	// +optional
	Contains string `json:"contains,omitempty"`

	// IgnoreCase applies to each test but regex.
	// +optional
	IgnoreCase bool `json:"ignoreCase,omitempty"`

	// Present holds if there is such a parameter.
	// +optional
	Present bool `json:"present,omitempty"`
}
