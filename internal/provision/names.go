package provision

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pennant/pennant/internal/fleet"
)

const (
	maxLabel     = validation.DNS1035LabelMaxLength
	digestLength = 16
)

// Name returns the name of every object of a fleet that has no site. Only the
// owner's name decides it.
func Name(owner fleet.Owner) string {
	if name := owner.Name + "-envoy"; len(validation.IsDNS1035Label(name)) == 0 {
		return name
	}
	// This form ends in a hexadecimal digit, so it is never another owner's plain one.
	return shorten("envoy-"+strings.ReplaceAll(owner.Name, ".", "-"), "-", owner.Name)
}

// LabelValue returns an object's name, shortened if it is too long for a label.
func LabelValue(name string) string {
	if len(name) <= maxLabel {
		return name
	}
	return shorten(name, "_", name) // no object's name has an underscore
}

func shorten(text, separator, whole string) string {
	return text[:min(len(text), maxLabel-len(separator)-digestLength)] + separator + digest([]byte(whole))
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])[:digestLength]
}
