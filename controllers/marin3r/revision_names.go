package marin3r

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// version is the short name of a revision. It covers the config's name, so
// that two with one node ID and one content have EnvoyConfigRevisions of their own.
func (c config) version(revision string) string {
	sum := sha256.Sum256([]byte(c.owner.Name + "/" + revision))
	return hex.EncodeToString(sum[:6])
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// plain returns a node ID in a form that is valid in a name and as a label.
func plain(nodeID string) string {
	name := notInName.ReplaceAllString(strings.ToLower(nodeID), "-")
	return cmp.Or(strings.Trim(name[:min(len(name), validation.LabelValueMaxLength)], "-"), "node")
}

// shownAs names the EnvoyConfigRevision of a revision. The version alone makes it unique.
func (c config) shownAs(revision string) string {
	suffix := "-" + envoyAPI + "-" + c.version(revision)
	if name := c.nodeID + suffix; len(validation.IsDNS1123Subdomain(name)) == 0 {
		return name
	}
	return plain(c.nodeID) + suffix
}
