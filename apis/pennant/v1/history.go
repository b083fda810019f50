package v1

// RetryAnnotation clears the taints of the object that bears it whenever its value changes.
const RetryAnnotation = "pennant.dev/retry"

// History is what a fleet remembers of its revisions, so that it can roll back.
type History struct {
	// Revisions name the ControllerRevisions of the last 10, oldest first.
	// +listType=atomic
	// +optional
	Revisions []string `json:"revisionHistory,omitempty"`

	// AcceptedRevision is the latest that every proxy accepted.
	// +optional
	AcceptedRevision string `json:"acceptedRevision,omitempty"`

	// Taints are the configurations that every proxy rejected, oldest first.
	// +listType=atomic
	// +optional
	Taints []Taint `json:"taints,omitempty"`
}

// Taint is a configuration that a fleet avoids.
type Taint struct {
	// Config is the hash of the rendered configuration, less endpoints and secrets.
	Config string `json:"config"`

	// Revision is what it was rendered from.
	Revision string `json:"revision"`

	// Message is Envoy's reason.
	Message string `json:"message"`

	// Retry is a digest of the annotation pennant.dev/retry at the time.
	// +optional
	Retry string `json:"retry,omitempty"`
}
