// Package revision keeps configuration in the cluster, as ControllerRevisions,
// and decides when a fleet returns to an earlier one. A revision is named after
// its content, so any number of fleets share one copy. A taint is one fleet's own.
package revision

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
)

// ScopeLabel names the front end that a ControllerRevision belongs to.
const ScopeLabel = "pennant.dev/revision-of"

// BuiltIn names the configuration that a front end makes itself, which needs no storing.
const BuiltIn = "built-in"

// MaxSize bounds the content that is stored. Escaping can double it, and etcd takes 1.5 MiB.
const MaxSize = 720 << 10

// Revision is a piece of configuration and its name.
type Revision struct {
	Name    string
	Content string
}

// New names content for the front end called scope.
func New(scope string, content []byte) Revision {
	return Revision{Name: "pennant-" + scope + "-" + Digest(content), Content: string(content)}
}

// Digest returns a short hash that resists collisions.
func Digest[T string | []byte](content T) string {
	sum := sha256.Sum256([]byte(content))
	return hex.EncodeToString(sum[:16])
}

const formatVersion = 1

// envelope is a ControllerRevision's data. The content is a string, since
// tools that handle JSON reorder keys and would change its hash.
type envelope struct {
	FormatVersion int    `json:"formatVersion"`
	Content       string `json:"content"`
}

func encode(scope string, name types.NamespacedName, content string) (*appsv1.ControllerRevision, error) {
	data, err := json.Marshal(envelope{formatVersion, content})
	return &appsv1.ControllerRevision{
		ObjectMeta: metav1.ObjectMeta{Namespace: name.Namespace, Name: name.Name, Labels: map[string]string{ScopeLabel: scope}},
		Data:       runtime.RawExtension{Raw: data},
		Revision:   1,
	}, err
}

// decode fails for an object whose content is not what its name says.
func decode(scope string, object *appsv1.ControllerRevision) (Revision, bool) {
	var e envelope
	if err := json.Unmarshal(object.Data.Raw, &e); err != nil || e.FormatVersion != formatVersion {
		return Revision{}, false
	}
	revision := New(scope, []byte(e.Content))
	return revision, revision.Name == object.Name
}
