package provision

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

const (
	maxLabel     = validation.DNS1035LabelMaxLength
	digestLength = 16
)

// Naming names the objects of a kind's fleets, where they have no site. Kinds
// differ in it, so that their owners can share a name.
type Naming struct{ Prefix, Suffix string }

// NamedAfter is the usual naming of a kind, which is in lower case: NAME-KIND.
func NamedAfter(kind string) Naming { return Naming{Suffix: "-" + kind} }

// Of returns the name of every object of an owner's fleet.
func (n Naming) Of(owner string) string {
	if name := n.Prefix + owner + n.Suffix; len(validation.IsDNS1035Label(name)) == 0 {
		return name
	}
	// This form ends in a digest, so it is not another owner's plain one.
	return shorten(strings.Trim(n.Prefix+n.Suffix, "-")+"-"+strings.ReplaceAll(owner, ".", "-"), "-", owner)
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
