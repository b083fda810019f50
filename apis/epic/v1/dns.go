package v1

// DNSEndpoint is a DNS record, in the shape that external-dns reads.
type DNSEndpoint struct {
	// DNSName is the record's name.
	// +optional
	DNSName string `json:"dnsName,omitempty"`

	// Targets are the record's values.
	// +optional
	Targets []string `json:"targets,omitempty"`

	// RecordType is the record's type, such as A or AAAA.
	// +optional
	RecordType string `json:"recordType,omitempty"`

	// SetIdentifier tells apart records of one name and type.
	// +optional
	SetIdentifier string `json:"setIdentifier,omitempty"`

	// RecordTTL is the record's time to live, in seconds.
	// +optional
	RecordTTL int64 `json:"recordTTL,omitempty"`

	// Labels are stored with the record.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`

	// ProviderSpecific are settings of the DNS provider.
	// +optional
	ProviderSpecific []ProviderSetting `json:"providerSpecific,omitempty"`
}

// ProviderSetting is a setting of a DNS provider.
type ProviderSetting struct {
	// Name is the setting's name.
	// +optional
	Name string `json:"name,omitempty"`

	// Value is the setting's value.
	// +optional
	Value string `json:"value,omitempty"`
}
